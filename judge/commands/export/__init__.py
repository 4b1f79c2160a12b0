"""`judge export`: writes a problem as a Kattis package."""
