"""Reading and writing policy's tables. A statement whose cost grows with the fleet says so."""
