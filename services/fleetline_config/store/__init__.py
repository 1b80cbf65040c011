"""The SQL. All that can hold a secret is encrypted on its way in."""
