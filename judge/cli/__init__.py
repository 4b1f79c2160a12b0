"""Arguments, wiring and exit status: the only code that prints or exits."""
