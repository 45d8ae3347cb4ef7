"""The SQLite file: its format, the lock on its folder, and writes that outlast a full disk."""

import fcntl
import logging
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

from host.errors import UserError

FILE_NAME = "journal.sqlite3"
Statement = tuple[str, Sequence[object]]

# Step n takes a file from format n to n + 1. A released step never changes.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, table_id TEXT NOT NULL, game TEXT NOT NULL, opened INTEGER NOT NULL);
    CREATE INDEX games_by_table ON games (table_id, opened);
    CREATE INDEX games_by_opening ON games (opened);
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY, game_id INTEGER NOT NULL, kind TEXT NOT NULL, body TEXT NOT NULL);
    CREATE INDEX entries_by_game ON entries (game_id, id);
    CREATE TABLE preferences (
        table_id TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (table_id, name));
    CREATE TABLE card_use (card TEXT PRIMARY KEY, game_id INTEGER NOT NULL);
    CREATE TABLE fame (
        table_id TEXT NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL,
        games INTEGER NOT NULL, wins INTEGER NOT NULL, PRIMARY KEY (table_id, player));
    """,
)

log = logging.getLogger(__name__)


class FolderInUse(UserError):
    """Another host is writing this state folder."""


class DamagedJournal(UserError):
    """The journal cannot be read."""


class Database:
    """One connection, for the thread that opened it. With no folder, nothing outlives it."""

    def __init__(self, folder: Path | None, *, write: bool = True) -> None:
        self.path = folder / FILE_NAME if folder else None
        self._unsaved: list[Statement] = []
        self._lock = _lock(folder) if folder and write else None
        self._connection: sqlite3.Connection | None = None
        try:
            self._connection = self.connect()
            self._migrate(write=write)
        except BaseException as error:
            self.close()
            if isinstance(error, sqlite3.Error):
                raise self._unreadable(error) from error
            raise

    @property
    def saved(self) -> bool:
        """Whether everything written so far is on disk."""
        return not self._unsaved

    def connect(self) -> sqlite3.Connection:
        """A new connection whose commits are synced to disk."""
        connection = sqlite3.connect(self.path or ":memory:")
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def read(self, query: str, *values: object) -> list[Any]:
        """The rows of a query."""
        try:
            return self._open().execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._unreadable(error) from error

    def write(self, *statements: Statement) -> None:
        """Commit the statements together. If the disk refuses, they are kept and go with the next write."""
        was_saved = self.saved
        self._unsaved += statements
        try:
            with self._open() as connection:
                for statement, values in self._unsaved:
                    connection.execute(statement, values)
        except sqlite3.DatabaseError as error:
            if was_saved:
                log.error("Cannot write to %s: %s", self.path, error)
        else:
            self._unsaved.clear()

    def close(self) -> None:
        """Close the file and free the folder."""
        if self._connection:
            if self._unsaved:
                self.write()
            self._connection.close()
            self._connection = None
        if self._lock:
            self._lock.close()

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            raise ValueError("The journal is closed.")
        return self._connection

    def _migrate(self, *, write: bool) -> None:
        [(version,)] = self.read("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise UserError(
                f"{self.path} was written by a newer Tall Tale (format {version}). Upgrade to open it."
            )
        if version == 0 and not write:
            raise UserError(f"There is no saved game in {self.path}.")
        for step in range(version, len(MIGRATIONS)) if write else ():
            self._open().executescript(f"BEGIN; {MIGRATIONS[step]} PRAGMA user_version = {step + 1}; COMMIT;")

    def _unreadable(self, error: sqlite3.Error) -> UserError:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            return DamagedJournal(f"{self.path} is damaged ({error}). Move it aside to start afresh.")
        return UserError(f"Cannot open {self.path}: {error}.")


def _lock(folder: Path) -> IO[str]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # hands and rolls are in here
        lock = (folder / "lock").open("a")
    except OSError as error:
        raise UserError(f"Cannot use {folder} as the state folder: {error.strerror}.") from error
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        raise FolderInUse(
            f"Another Tall Tale is already using {folder}. Stop it, or give another --state-dir."
        ) from None
    return lock
