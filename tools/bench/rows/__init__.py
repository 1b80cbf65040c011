"""What is measured. `tools.bench.__main__` gives each row its name."""
