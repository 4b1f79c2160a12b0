"""Turns a function's case into steps for its driver, and the replies into a result.

Start at `scripts`. docs/drivers.md has the protocol.
"""
