"""One module or package for each thing that a user can ask for. They return reports, not text."""
