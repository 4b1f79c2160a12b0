"""Performs tasks, on local threads or on a cluster. Knows nothing of what a task is for."""
