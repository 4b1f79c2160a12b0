"""Decides which work is done, and in what order, on a local pool or a cluster."""
