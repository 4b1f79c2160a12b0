"""Reads and redirects the references in a JVM class file. See section 4.4 of the JVM's manual."""

from collections.abc import Container
from struct import pack, unpack_from
from typing import NamedTuple

_POOL_COUNT_AT, _POOL_AT = 8, 10
_TEXT, _CLASS = 1, 7
_MEMBERS = (9, 10, 11)  # a field, a method, a method of an interface
_TWO_SLOTS = (5, 6)  # a long, a double
# The bytes that follow each kind of constant's tag. A text's own bytes come on top.
_SIZES = {1: 2, 3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4}
_SIZES |= {15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}


class _Pool(NamedTuple):
    slots: int
    end: int
    members: dict[int, str]  # by the offset of the member's class: "java/lang/System.exit"


def references(data: bytes) -> set[str]:
    """Returns the fields and methods that a class uses, such as "java/lang/System.exit"."""
    return set(_read_pool(data).members.values())


def redirect(data: bytes, members: Container[str], owner: str) -> bytes:
    """Returns a class that uses the static members of `owner` in place of these, by their names."""
    pool = _read_pool(data)
    patched = bytearray(data)
    for offset, member in pool.members.items():
        if member in members:
            patched[offset : offset + 2] = pack(">H", pool.slots + 1)
    name = owner.encode()
    added = pack(">BH", _TEXT, len(name)) + name + pack(">BH", _CLASS, pool.slots)
    patched[pool.end : pool.end] = added
    patched[_POOL_COUNT_AT:_POOL_AT] = pack(">H", pool.slots + 2)
    return bytes(patched)


def _read_pool(data: bytes) -> _Pool:
    def number(offset: int) -> int:
        return int(unpack_from(">H", data, offset)[0])

    def name(index: int) -> str:
        """Returns the text that a class's or a member's name constant points to."""
        start = bodies[number(bodies[index])] + 2
        return data[start : start + number(start - 2)].decode(errors="replace")

    slots = number(_POOL_COUNT_AT)
    bodies: dict[int, int] = {}  # by index: the offset after the constant's tag
    index, offset = 1, _POOL_AT
    while index < slots:
        tag, body = data[offset], offset + 1
        bodies[index] = body
        offset = body + _SIZES[tag] + (number(body) if tag == _TEXT else 0)
        index += 2 if tag in _TWO_SLOTS else 1
    members = {
        body: f"{name(number(body))}.{name(number(body + 2))}"
        for body in bodies.values()
        if data[body - 1] in _MEMBERS
    }
    return _Pool(slots, offset, members)
