"""problem.xml, with getters that name the file and the element when a value is wrong."""

import math
import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.loaders.near_names import meant
from judge.loaders.reader import Reader
from judge.model.errors import InputError, suggestion

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_MOST_BYTES = 32 << 20


class Node(NamedTuple):
    """An element. A key is the name of an attribute after `@`, or else of a child with text."""

    element: "Element"
    file: str  # problem.xml, as shown to the user
    package: Path
    where: str = ""  # "judging/testset/", for messages

    def error(self, key: str, message: str) -> InputError:
        return InputError(f"{self.file}: {(self.where + key).rstrip('/')} {message}")

    def all(self, path: str) -> list["Node"]:
        found = self.element.findall(path)
        places = [f"[{number}]" if len(found) > 1 else "" for number in range(1, len(found) + 1)]
        return [
            self._replace(element=element, where=f"{self.where}{path}{place}/")
            for element, place in zip(found, places, strict=True)
        ]

    def optional(self, path: str) -> "Node | None":
        found = self.all(path)
        if len(found) > 1:
            raise self.error(path, "is there twice; keep one")
        return found[0] if found else None

    def one(self, path: str) -> "Node":
        if found := self.optional(path):
            return found
        raise self.error(path, "is missing; download the package again")

    def text(self, key: str) -> str:
        if key[0] == "@":
            return self.element.get(key[1:], "").strip()
        child = self.optional(key)
        return (child.element.text or "").strip() if child else ""

    def refuse_misspelt(self, *known: str) -> None:
        """Raises InputError for a child or an attribute whose name is a slip of a known one."""
        children = (child.tag for child in self.element)
        for name in dict.fromkeys((*children, *(f"@{key}" for key in self.element.attrib))):
            if name not in known and (intended := meant(name, known)):
                raise self.error(name, f"would not be read; did you mean {intended!r}?")

    def required(self, key: str) -> str:
        if text := self.text(key):
            return text
        raise self.error(key, "is missing; download the package again")

    def choice(self, key: str, choices: Collection[str], default: str = "") -> str:
        word = (self.text(key) or default or self.required(key)).casefold()
        if word not in choices:
            raise self.error(key, f"cannot be {word!r:.60}; {suggestion(word, choices)}")
        return word

    def is_true(self, key: str) -> bool:
        return self.choice(key, ("true", "false"), "false") == "true"

    def number(self, key: str, low: float, high: float) -> float:
        text = self.required(key)
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not low <= number <= high:
            raise self.error(key, f"must be a number from {low:,} to {high:,}, not {text!r:.60}")
        return number

    def path(self, key: str, number: int | None = None) -> Path:
        """Reads a path, or a pattern such as `tests/%02d` for `number`. It need not exist."""
        written = self.required(key).replace("\\", "/")
        if number is not None:
            if not re.fullmatch(r"[^%]*%\d{0,2}d[^%]*", written):
                raise self.error(key, f"must hold one %d, as tests/%02d does, not {written!r:.60}")
            written %= number
        path = Path(os.path.normpath(self.package / written))
        is_absolute = written.startswith("/") or written[1:3] == ":/"
        if is_absolute or not (path.is_relative_to(self.package) and is_inside(path, self.package)):
            raise self.error(key, f"leads outside the package, to {written!r}; copy the file in")
        return path

    def existing_file(self, key: str) -> Path:
        if not (path := self.path(key)).is_file():
            cause = f"names {self.text(key)!r}, but there is no such file"
            raise self.error(key, f"{cause}; download the package again")
        return path


def is_inside(path: Path, package: Path) -> bool:
    """Tests whether a path is in the package once every link has been followed."""
    return f"{os.path.realpath(path)}/".startswith(f"{os.path.realpath(package)}/")


def read_descriptor(reader: Reader, path: Path) -> Node:
    """Parses problem.xml. Raises InputError if it is damaged, or declares entities."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, fromstring

    if not is_inside(path, path.parent):
        raise reader.error(path, "is a link that leads outside the package; copy the file in")
    if not path.is_file() or path.stat().st_size > _MOST_BYTES:
        raise reader.error(path, f"is not a file of at most {_MOST_BYTES >> 20} MiB; replace it")
    try:
        root = fromstring(path.read_bytes())
    except DefusedXmlException:
        raise reader.error(path, "declares XML entities, which are refused; remove them") from None
    except (ParseError, LookupError, ValueError) as error:  # the last two, for its encoding
        cause = str(error).partition(": line ")[0]
        line = error.position[0] if isinstance(error, ParseError) else None
        raise reader.error(path, f"broken XML ({cause}); download it again", line) from None
    if root.tag != "problem":
        raise reader.error(path, f"is not from Polygon, as it starts with <{root.tag:.60}>")
    return Node(root, reader.shown(path), path.parent)
