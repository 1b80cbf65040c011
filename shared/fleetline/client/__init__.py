"""The typed clients, and how they reach the bus."""
