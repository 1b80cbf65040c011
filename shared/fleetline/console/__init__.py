"""For an admin console that runs once per version: links that reach the right one, and a guard on them."""

from fleetline.console.links import versioned_url
from fleetline.console.middleware import ConsoleVersionMiddleware

__all__ = ["ConsoleVersionMiddleware", "versioned_url"]
