"""The HTTP API: its routes, its OpenAPI document, and the room for large requests."""
