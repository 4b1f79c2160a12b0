"""Runs a user's constraints.py to generate, validate and enumerate inputs."""
