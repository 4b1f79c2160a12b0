"""`judge audit`: the problem setter's check of the cases, the generators and the time limit."""
