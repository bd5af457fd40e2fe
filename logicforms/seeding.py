"""Stable hashes. Every random choice comes from one, so output never depends on order, batches or workers."""

from hashlib import blake2b


def _digest(parts: tuple[object, ...]) -> bytes:
    return blake2b("\x1f".join(map(str, parts)).encode(errors="surrogatepass"), digest_size=8).digest()


def stable_hash(*parts: object) -> int:
    """A 64-bit number that depends only on `str()` of each part."""
    return int.from_bytes(_digest(parts))


def stable_id(*parts: object) -> str:
    """The same hash as 16 hexadecimal digits."""
    return _digest(parts).hex()
