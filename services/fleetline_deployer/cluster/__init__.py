"""The `kubernetes` target. Only `api` imports the client, and only when there is a cluster to talk to."""
