"""Code that runs beside a pasted function: it reads the arguments and writes the result."""
