"""Classes that run beside a user's Python file, in a confined `judge.process.service.Service`."""
