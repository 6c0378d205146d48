"""Recognising and preparing the file of an SQLite store."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from infra.store.base import ENTRY, FORMAT, TABLE, StoreError, newer_format

APPLICATION_ID = int.from_bytes(b"Intr")


def digest_in(column: str, key: str) -> str:
    """SQL for the digest that a row's JSON gives under `key`, or NULL. It parses nothing."""
    mark = f'"{key}":"'
    start = f"nullif(instr({column}, x'{mark.encode().hex()}'), 0) + {len(mark)}"
    return f"CAST(substr({column}, {start}, 64) AS TEXT)"


SCHEMA = (
    # The library's columns, without its WITHOUT ROWID, which gives each row over 1 kB a page of its own.
    f"""CREATE TABLE {TABLE} (
        originator_id TEXT NOT NULL, originator_version INTEGER NOT NULL,
        topic TEXT NOT NULL, state BLOB NOT NULL,
        PRIMARY KEY (originator_id, originator_version))""",
    f"""CREATE TRIGGER no_gap BEFORE INSERT ON {TABLE}
        WHEN NEW.topic = '{ENTRY}' AND NEW.originator_version <> 1 AND NOT EXISTS (
            SELECT 1 FROM {TABLE}
            WHERE originator_id = NEW.originator_id AND originator_version = NEW.originator_version - 1
            AND coalesce({digest_in("state", "hash")} = {digest_in("NEW.state", "prev")}, 1))
        BEGIN SELECT RAISE(ABORT, 'an entry does not follow the last'); END""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


def is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def prepare(path: Path, *, create: bool) -> None:
    """Make sure that `path` is a store in WAL mode, without touching a file that is anything else."""
    try:
        if path.is_dir():
            raise StoreError(f"{path} is a folder: give the path of a file, such as {path / 'intrigue.db'}.")
        if path.exists() and (path.stat().st_size or not path.is_file()):
            if not _is_ours(path):
                raise StoreError(
                    f"{path} is not an Intrigue store, and was left as it is: give another path."
                )
        elif create:
            path.parent.mkdir(parents=True, exist_ok=True)
        else:
            raise StoreError(f"There is no store at {path}: check the path.")
        if create and not all(os.access(part, os.W_OK) for part in (path.parent, path) if part.exists()):
            raise PermissionError(0, "no permission to write")
        _set_up_patiently(path)
    except OSError as error:
        raise StoreError(
            f"Cannot open the store {path} ({error.strerror}): give a path in a folder that you can write to."
        ) from None
    except sqlite3.OperationalError as error:
        remedy = (
            "close the program that holds it" if is_busy(error) else "give a writable path with free space"
        )
        raise StoreError(f"Cannot open the store {path} ({error}): {remedy}.") from None
    except sqlite3.DatabaseError as error:
        raise StoreError(f"The store {path} is damaged ({error}): restore it from a backup.") from None


def _is_ours(path: Path) -> bool:
    # Asked of SQLite, since closing the file ourselves would drop this process's locks on it.
    # As `immutable`, it replays no journal of another program's and makes no file beside it.
    if not path.is_file():
        return False
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        try:
            # Bears with a file that is shorter than its header says, as in the middle of a checkpoint.
            db.execute("PRAGMA writable_schema = ON")
            return bool(db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            return False


def _set_up_patiently(path: Path) -> None:
    # Workers start together, and SQLite does not wait for the lock that a change of journal needs.
    deadline = time.monotonic() + 5
    while True:
        try:
            with closing(sqlite3.connect(path, isolation_level=None, timeout=1)) as db:
                return _set_up(db, path)
        except sqlite3.OperationalError as error:
            if not is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _set_up(db: sqlite3.Connection, path: Path) -> None:
    if not _format(db):
        # Before WAL mode, so that the mark is in the file itself, where `_is_ours` looks.
        db.execute("BEGIN IMMEDIATE")
        if not _format(db):
            with suppress(OSError):  # it will hold dice seeds, but some file systems have no modes
                path.chmod(0o600)
            for statement in SCHEMA:
                db.execute(statement)
        db.execute("COMMIT")
    if (found := _format(db)) > FORMAT:
        raise newer_format(str(path), found)
    if db.execute("PRAGMA journal_mode = WAL").fetchone()[0] != "wal":
        raise StoreError(f"The disk of {path} cannot hold a write-ahead log: give a path on a local disk.")
    db.execute(f"SELECT 1 FROM {TABLE} LIMIT 1").fetchall()


def _format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
