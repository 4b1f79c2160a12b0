"""Runs an ordinary generator script inside this process, with `random` under control."""

import io
import os
import random
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from types import ModuleType
from typing import Any

from judge.model.errors import InputError

_LEAST_CLOCK_SEED = 10**9  # the seconds since 1970 passed this in 2001


class Script:
    """A script that prints an input. It gets its own arguments and then the seed."""

    def __init__(self, path: str, arguments: Sequence[str]) -> None:
        with open(path, "rb") as file:
            source = file.read()
        self._code = compile(source, path, "exec", dont_inherit=True)
        self._argv = [path, *arguments]
        self._folder = os.path.dirname(path)
        self._reads_arguments = b"argv" in source or b"argparse" in source
        self._seed = 0
        self._module_for = lru_cache(maxsize=1)(self._random_module)
        sys.path.insert(0, self._folder)

    def run(self, rng: Random, seed: int) -> bytes:
        """Returns what the script prints when its `random` draws from `rng`."""
        self._seed = seed
        output = _Output()
        stdout, argv, modules = sys.stdout, sys.argv, len(sys.modules)
        text = sys.stdout = io.TextIOWrapper(output, encoding="utf-8")
        sys.argv = [*self._argv, str(seed)]
        sys.modules["random"] = self._module_for(rng)
        try:
            exec(self._code, {"__name__": "__main__", "__file__": self._argv[0]})
        except SystemExit as ending:
            if ending.code:
                raise InputError(f"it ended with sys.exit({ending.code!r})") from None
        finally:
            for stream in (sys.stdout, text):
                if not stream.closed:
                    stream.flush()
            sys.stdout, sys.argv, sys.modules["random"] = stdout, argv, random
            if len(sys.modules) != modules:
                self._forget_helpers()
        return output.getvalue()

    def _forget_helpers(self) -> None:
        """Unloads the modules beside the script, so that the next run has none of their state."""
        for name, module in list(sys.modules.items()):
            if (getattr(module, "__file__", None) or "").startswith(f"{self._folder}/"):
                del sys.modules[name]

    def _random_module(self, rng: Random) -> ModuleType:
        module = ModuleType("random")
        vars(module).update(vars(random))
        for name in random.__all__:
            if hasattr(rng, name):
                setattr(module, name, getattr(rng, name))
        new: Callable[[Any], Random] = getattr(rng, "sharing_record", Random)

        def seed(a: Any = None, version: int = 2) -> None:
            rng.seed(self._repeatable(a), version)

        def instance(_: type, x: Any = None) -> Random:
            # Unseeded instances must differ from each other, and from the module's own.
            return new(self._seed + rng.getrandbits(32) if x is None else self._repeatable(x))

        stand_in = type("Random", (), {"__new__": instance})  # a class, for use in annotations
        vars(module).update(seed=seed, Random=stand_in, SystemRandom=stand_in)
        return module

    def _repeatable(self, seed: Any) -> Any:
        """Replaces a seed that comes from the clock or the system with the case's own."""
        is_clock = isinstance(seed, float) or (isinstance(seed, int) and seed > _LEAST_CLOCK_SEED)
        return self._seed if seed is None or (is_clock and not self._reads_arguments) else seed


class _Output(io.BytesIO):
    def close(self) -> None:
        """Keeps the data, even if the script closes or replaces its `sys.stdout`."""
