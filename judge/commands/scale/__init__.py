"""`judge scale`: measures solutions at growing sizes, and predicts them at the largest."""
