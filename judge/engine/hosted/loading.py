"""What every hosted module needs: the user's file, and the data that was lent."""

import os
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any


def load_namespace(path: str) -> dict[str, Any]:
    """Imports the user's file, so that its `if __name__ == "__main__"` part does not run."""
    sys.path.insert(0, os.path.dirname(path))
    sys.argv[:] = [path]
    module = sys.modules["__tool__"] = ModuleType("__tool__")
    module.__file__ = path
    SourceFileLoader("__tool__", path).exec_module(module)
    return vars(module)


def lent_bytes(lent: bytes | str) -> bytes:
    """The other end of `Service.lend`."""
    if isinstance(lent, bytes):
        return lent
    with open(lent, "rb") as file:
        return file.read()
