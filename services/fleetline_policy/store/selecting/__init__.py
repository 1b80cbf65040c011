"""Finding and counting instances by label, version, status, health and problem."""
