"""`judge run`: judges every chosen solution on every chosen case."""
