"""The table of languages, builds, and the drivers that call pasted functions."""
