"""Works out whose each file is, from the names that Moodle, Canvas and GitHub Classroom give."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from judge.loaders.archives import readable_name
from judge.loaders.near_names import without_txt
from judge.loaders.reader import natural_key
from judge.loaders.submissions.entries import Entry

# `Ada Park_123_assignsubmission_file_`: a folder, or the start of each file's name.
_MOODLE = re.compile(r"(?s)(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# `parkada_LATE_123_4567_main.py`, with the user's and the upload's numbers.
_CANVAS = re.compile(
    r"(?s)(?P<name>[^\s.]*?)(?:_?(?P<late>LATE|late)_|_|^(?=anon))(?P<id>\d+|anon_[A-Za-z0-9]+)"
    r"_(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_CANVAS_COPY = r"-\d{1,2}(?=\.[^.]+$)"  # `Main-2.java` is the third upload of `Main.java`
_ONE_PROGRAM = r"(?i)src|(?:main|solution)\.\w+"
_PROJECT_FILE = r"(?i)readme(?:\.\w+)?|makefile|cmakelists\.txt|.*\.(?:h|hpp|iml|sln|class)"
_EXTENSION = r"(?<=.)(?:\.tar)?\.[\w+]+$"
_FEWEST_IN_A_CLASS = 5
_LONG_NUMBER = 5  # digits; shorter ones may be years or the numbers of exercises


class Owner(NamedTuple):
    """One submitter, and their entries by the names that they gave them."""

    name: str
    origin: str
    entries: list[Entry]
    notes: list[str]
    exact_name: str  # for when another has the same name


def without_wrapper(entries: list[Entry], *, was_zipped: bool) -> list[Entry]:
    """Steps into a lone folder that holds the class, and is not itself the only submitter."""
    while len(tops := {entry.parts[0] for entry in entries}) == 1:
        inside = [entry._replace(parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
        names = {entry.parts[0] for entry in inside}
        top = tops.pop()
        if not names or _MOODLE.fullmatch(top):
            break
        # Zipping a class's folder wraps it, so in a zip less evidence is needed.
        is_program = len(names) < _FEWEST_IN_A_CLASS and _has_main_file(names)
        if not (is_class(top, inside) or (was_zipped and not is_program)):
            break
        entries = inside
    return entries


def is_class(name: str, entries: Sequence[Entry]) -> bool:
    """Tests whether a folder or zip with this name and content is evidently not one person's."""
    names = {entry.parts[0] for entry in entries}
    if name.endswith("submissions") or any(map(_MOODLE.fullmatch, names)) or _is_canvas(names):
        return True
    if _has_main_file(names) or any(re.fullmatch(_PROJECT_FILE, each) for each in names):
        return False
    files = (entry.path for entry in entries if entry.read and not entry.parts[1:])
    has_only_folders = len(names) > 1 and all(file.lower().endswith(".zip") for file in files)
    return has_only_folders or len(names) >= _FEWEST_IN_A_CLASS


def _has_main_file(names: Iterable[str]) -> bool:
    return any(re.fullmatch(_ONE_PROGRAM, name) for name in names)


def owners_of(entries: Iterable[Entry], taken: Collection[str]) -> list[Owner]:
    """Groups entries by submitter, in order of name. No two share a name, or have a `taken` one."""
    by_top: dict[str, list[Entry]] = {}
    for entry in entries:
        by_top.setdefault(entry.parts[0], []).append(entry)
    is_canvas = _is_canvas(by_top)
    owners: dict[object, Owner] = {}
    for top in sorted(by_top, key=natural_key):
        own, origin = by_top[top], readable_name(top)
        is_file = any(entry.read and not entry.parts[1:] for entry in own)
        if found := _MOODLE.fullmatch(origin) or (is_canvas and _CANVAS.fullmatch(origin)):
            name = found["name"].strip("_ ") or found["id"] or origin
            exact_name = f"{name} ({found['id']})" if found["id"] else origin
            owner = Owner(name, origin, [], [], exact_name)
            owner = owners.setdefault((name, found["id"]), owner)
            if found.groupdict().get("late") and not owner.notes:
                owner.notes.append("late")
            start = (found["file"],) if found["file"] else ()
            own = [entry._replace(parts=(*start, *entry.parts[1:])) for entry in own]
            owner.entries.extend(entry for entry in own if entry.parts or entry.fault)
        else:
            name = re.sub(_EXTENSION, "", without_txt(origin)) if is_file else origin
            if not is_file:
                own = [entry._replace(parts=entry.parts[1:] or entry.parts) for entry in own]
            owners[top] = Owner(name, origin, own, [], origin)
    found_owners = [_latest_uploads(each) if is_canvas else each for each in owners.values()]
    return sorted(_named_apart(found_owners, taken), key=lambda owner: natural_key(owner.name))


def _is_canvas(names: Collection[str]) -> bool:
    """Tests whether most names are Canvas's. A mistake would make one row of several people.

    `hw_1_2041_ada.py` and `kim_2023_10417_hw.py` have the form, but their numbers recur as
    Canvas's do not.
    """
    found = [each for name in names if (each := _CANVAS.fullmatch(readable_name(name)))]
    ids = {each["id"] for each in found}
    short_uploads = {
        (each["upload"], each["id"])
        for each in found
        if 0 < len(each["upload"] or "") < _LONG_NUMBER
    }
    if len({(each["id"], each["name"]) for each in found}) > len(ids):
        return False
    if len(dict(short_uploads)) < len(short_uploads):
        return False
    people = {each["name"] or each["id"] for each in found}
    if len(people) == 1:  # one person, or a prefix that everyone has
        numbers = (each[part] or "" for each in found for part in ("id", "upload"))
        return len(found) < _FEWEST_IN_A_CLASS and min(map(len, numbers)) >= _LONG_NUMBER
    return 2 * len(found) > len(names) or len(people) > 2


def _latest_uploads(owner: Owner) -> Owner:
    """Takes Canvas's numbers off the names of files, keeping the last upload of each."""
    if not _CANVAS.fullmatch(owner.origin):
        return owner
    names = {entry.parts[0] for entry in owner.entries}
    copies = Counter(re.sub(_CANVAS_COPY, "", name) for name in names)
    latest: dict[tuple[str, ...], Entry] = {}
    for entry in owner.entries:
        name = re.sub(_CANVAS_COPY, "", entry.parts[0])
        if copies[name] > 1 and name not in names:
            name = entry.parts[0]  # `hw-1.py` and `hw-2.py` may be two exercises
        parts = (name, *entry.parts[1:])
        if parts in latest:
            owner.notes.append(f"{entry.path} replaces the earlier {latest[parts].path}")
        latest[parts] = entry
    return owner._replace(entries=[each._replace(parts=parts) for parts, each in latest.items()])


def _named_apart(owners: Sequence[Owner], taken: Collection[str]) -> Iterable[Owner]:
    counts = Counter(owner.name.casefold() for owner in owners)
    used = {name.casefold() for name in taken}
    for owner in owners:
        name = base = owner.name if counts[owner.name.casefold()] == 1 else owner.exact_name
        number = 1
        while name.casefold() in used:
            number += 1
            name = f"{base} ({number})"
        used.add(name.casefold())
        yield owner._replace(name=name)
