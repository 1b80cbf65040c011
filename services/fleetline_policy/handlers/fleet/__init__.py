"""What concerns many instances at once: bulk changes, health, sites and restores."""
