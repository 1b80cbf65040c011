"""stage: what exactly runs on each instance, what ran before, and how it gets from one to the next."""
