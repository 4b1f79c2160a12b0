"""`judge infer`, and the drafts that other commands use when nothing declares the input."""
