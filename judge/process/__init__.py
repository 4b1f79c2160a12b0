"""Start, confine, measure and end one process. Knows nothing of problems."""
