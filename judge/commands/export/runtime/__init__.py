"""The validators of an exported package. They and all that they import need only Python."""
