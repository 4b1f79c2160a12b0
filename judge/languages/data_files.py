"""Chooses the helpers that a program may open by a relative name, and so needs in its folder."""

import os
import re
from functools import lru_cache

from judge.languages.files import has_code_extension
from judge.model.program import Program

# A solution may read such a file in place of stdin if it is there, as it is on its author's disk.
_LOCAL_INPUT = r"(?i)(?:^|[\W_])(?:in|inp|input|stdin)\d*(?:[\W_]|$)"


@lru_cache(maxsize=256)
def data_files(program: Program) -> tuple[tuple[str, bytes], ...]:
    """Returns a program's working files, and the helpers that it names."""
    if len(program.files) == 1:
        return ()
    return tuple((dict(_named_helpers(program)) | dict(program.working_files)).items())


def _named_helpers(program: Program) -> tuple[tuple[str, bytes], ...]:
    """Returns the helpers whose name, or whose folder's name, starts a string in the sources."""
    home = os.path.join(os.path.dirname(program.entry), "")
    code = [data for name, data in program.files if has_code_extension(name)]
    strings = {
        os.fsdecode(found)
        for source in (program.source, *code)
        for found in re.findall(rb"""["'`](?:\./)?([^"'`/\n]{1,200})(?=["'`/])""", source)
    }
    return tuple(
        (name.removeprefix(home), data)
        for name, data in program.files
        if name.startswith(home)
        and name != program.entry
        and name.removeprefix(home).partition("/")[0] in strings
        and not re.search(_LOCAL_INPUT, os.path.basename(name))
    )
