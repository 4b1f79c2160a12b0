"""Compares an output with an answer. Start at `text` for programs, and `function_values`."""
