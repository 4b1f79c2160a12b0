"""problem.yaml, in either version, and the other places where a time limit is kept."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from judge.loaders.kattis.yaml_files import Document, read_document
from judge.loaders.problem_toml import MAX_MEMORY_MIB, MAX_OUTPUT_MIB, MAX_TIME_S
from judge.loaders.reader import Reader
from judge.model.errors import suggestion
from judge.model.limits import Limits
from judge.model.problem import Judging

METADATA_FILE = "problem.yaml"
TIME_LIMIT_FILES = (".timelimit", "domjudge-problem.ini")
_LEGACY = ("legacy", "legacy-icpc")
_DRAFTS = ("2023-07-draft", "2023-07", "draft")
_FINAL = "2025-09"
_MOST_PASSES = 500
_UNSUPPORTED_TYPES = ("submit-answer",)
_TYPES = ("pass-fail", "scoring", "interactive", "multi-pass", *_UNSUPPORTED_TYPES)
_VALIDATION_WORDS = ("default", "custom", "score", "interactive", "multi-pass")
_KEYS = (
    *("problem_format_version", "type", "name", "uuid", "version", "author", "credits", "source"),
    *("source_url", "license", "rights_owner", "embargo_until", "keywords", "languages", "limits"),
    *("validation", "validator_flags", "grading", "scoring", "allow_file_writing", "constants"),
)
_LIMIT_KEYS = (
    *("time_limit", "time_resolution", "time_multiplier", "time_multipliers", "memory", "output"),
    *("time_safety_margin", "code", "compilation_time", "compilation_memory", "validation_time"),
    *("validation_memory", "validation_output", "validation_passes"),
)


class Metadata(NamedTuple):
    is_legacy: bool
    is_final: bool  # 2025-09. A draft of it is neither, and its tools kept the legacy rules.
    title: str
    scored: bool
    minimises: bool
    interactive: bool
    passes: int  # the most; 1 unless it is multi-pass
    custom_validator: bool | None  # None: if the package has one
    validator_flags: tuple[str, ...]
    limits: Limits
    tool_limits: Limits
    has_time_limit: bool
    time_multiplier: float
    time_resolution: float
    constants: Mapping[str, str]  # by "name" and by "name.variant"

    def substitute(self, text: str) -> str:
        """Replaces each `{{name}}` that names a constant."""
        if not self.constants:
            return text
        return re.sub(r"\{\{([\w.]+)\}\}", lambda use: self.constants.get(use[1], use[0]), text)


def read_metadata(reader: Reader, package: Path) -> Metadata:
    document = read_document(reader, package / METADATA_FILE)
    limits = document.section("limits")
    for key in ("time_limit", "timelimit", "memory", "memory_limit"):
        if document.has(key):
            raise document.error(key, "is not read here; give time_limit and memory under limits")
    reader.notes += document.unknown_keys(_KEYS) + limits.unknown_keys(_LIMIT_KEYS)
    version = document.choice("problem_format_version", (*_LEGACY, *_DRAFTS, _FINAL), "legacy")
    kinds = _kinds(document, "type", _TYPES) | _kinds(document, "validation", _VALIDATION_WORDS)
    is_legacy = version in _LEGACY
    time_limit = _time_limit(reader, package, limits)
    multiplier = limits.number("time_multiplier", 5 if is_legacy else 2, 1, 1000)
    # Some packages give a huge figure, to mean that there is no limit.
    output_mib = min(limits.number("output", 8, 1 / 1024, 1 << 40), MAX_OUTPUT_MIB)
    tool_limits = Judging().tool_limits
    return Metadata(
        is_legacy=is_legacy,
        is_final=version == _FINAL,
        title=_title(document),
        scored="scoring" in kinds,
        minimises=any(
            document.section(key).choice("objective", ("min", "max"), "max") == "min"
            for key in ("grading", "scoring")
        ),
        interactive="interactive" in kinds,
        passes=_passes(limits) if "multi-pass" in kinds else 1,
        custom_validator=_wants_custom_validator(kinds),
        validator_flags=document.words("validator_flags"),
        limits=Limits(
            time_s=time_limit or Limits().time_s,
            memory_mib=limits.number("memory", 2048, 1, MAX_MEMORY_MIB),
            output_mib=output_mib,
        ),
        tool_limits=tool_limits._replace(
            time_s=limits.number("validation_time", 60, 0.001, 3600),
            memory_mib=limits.number("validation_memory", 2048, 1, MAX_MEMORY_MIB),
        ),
        has_time_limit=time_limit is not None,
        time_multiplier=limits.section("time_multipliers").number(
            "ac_to_time_limit", multiplier, 1, 1000
        ),
        time_resolution=limits.number("time_resolution", 1, 0.001, MAX_TIME_S),
        constants=_constants(document.section("constants")),
    )


def _kinds(document: Document, key: str, known: tuple[str, ...]) -> set[str]:
    if isinstance(switches := document.values.get(key), dict):  # an early draft's spelling
        words = [word for word, on in switches.items() if on not in ("false", "False")]
        words = [word.replace("scoring", "score") for word in words]
    else:
        words = list(document.words(key))
    kinds = {word.casefold() for word in words}
    for kind in sorted(kinds):
        if kind in _UNSUPPORTED_TYPES:
            raise document.error(key, f"is {kind}, and {kind} problems are not supported")
        if kind not in known:
            raise document.error(key, f"cannot be {kind!r}; {suggestion(kind, known)}")
    return kinds


def _passes(limits: Document) -> int:
    passes = limits.number("validation_passes", 2, 2, _MOST_PASSES)
    if passes % 1:
        raise limits.error("validation_passes", "must be a whole number")
    return int(passes)


def _wants_custom_validator(kinds: set[str]) -> bool | None:
    if kinds & {"custom", "interactive", "multi-pass"}:
        return True
    return False if "default" in kinds else None


def _title(document: Document) -> str:
    if not isinstance(names := document.values.get("name"), dict):
        return document.text("name")
    return document.section("name").text("en" if "en" in names else next(iter(names), ""))


def _time_limit(reader: Reader, package: Path, limits: Document) -> float | None:
    plain, ini = (package / name for name in TIME_LIMIT_FILES)
    source = limits
    if not limits.has("time_limit"):
        if plain.exists():
            source = Document(reader.shown(plain), {"time_limit": reader.text(plain).strip()})
        elif ini.exists():
            line = re.search(r"""(?m)^\s*timelimit\s*=\s*["']?([^"'\s]*)""", reader.text(ini))
            source = Document(reader.shown(ini), {"time_limit": line[1] if line else ""})
    return source.number("time_limit", 0, 0.001, MAX_TIME_S) or None


def _constants(section: Document) -> dict[str, str]:
    constants = {}
    for name, value in section.values.items():
        variants = section.section(name) if isinstance(value, dict) else None
        constants[name] = variants.text("value") if variants else section.text(name)
        constants[f"{name}.value"] = constants[name]
        if variants:
            constants.update({f"{name}.{key}": variants.text(key) for key in variants.values})
    return constants
