"""Comparing outputs and deciding verdicts, as pure rules."""
