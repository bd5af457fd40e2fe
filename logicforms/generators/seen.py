"""The ids that a run has written, at eight bytes each. A set would take ten times that."""

from collections import defaultdict


class SeenIds:
    def __init__(self) -> None:
        self._buckets: defaultdict[str, bytearray] = defaultdict(bytearray)

    def add(self, name: str) -> bool:
        """Whether the id, 16 hexadecimal digits, is new."""
        bucket, packed = self._buckets[name[:4]], bytes.fromhex(name)
        if packed in bucket:
            return False
        bucket += packed
        return True
