"""An example product, a web shop, and the story of a small fleet of it."""
