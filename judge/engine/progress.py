"""How the engine tells a watcher how far it has got."""


class Progress:
    """Ignores all that it is told. Subclasses must be thread-safe."""

    def stage(self, doing: str) -> None:
        """A few words on what is happening now."""

    def expect(self, steps: int) -> None:
        """Adds to the total."""

    def advance(self, steps: int) -> None:
        """Adds to the count that is done."""


SILENT = Progress()
