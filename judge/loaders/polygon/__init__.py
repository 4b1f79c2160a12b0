"""Packages from Polygon, full or standard."""
