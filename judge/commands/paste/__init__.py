"""`judge paste`: turns the copied text of a problem into cases and settings."""
