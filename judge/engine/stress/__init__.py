"""Hunts for an input on which a solution fails, and shrinks it."""
