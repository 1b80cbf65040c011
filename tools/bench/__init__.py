"""`make bench`: Fleetline beside the Kubernetes API as a store, in one run, with commits synced on both."""
