"""`judge stress` and `judge shrink`: search for an input that fails a solution, and shrink it."""
