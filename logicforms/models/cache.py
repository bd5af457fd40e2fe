"""Replies on disk: one SQLite file a model, shared safely by threads and processes. Prompts are kept only as hashes."""

import os
import sqlite3
import threading
import weakref
from collections.abc import Callable, Iterable, Mapping
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

import orjson
from filelock import FileLock
from platformdirs import user_cache_path

from logicforms.errors import InputError
from logicforms.models.backend import Reply

FORMAT = 1
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_Result = TypeVar("_Result")


def default_folder() -> Path:
    return Path(os.environ.get("LOGICFORMS_CACHE") or user_cache_path("logicforms")) / "replies"


def key_of(*parts: object) -> bytes:
    try:
        return blake2b(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS), digest_size=16).digest()
    except orjson.JSONEncodeError as error:
        raise InputError(f"a model's input is not valid text: {error}") from None


class ReplyCache:
    def __init__(self, folder: Path, identity: Mapping[str, object]) -> None:
        self.path = folder / f"{key_of(FORMAT, identity).hex()}.sqlite"
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def get(self, keys: Iterable[bytes]) -> dict[bytes, Reply]:
        wanted = list(keys)

        def select(database: sqlite3.Connection) -> dict[bytes, Reply]:
            rows = ((key, database.execute("SELECT * FROM replies WHERE key = ?", (key,)).fetchone()) for key in wanted)
            # SQLite notices damage to its own structure, but not to a value.
            return {key: _reply(row[1]) for key, row in rows if row and row[2] == _checksum(row[1])}

        return self._use(select)

    def put(self, replies: Mapping[bytes, Reply]) -> None:
        """Store replies at once, so that a run that is killed later keeps them."""
        values = {key: orjson.dumps(reply) for key, reply in replies.items()}
        rows = [(key, value, _checksum(value)) for key, value in values.items()]

        def insert(database: sqlite3.Connection) -> None:
            with database:
                database.executemany("INSERT OR REPLACE INTO replies VALUES (?, ?, ?)", rows)

        self._use(insert)

    def _use(self, action: Callable[[sqlite3.Connection], _Result]) -> _Result:
        try:
            with self._lock:
                try:
                    return action(self._connect())
                except sqlite3.DatabaseError as error:
                    if error.sqlite_errorcode & 0xFF not in _DAMAGE:
                        raise
                    self._set_aside()
                    return action(self._connect())
        except (sqlite3.Error, OSError) as error:
            raise InputError(
                f"cannot use the reply cache {self.path}: {error}; "
                "set LOGICFORMS_CACHE to another folder, or pass --no-cache"
            ) from None

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            # Two processes that switch a new file to WAL together get an error, whatever the timeout.
            with FileLock(self.path.with_suffix(".lock")):
                self._connection = database = sqlite3.connect(self.path, timeout=60, check_same_thread=False)
                weakref.finalize(self, database.close)
                database.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                    "CREATE TABLE IF NOT EXISTS replies (key BLOB PRIMARY KEY, reply BLOB, checksum BLOB) WITHOUT ROWID"
                )
        return self._connection

    def _set_aside(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self.path.replace(self.path.with_suffix(".damaged"))
        for suffix in (".sqlite-wal", ".sqlite-shm"):
            self.path.with_suffix(suffix).unlink(missing_ok=True)


def _checksum(value: object) -> bytes | None:
    return blake2b(value, digest_size=8).digest() if isinstance(value, bytes) else None


def _reply(value: bytes) -> Reply:
    fields = orjson.loads(value)
    return Reply(**fields | {"scores": tuple(fields["scores"])})
