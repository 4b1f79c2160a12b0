"""data/: the tree of test groups, their settings, and their cases."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.loaders.folder_listing import Lister
from judge.loaders.kattis import file_tree
from judge.loaders.kattis.metadata import Metadata
from judge.loaders.kattis.misnamed import refuse_misnamed_inputs, refuse_near_names
from judge.loaders.kattis.yaml_files import Document, read_document
from judge.loaders.reader import Reader
from judge.model.blob import Blob
from judge.model.problem import Case, CaseRules

LEGACY_SETTINGS, SETTINGS = "testdata.yaml", "test_group.yaml"
_JUDGED = ("sample", "secret")
FOR_VALIDATORS = ("invalid_input", "invalid_output", "valid_output", "invalid_answer", "bad")
_KEYS = (
    *("on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range", "args"),
    *("input_validator_flags", "output_validator_flags", "max_score", "score_aggregation"),
    *("input_validator_args", "output_validator_args", "static_validator_args", "require_pass"),
    *("input_visualizer_args", "output_visualizer_args", "full_feedback", "hint", "description"),
)


class Group(NamedTuple):
    """A folder under data/."""

    name: str  # "secret/group1"; "" for data/ itself
    settings_file: str | None  # LEGACY_SETTINGS or SETTINGS, if it has one
    chain: tuple[Document, ...]  # its own settings, then its ancestors'
    parts: tuple["Case | Group", ...]  # in the order of judging

    @property
    def subgroups(self) -> list["Group"]:
        return [part for part in self.parts if isinstance(part, Group)]

    def setting(self, key: str) -> Document:
        """Returns the nearest settings file, this group's or an ancestor's, that gives the key."""
        return _nearest(self.chain, key)

    def walk(self) -> Iterator["Group"]:
        yield self
        for subgroup in self.subgroups:
            yield from subgroup.walk()

    def cases(self) -> Iterator[Case]:
        for part in self.parts:
            if isinstance(part, Group):
                yield from part.cases()
            else:
                yield part


class DataReader:
    """Reads the groups and cases under data/, with their arguments and attached files."""

    def __init__(self, reader: Reader, metadata: Metadata) -> None:
        self._reader = reader
        self._metadata = metadata
        self._lister = Lister(reader, file_tree.is_ignored)
        self.invalid_names: list[Path] = []  # of the cases and groups that are ignored for that
        self.argument_sources: dict[tuple[str, ...], str] = {}  # the file that gave each set
        self.case_settings: dict[str, Document] = {}  # each X.yaml, by the name of its case

    def read(self, folder: Path, name: str = "", above: tuple[Document, ...] = ()) -> Group:
        files, subfolders = self._lister.list(folder, len(above))
        self.invalid_names += [
            path
            for path in file_tree.invalid_names(folder)
            if path.suffix == ".in" or path.is_dir()
        ]
        present = set(files)
        settings_file = next(
            (file for file in (SETTINGS, LEGACY_SETTINGS) if file in present), None
        )
        if settings_file is None:
            suspects = [file for file in files if not file.endswith((".in", ".ans"))]
            refuse_near_names(self._reader, folder, suspects, (SETTINGS, LEGACY_SETTINGS))
        chain = (self.settings(folder / (settings_file or SETTINGS)), *above)
        if not name:
            self._refuse_unjudged(folder, files, subfolders)
            files, subfolders = [], [each for each in subfolders if each in _JUDGED]
        refuse_misnamed_inputs(self._reader, folder, present if name else ())
        stems = self._stems(folder, files, present)
        attached = {each for each in subfolders if each.endswith(".files")}
        shared = self.rules(chain)
        path, origin = f"{folder}/", f"{self._reader.shown(folder)}/"
        parts: list[Case | Group] = []
        for stem in stems:
            rules = shared
            if f"{stem}.yaml" in present and f"{stem}.yaml" != settings_file:
                own = self.case_settings[f"{name}/{stem}"] = self.settings(folder / f"{stem}.yaml")
                rules = self.rules((own, *chain))
            if f"{stem}.files" in attached:
                rules = rules._replace(files=self._files(folder / f"{stem}.files"))
            answer = self.blob(f"{path}{stem}.ans") if f"{stem}.ans" in present else Blob.of(b"")
            input = self.blob(f"{path}{stem}.in")
            parts.append(Case(f"{name}/{stem}", name, input, answer, f"{origin}{stem}.in", rules))
        for each in sorted(set(subfolders) - attached):
            subgroup = self.read(folder / each, f"{name}/{each}".removeprefix("/"), chain)
            if subgroup.parts:
                parts.append(subgroup)
        parts.sort(key=lambda part: part.name)
        return Group(name, settings_file, chain, tuple(parts))

    def _stems(self, folder: Path, files: list[str], present: set[str]) -> list[str]:
        """Returns the names of the cases.

        Raises InputError for an input or answer with no partner.
        """
        stems = []
        for file in sorted(files):
            stem, _, extension = file.rpartition(".")
            if extension == "in":
                stems.append(stem)
                if f"{stem}.ans" not in present and not self._metadata.interactive:
                    raise self._reader.error(folder / file, f"has no answer; add {stem}.ans")
            elif extension == "ans" and present.isdisjoint((f"{stem}.in", f"{stem}.interaction")):
                raise self._reader.error(folder / file, f"has no input; add {stem}.in")
        self._lister.count_cases(folder, len(stems))
        return stems

    def _refuse_unjudged(self, folder: Path, files: list[str], subfolders: list[str]) -> None:
        """Refuses cases that lie outside sample/ and secret/."""
        strays = [file for file in files if file.endswith(".ans")]
        for each in subfolders:
            if not each.startswith(FOR_VALIDATORS) and each not in _JUDGED:
                below = file_tree.files_below(self._reader, folder / each)
                if any(path.suffix in (".in", ".ans") for path in below):
                    strays.append(each)
        if strays:
            raise self._reader.error(
                folder / min(strays), "would not be judged; move it into sample/ or secret/"
            )
        for file in sorted(file for file in files if file.endswith(".in"))[:1]:
            self._reader.note(folder / file, "skipped, as it has no answer and is in no group")

    def group_settings(self, folder: Path) -> Document:
        is_legacy = not (folder / SETTINGS).exists()
        return self.settings(folder / (LEGACY_SETTINGS if is_legacy else SETTINGS))

    def settings(self, path: Path) -> Document:
        document = read_document(self._reader, path, self._metadata.substitute)
        if document.choice("grading", ("default", "custom"), "default") == "custom":
            raise document.error("grading", "is custom, and custom graders are not supported")
        if document.has("static_validation_score"):
            raise document.error(
                "static_validation_score", "is set, and static validators are not supported"
            )
        if document.has("scoring"):
            raise document.error(
                "scoring", "is from an early draft; use max_score and score_aggregation"
            )
        self._reader.notes += document.unknown_keys(_KEYS)
        return document

    def rules(self, chain: tuple[Document, ...]) -> CaseRules:
        keys = ("output_validator_args", "output_validator_flags")
        source = _nearest(chain, *keys)
        own: tuple[str, ...] = ()
        for key in keys:
            if isinstance(source.values.get(key), dict):  # for one validator, by name
                own += source.section(key).words("flags")
            else:
                own += source.words(key)
        arguments = self._metadata.validator_flags + own
        if own:
            self.argument_sources.setdefault(arguments, source.name)
        return CaseRules(
            checker_arguments=arguments, solution_arguments=_nearest(chain, "args").words("args")
        )

    def _files(self, folder: Path) -> tuple[tuple[str, Blob], ...]:
        paths = file_tree.files_below(self._reader, folder)
        return tuple((str(path.relative_to(folder)), self.blob(str(path))) for path in paths)

    def blob(self, path: str) -> Blob:
        return Blob(self._lister.size(path), None, path)


def _nearest(chain: tuple[Document, ...], *keys: str) -> Document:
    """Finds the first document that sets any of the keys. An empty value counts as set."""
    return next((each for each in chain if not each.values.keys().isdisjoint(keys)), chain[0])
