"""A local judge for competitive programming: many solutions, many cases, one table."""
