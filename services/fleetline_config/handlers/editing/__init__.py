"""What editors, fleet files and approvals ask about values, before and after a save."""
