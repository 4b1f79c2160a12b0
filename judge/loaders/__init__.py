"""Reads a workspace, a folder of loose files or a package into a `Problem`."""
