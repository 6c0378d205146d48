"""The embedded store: one file, shared safely by threads and processes."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from infra.store.base import ENTRY, PATIENCE, TABLE, Conflict, Row, Store, Unavailable, stored
from infra.store.sqlite_file import is_busy, prepare

ROWS_A_STATEMENT = 200
# Above this, rewriting the file after an erasure would hold up other tables for too long.
REWRITE_UP_TO = 64 * 2**20

HEAD = f"SELECT coalesce(max(originator_version), 0) FROM {TABLE} WHERE originator_id = "
# One row for the whole answer: Python lets go of the GIL at each row.
HEADS = f"SELECT json_group_array(({HEAD} value)) FROM json_each(?)"
PICK = f"""SELECT originator_version, state, topic FROM {TABLE}
    WHERE originator_id = ? AND originator_version IN (SELECT value FROM json_each(?)) ORDER BY 1"""


class Datastore(SQLiteDatastore):
    """One writer and any number of readers. In the library's pool, a waiting writer holds up readers."""

    def __init__(self, path: Path) -> None:
        super().__init__(str(path), originator_id_type="text")
        self._uri = f"{path.as_uri()}?mode=rw"
        self._readers: list[sqlite3.Connection] = []
        self._writer: sqlite3.Connection | None = None
        self._writing = threading.Lock()
        self._closed = False

    def _connect(self, wait: float) -> sqlite3.Connection:
        if self._closed:
            raise Unavailable("The store is closed.")
        db = sqlite3.connect(
            self._uri, wait, uri=True, isolation_level=None, check_same_thread=False, cached_statements=256
        )
        db.row_factory = sqlite3.Row
        for pragma in ("synchronous = FULL", "secure_delete = ON", f"journal_size_limit = {16 * 2**20}"):
            db.execute(f"PRAGMA {pragma}")
        return db

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        """A cursor for one SELECT, which is a transaction by itself. Writes go through `write`."""
        assert not commit
        db = None
        try:
            try:
                db = self._readers.pop()
            except IndexError:
                db = self._connect(PATIENCE)
            yield db.cursor()
        except sqlite3.Error as error:
            raise Unavailable(f"The store cannot be read: {error}.") from error
        finally:
            if db is not None:
                self._readers.append(db)

    def write(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """Run `work` on the writer's connection, again while another process holds the file."""
        deadline = time.monotonic() + PATIENCE
        if not self._writing.acquire(timeout=PATIENCE):
            raise Unavailable("The store is busy with a long write.")
        try:
            while True:
                try:
                    # Short waits: SQLite's own back-off grows to 100 ms, and starves a worker.
                    self._writer = self._writer or self._connect(0.003)
                    with self._writer:
                        work(self._writer)
                    return
                except sqlite3.IntegrityError as error:
                    raise Conflict(str(error)) from None
                except sqlite3.Error as error:
                    if not is_busy(error) or time.monotonic() > deadline:
                        raise Unavailable(f"The store cannot be written: {error}.") from error
                    time.sleep(0.0005)
        finally:
            self._writing.release()

    def close(self) -> None:
        self._closed = True
        while self._readers:
            self._readers.pop().close()
        with self._writing:
            if self._writer is not None:
                self._writer.close()
                self._writer = None


class Recorder(SQLiteAggregateRecorder):
    datastore: Datastore

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        self.datastore.write(lambda db: self._insert(db, stored_events))

    def _insert(self, db: sqlite3.Connection, events: Sequence[StoredEvent]) -> None:
        # One statement that commits itself: each further call would queue for the GIL behind the event loop.
        if len(events) > ROWS_A_STATEMENT:
            db.execute("BEGIN IMMEDIATE")
        for start in range(0, len(events), ROWS_A_STATEMENT):
            some = events[start : start + ROWS_A_STATEMENT]
            db.execute(
                self.insert_events_statement + ",(?,?,?,?)" * (len(some) - 1),
                [value for event in some for value in _columns(event)],
            )


class SQLiteStore(Store):
    local = True

    def __init__(self, location: str, *, create: bool) -> None:
        path = Path(location).expanduser().absolute()
        prepare(path, create=create)
        self.label = str(path)
        self._datastore = Datastore(path)
        self._recorder = Recorder(self._datastore, TABLE)

    def _pick(self, stream: str, versions: list[int]) -> list[Row]:
        with self._datastore.transaction(commit=False) as cursor:
            found = cursor.execute(PICK, (stream, json.dumps(versions))).fetchall()
        return [Row(stream, version, data, topic == ENTRY) for version, data, topic in found]

    def _heads(self, streams: list[str]) -> list[int]:
        with self._datastore.transaction(commit=False) as cursor:
            if len(streams) <= 8:
                return list(
                    cursor.execute("SELECT " + ",".join([f"({HEAD}?)"] * len(streams)), streams).fetchall()[0]
                )
            return list(json.loads(cursor.execute(HEADS, (json.dumps(streams),)).fetchall()[0][0]))

    def replace(self, rows: Sequence[Row]) -> None:
        def work(db: sqlite3.Connection) -> None:
            db.execute("BEGIN IMMEDIATE")
            db.executemany(f"INSERT OR REPLACE INTO {TABLE} VALUES (?,?,?,?)", map(_columns, stored(rows)))

        self._datastore.write(work)

    def erase(self, streams: Sequence[str], rows: Sequence[tuple[str, int]] = ()) -> None:
        def work(db: sqlite3.Connection) -> None:
            delete = f"DELETE FROM {TABLE} WHERE originator_id = ?"
            db.execute("BEGIN IMMEDIATE")
            db.executemany(delete, [(stream,) for stream in streams])
            db.executemany(f"{delete} AND originator_version = ?", rows)

        self._datastore.write(work)
        # The rows are gone whether or not there is room and time to tidy up after them.
        for tidy in (_rewrite, _empty_wal):
            with suppress(Unavailable):
                self._datastore.write(tidy)

    def close(self) -> None:
        self._datastore.close()


def _columns(event: StoredEvent) -> tuple[object, ...]:
    return event.originator_id, event.originator_version, event.topic, event.state


def _rewrite(db: sqlite3.Connection) -> None:
    # `secure_delete` zeroes a row where it is, but not the copies that balancing pages left behind.
    [(size,)] = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    if size <= REWRITE_UP_TO:
        db.execute("VACUUM")


def _empty_wal(db: sqlite3.Connection) -> None:
    deadline = time.monotonic() + PATIENCE / 2
    while db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0] and time.monotonic() < deadline:
        time.sleep(0.002)
