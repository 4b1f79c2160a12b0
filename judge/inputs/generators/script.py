"""Runs an ordinary generator script inside this process, with `random` under control."""

import io
import os
import random
import sys
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from types import ModuleType
from typing import Any

from judge.model.errors import InputError

_LEAST_CLOCK_SEED = 10**9  # the seconds since 1970 passed this in 2001
_CLOCK_TICKS = (1, 10**2, 10**3, 10**6, 10**7, 10**9)  # in a second
_CLOCK_SLACK_S = 10


class Script:
    """A script that prints an input. It gets its own arguments and then the seed."""

    def __init__(self, path: str, arguments: Sequence[str]) -> None:
        with open(path, "rb") as file:
            source = file.read()
        self._code = compile(source, path, "exec", dont_inherit=True)
        self._argv = [path, *arguments]
        self._folder = os.path.dirname(path)
        self._reads_arguments = b"argv" in source or b"argparse" in source
        self._reads_process_id = b"getpid" in source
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
            rng.seed(self._seed if self._is_unrepeatable(a) else a, version)

        def instance(x: Any) -> Random:
            # Unseeded instances must differ from each other, and from the module's own.
            return new(self._seed + rng.getrandbits(32) if self._is_unrepeatable(x) else x)

        class Factory(type):
            def __call__(cls, x: Any = None) -> Random:
                return instance(x)

            def __instancecheck__(cls, value: object) -> bool:
                return isinstance(value, Random)

        # A class and not a function, as scripts also name it in annotations and `isinstance`.
        stand_in = Factory("Random", (), {})
        vars(module).update(seed=seed, Random=stand_in, SystemRandom=stand_in)
        return module

    def _is_unrepeatable(self, seed: Any) -> bool:
        """Tests whether a seed comes from the clock or the system, and not from the arguments."""
        if not isinstance(seed, int | float):
            return seed is None or time.strftime("%Y-%m-%d") in str(seed)
        if seed == self._seed or str(seed) in self._argv:
            return False
        if self._reads_process_id and seed == os.getpid():
            return True
        if not self._reads_arguments:
            return isinstance(seed, float) or seed > _LEAST_CLOCK_SEED
        earliest, latest = time.time() - _CLOCK_SLACK_S, time.time() + _CLOCK_SLACK_S
        return any(earliest * ticks <= seed <= latest * ticks for ticks in _CLOCK_TICKS)


class _Output(io.BytesIO):
    def close(self) -> None:
        """Keeps the data, even if the script closes or replaces its `sys.stdout`."""
