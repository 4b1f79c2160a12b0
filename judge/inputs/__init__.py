"""Makes, checks and shrinks inputs: constraints, generators and recorded choices."""
