"""Kattis problem packages, legacy and 2025-09: read leniently, and never written to."""
