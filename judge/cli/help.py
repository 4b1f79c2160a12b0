"""Pieces of `--help` text."""


def examples(*lines: str) -> str:
    """Formats example commands for a parser's epilog."""
    return "examples:" + "".join(f"\n  {line}" for line in lines)
