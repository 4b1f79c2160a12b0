"""The public Python functions. Each only turns its keywords into a command's options."""
