"""Shows part of an input, an output or a log in a few lines of a given width."""

from judge.model.blob import Blob
from judge.model.result import Excerpt
from judge.report.text import (
    ELLIPSIS,
    byte_size,
    clip,
    columns,
    counted,
    decoded,
    one_line,
    paragraph,
    tail,
    wrap,
)

_BYTES_READ = 8192  # more than the lines below can show
_CONTEXT = 2  # lines on each side of a difference
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))  # those of a UTF-8 character after its first
_HARD_TO_SEE = {" ": "a space", "\n": "the line ends"}


def blob_lines(blob: Blob, room: int, *, rows: int = 12) -> list[str]:
    """Shows the start of an input or output, or all of a small one. `\\` continues a long line."""
    try:
        data = blob.read(_BYTES_READ)
    except OSError as error:
        return [clip(f"(cannot be read: {error.strerror})", room)]
    return _opening(data, blob.size, room, rows)


def _opening(data: bytes, size: int, room: int, rows: int) -> list[str]:
    if not data:
        return ["(empty)"]
    raw = data.removesuffix(b"\n").split(b"\n")
    lines = [one_line(line) for line in raw[:rows]]
    if len(data) >= size and len(raw) <= rows and len(data) <= rows * room:
        wrapped = ["\\\n".join(wrap(line, room - 1)) for line in lines]
        if len(whole := "\n".join(wrapped).split("\n")) <= rows:
            return whole
    return [*(clip(line, room) for line in lines), f"{ELLIPSIS} ({byte_size(size)} in all)"]


def excerpt_lines(excerpt: Excerpt, room: int) -> tuple[list[str], int | None]:
    """Shows an excerpt. Also returns the index of the line that points at the difference."""
    if excerpt.mark is None or excerpt.size == 0:
        return _opening(excerpt.data, excerpt.size, room, rows=8), None
    mark = _character_start(excerpt.data, excerpt.mark)
    before, after = excerpt.data[:mark], excerpt.data[mark:]
    starts_late = excerpt.offset > 0
    ends_early = excerpt.offset + len(excerpt.data) < excerpt.size
    if starts_late:
        before = before.lstrip(_CONTINUATION_BYTES)
    remark = _HARD_TO_SEE.get(decoded(after[:1]))
    if not after and not ends_early:
        remark = "no more lines" if before.endswith(b"\n") else "nothing more"
        before = before.removesuffix(b"\n")  # or the caret would point at an empty line
    *above, left = map(one_line, before.split(b"\n"))
    right, *below = map(one_line, after.removesuffix(b"\n").split(b"\n"))

    place = f"line {excerpt.line + len(above):,}"
    if above or not starts_late:
        column = len(decoded(before.rpartition(b"\n")[2])) + 1
        place += f", column {column:,}"
    else:
        place += f", byte {excerpt.offset + mark + 1:,}"
        left = ELLIPSIS + left
    if remark:
        place += f": {remark}"

    # The first and last lines of an excerpt may be only parts of lines.
    if starts_late and above:
        above[0] = ELLIPSIS + above[0]
    if ends_early and below:
        below[-1] += ELLIPSIS
    elif ends_early:
        right += ELLIPSIS
    above = [ELLIPSIS, *above[-_CONTEXT:]] if len(above) > _CONTEXT else above
    below = [*below[:_CONTEXT], ELLIPSIS] if len(below) > _CONTEXT else below
    lines = [*above, *_pointed(left, right, place, room), *below]
    return [clip(line, room) for line in lines], len(above) + 1


def in_quotes(excerpt: Excerpt) -> Excerpt:
    """Writes a function's string as JSON, if it was saved bare or in single quotes."""
    data, mark = excerpt.data.rstrip(), excerpt.mark or 0
    if len(excerpt.data) < excerpt.size or data.lstrip(b"\xef\xbb\xbf \n").startswith(b'"'):
        return excerpt
    if len(data) > 1 and data[:1] == data[-1:] == b"'":
        quoted = b'"%s"' % data[1:-1]
    else:
        quoted, mark = _as_json(data), len(_as_json(data[:mark])) - 1
    return excerpt._replace(data=quoted, size=len(quoted), mark=mark)


def _as_json(data: bytes) -> bytes:
    import json

    return json.dumps(decoded(data), ensure_ascii=False).encode("utf-8", "surrogateescape")


def _character_start(data: bytes, index: int) -> int:
    """Finds the start of the UTF-8 character that holds this byte."""
    for start in range(index - 1, max(index - 4, -1), -1):
        character = decoded(data[start : start + 4])[:1]
        if start + len(character.encode("utf-8", "surrogateescape")) > index:
            return start
    return index


def _pointed(left: str, right: str, place: str, room: int) -> tuple[str, str]:
    """Returns the line with the difference, scrolled to show it, and a caret under it."""
    left_room = room * 2 // 3
    if columns(left) > left_room:
        left = ELLIPSIS + tail(left, left_room - len(ELLIPSIS))
    indent = columns(left)
    if left and right and columns(right[0]) == 0:  # a combining mark is drawn on its letter
        indent = columns(left[:-1])
    if indent + 2 + len(place) > room and len(place) < indent:
        return left + right, f"{place} ^".rjust(indent + 1)
    return left + right, f"{' ' * indent}^ {place}"


def log_lines(data: bytes, room: int, *, rows: int = 12, from_start: bool = False) -> list[str]:
    """Shows the last lines of what a program wrote to stderr, or else the first."""
    raw = data.replace(b"\r\n", b"\n").strip(b"\n").split(b"\n")
    chosen = raw[:rows] if from_start else raw[-rows:]
    lines = []
    for line in chosen:
        pieces = paragraph(line[:_BYTES_READ] if from_start else line[-_BYTES_READ:], room)
        lines += pieces if len(pieces) <= 4 else [*pieces[:2], ELLIPSIS, pieces[-1]]
    if len(chosen) == len(raw):
        return lines
    omitted = f"{ELLIPSIS} ({counted(len(raw) - rows, 'more line')})"
    return [*lines, omitted] if from_start else [omitted, *lines]
