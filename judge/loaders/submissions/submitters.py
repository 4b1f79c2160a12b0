"""Turns a folder or a zip of submissions into submitters, each with a program or a reason."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from judge.languages.built import write_files
from judge.loaders import archives
from judge.loaders.function_problem import with_functions
from judge.loaders.kattis.programs import UnknownLanguage
from judge.loaders.near_names import OTHER_SOURCES
from judge.loaders.problem_toml import Settings
from judge.loaders.reader import Reader
from judge.loaders.submissions import entries, owners, programs
from judge.model.errors import InputError
from judge.model.failure import describe_failure
from judge.model.grade import NoVerdict, Submitter
from judge.model.notes import some_of
from judge.model.problem import Problem, Solution
from judge.model.program import Program

_MOST_PROGRAMS = 8  # that are tried for one submitter
# What a file's name, and not the state of the disk, can cause.
_NAMING_ERRORS = (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EILSEQ)


def load_submitters(
    reader: Reader, path: Path, problem: Problem, entry: str | None, skipped: Iterable[Path]
) -> list[Submitter]:
    """Reads every submitter. What is wrong with one is recorded, and stops no other.

    `entry` is a glob for the main file. The paths in `skipped` are nobody's submission.
    """
    linked = tuple(grader.language for grader in reader.graders)
    wanted = programs.Wanted(reader.table, problem.name, problem.judging.function, entry, linked)
    with _listed(reader, path, skipped) as listing:
        found = owners.owners_of(listing, [solution.name for solution in problem.solutions])
        if not found:
            raise reader.error(path, "holds no submissions; name the folder or zip that does")
        return [_submitter(reader, owner, problem, wanted) for owner in found]


@contextmanager
def _listed(reader: Reader, path: Path, skipped: Iterable[Path]) -> Iterator[list[entries.Entry]]:
    if not path.exists():
        raise reader.error(path, "no such folder or zip of submissions; check the path")
    if not path.is_dir():
        with archives.opened(reader, path) as archive:
            yield owners.without_wrapper(list(entries.in_zip(archive)), was_zipped=True)
        return
    listing = list(entries.in_folder(os.path.realpath(path), set(map(os.path.realpath, skipped))))
    # The download itself may be all that the folder holds.
    if len(listing) == 1 and listing[0].read and _is_zipped_class(reader, path, listing[0]):
        with _listed(reader, path.joinpath(*listing[0].parts), ()) as inside:
            yield inside
    else:
        # Unpacking `hw1.zip` often gives `hw1/hw1/`.
        is_doubled = {entry.parts[0] for entry in listing} == {path.name}
        yield owners.without_wrapper(listing, was_zipped=is_doubled)


def _is_zipped_class(reader: Reader, folder: Path, file: entries.Entry) -> bool:
    path = folder.joinpath(*file.parts)
    with suppress(InputError), _listed(reader, path, ()) as inside:
        return path.suffix.lower() == ".zip" and owners.is_class(path.stem, inside)
    return False


def _submitter(
    reader: Reader, owner: owners.Owner, problem: Problem, wanted: programs.Wanted
) -> Submitter:
    notes = list(owner.notes)
    sources: dict[str, bytes] = {}

    def without_program(no_verdict: NoVerdict, reason: str) -> Submitter:
        return Submitter(owner.name, owner.origin, (), no_verdict, (*notes, reason), tuple(sources))

    try:
        try:
            files = entries.with_zips_opened(owner.entries)
        except entries.Unreadable as error:
            files = [each for each in owner.entries if each.read]
            has_fault = any(each.fault for each in owner.entries)
            if has_fault or not any(wanted.table.for_path(each.path) for each in files):
                raise
            notes.append(str(error))  # the sources beside the zip still count
        sources = programs.read_sources(files, wanted.table)
        with TemporaryDirectory(prefix="judge-") as scratch:
            likeliest, unused = programs.candidates(sources, wanted, Path(scratch, "all"))
            if len(likeliest) > _MOST_PROGRAMS:
                reason = f"it holds {len(likeliest):,} programs; choose with --entry"
                return without_program(NoVerdict.NOT_GRADED, reason)
            loaded = tuple(
                _program(reader, each, Path(scratch, f"program{number}"), problem)
                for number, each in enumerate(likeliest)
            )
    except entries.Unreadable as error:
        return without_program(NoVerdict.UNREADABLE, str(error))
    except UnknownLanguage as reason:
        return without_program(NoVerdict.NO_SOURCE, f"it is {reason}")
    except Exception as error:  # whatever it is, the rest of the class is still graded
        if isinstance(error, OSError) and error.errno in _NAMING_ERRORS:
            return without_program(NoVerdict.UNREADABLE, f"a file's name: {error.strerror}")
        return without_program(NoVerdict.NOT_GRADED, describe_failure(error))
    if not loaded:
        return without_program(NoVerdict.NO_SOURCE, _what_it_holds(files))
    if unused:
        judged = some_of(program.path for program in loaded)
        notes.append(f"judged {judged}, and not {some_of(unused, 3)}")
    has_others = bool(unused) or len(loaded) > 1
    return Submitter(
        owner.name,
        owner.origin,
        loaded,
        notes=tuple(notes),
        sources=tuple(sources),
        has_other_programs=has_others,
    )


def _what_it_holds(files: Iterable[entries.Entry]) -> str:
    names = [
        f"{file.path} (a link)" if file.is_link else file.path
        for file in files
        if file.read or file.is_link
    ]
    if foreign := [name for name in names if name.lower().endswith(OTHER_SOURCES)]:
        return f"the judge lacks the language of {some_of(foreign, 3)}"
    return f"it holds only {some_of(names, 3)}" if names else "it is empty"


def _program(
    reader: Reader, candidate: programs.Candidate, folder: Path, problem: Problem
) -> Program:
    """Loads a program from a copy of its files, out of which no import or include can lead."""
    write_files(folder, candidate.files.items())
    entry = f"{folder.name}/{candidate.entry}"  # whole, as another file's path may end the same
    reader.within = str(folder)
    try:
        if reader.load_submission:
            program = reader.load_submission(folder, entry)
        else:
            program = reader.program(
                folder,
                function=problem.judging.function,
                entry=entry,
                language=candidate.language,
                graders=reader.graders,
            )
    finally:
        reader.within = "/"
    units = tuple(unit for unit in program.units if unit not in candidate.included)
    program = program._replace(folder=candidate.folder, units=units)
    if program.function:
        with suppress(InputError):  # it needs what the judge lacks, which its run will show
            settings = Settings(function=program.function)
            [solution], _ = with_functions((Solution(program),), problem.cases, settings)
            return solution.program
    return program
