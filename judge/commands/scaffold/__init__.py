"""`judge init`, `judge new` and `judge add`: write a workspace, a problem or a solution."""
