"""What the command line does, as functions that return reports and print nothing."""
