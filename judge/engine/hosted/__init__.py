"""Code that runs beside the user's Python, inside a confined `judge.process.service.Service`."""
