"""For the authors of an admin console."""
