"""The parts of stress that run beside users' Python, in confined long-lived processes."""
