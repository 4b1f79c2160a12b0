"""Seeds for single cases, so that any one of them can be made again without the others."""

from _blake2 import blake2b  # hashlib would load OpenSSL, which costs milliseconds


def case_seed(seed: int, generator: str, index: int) -> int:
    """Below 2**31, so that a generator program in any language can read it as an int."""
    key = f"{seed}/{generator}/{index}".encode(errors="surrogateescape")
    return int.from_bytes(blake2b(key, digest_size=4).digest()) >> 1
