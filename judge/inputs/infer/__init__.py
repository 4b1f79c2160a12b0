"""Drafts a constraints.py from cases and a statement. Pure rules: no user code runs here."""
