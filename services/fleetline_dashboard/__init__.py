"""The pages and the HTTP API. It keeps only tokens: all else is asked of the other services."""
