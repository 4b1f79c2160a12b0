"""Seeds for single cases, so that any one of them can be made again without the others."""

from hashlib import blake2b


def case_seed(seed: int, generator: str, index: int) -> int:
    """Derives one case's seed. It is below 2**31, so any language can read it as an int."""
    key = f"{seed}/{generator}/{index}".encode(errors="surrogateescape")
    return int.from_bytes(blake2b(key, digest_size=4).digest()) >> 1
