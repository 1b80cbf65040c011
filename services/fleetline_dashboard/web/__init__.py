"""The HTTP side. It is imported at the first request."""
