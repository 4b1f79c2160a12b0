"""Turns measurements and exit codes into verdicts, and verdicts into scores and a pass or fail."""
