"""A package's input validators, with the arguments that each group and case gives them."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from judge.loaders.kattis import file_tree, programs
from judge.loaders.kattis.data import Group
from judge.loaders.kattis.metadata import Metadata
from judge.loaders.kattis.yaml_files import Document
from judge.loaders.near_names import OTHER_SOURCES
from judge.loaders.reader import Reader
from judge.model.errors import InputError
from judge.model.problem import PackageValidator, Protocol, Tool
from judge.model.program import Language

_FOLDERS = ("input_validators", "input_format_validators")
_KEYS = ("input_validator_args", "input_validator_flags")
# Its compiler turns a grammar into a Python program that exits with 42 or 43.
_CHECKTESTDATA = Language(
    "checktestdata",
    (".ctd",),
    run=("{python}", "{binary}"),
    compile=("{python}", "-m", "checktestdata", "--convert", "{binary}", "{source}"),
)


def load_input_validators(
    reader: Reader,
    package: Path,
    metadata: Metadata,
    data: Group,
    case_settings: Mapping[str, Document],
) -> tuple[PackageValidator, ...]:
    """Loads the input validators. One that is at fault says why, and never stops the loading."""
    validators = []
    for path in _paths(reader, package):
        shown = reader.shown(path)
        try:
            file_tree.refuse_escaping_links(reader, package, [str(path.relative_to(package))])
            if path.suffix == ".ctd":
                program, arguments = reader.program(path, language=_CHECKTESTDATA), {}
            else:
                program = programs.load_validator(reader, path)
                arguments = _arguments(path, data, case_settings)
        except programs.UnknownLanguage as reason:
            validators.append(PackageValidator(shown, None, why_not=f"it is {reason}"))
        except (InputError, OSError) as error:
            why_not = str(error).removeprefix(f"{shown}: ")
            validators.append(PackageValidator(shown, None, why_not=why_not))
        else:
            tool = Tool(programs.with_constants(program, metadata), Protocol.KATTIS)
            validators.append(PackageValidator(shown, tool, tuple(arguments.items())))
    return tuple(validators)


def with_arguments_from(
    chain: tuple[Document, ...], validator: PackageValidator, case_name: str
) -> PackageValidator:
    """Returns the validator with the arguments for one case that is in no judged group."""
    path = Path(validator.path)
    words = () if path.suffix == ".ctd" else _words(path, chain)
    return validator._replace(arguments=((case_name, words),))


def _paths(reader: Reader, package: Path) -> Iterator[Path]:
    """Finds the validators among the headers, notes and binaries that lie beside them."""
    for name in _FOLDERS:
        entries = file_tree.entries(package / name)
        if any(path.name in ("build", "run") and path.is_file() for path in entries):
            yield package / name
            continue
        for path in entries:
            is_source = path.suffix in (".ctd", ".viva", *OTHER_SOURCES)
            if is_source or reader.table.for_path(path) or file_tree.entries(path):
                yield path


def _arguments(
    validator: Path, data: Group, case_settings: Mapping[str, Document]
) -> dict[str, tuple[str, ...]]:
    """Returns the arguments of each group that has cases, and of each case that has its own."""
    found = {}
    for group in data.walk():
        for case in group.parts:
            if isinstance(case, Group):
                continue
            if group.name not in found:
                found[group.name] = _words(validator, group.chain) + (
                    group.setting("args").words("args")
                )
            if own := case_settings.get(case.name):
                words = _words(validator, (own, *group.chain))
                found[case.name] = words + case.rules.solution_arguments
    return found


def _words(validator: Path, chain: tuple[Document, ...]) -> tuple[str, ...]:
    """Reads one validator's arguments from the nearest settings that give any."""
    names = (validator.name, validator.stem)
    for document in chain:
        for key in _KEYS:
            if key not in document.values:
                continue
            if not isinstance(document.values[key], dict):
                return document.words(key)
            section = document.section(key)
            if section.has("flags") and section.text("name", validator.name) in names:
                return section.words("flags")
            return section.words(validator.name) or section.words(validator.stem)
    return ()
