"""Runs generators that are written in Python."""
