"""Loads the user's file into a host's process, and reads the data that was passed to it."""

import os
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any

Passed = bytes | str  # from `Service.copy_in`: the data itself, or the path of a copy


def load_namespace(path: str) -> dict[str, Any]:
    """Imports the user's file, so that its `if __name__ == "__main__"` part does not run."""
    sys.path.insert(0, os.path.dirname(path))
    sys.argv[:] = [path]
    module = sys.modules["__tool__"] = ModuleType("__tool__")
    module.__file__ = path
    SourceFileLoader("__tool__", path).exec_module(module)
    return vars(module)


def read_passed(passed: Passed) -> bytes:
    if isinstance(passed, bytes):
        return passed
    with open(passed, "rb") as file:
        return file.read()
