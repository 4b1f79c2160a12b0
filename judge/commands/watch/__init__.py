"""`judge run --watch`: judges again after each edit, running only what the edit affects."""
