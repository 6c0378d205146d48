"""The processes that serve: how they start, end, and treat a client that has stopped reading."""

import asyncio
import gc
import multiprocessing
import os
import shutil
import signal
import socket
import struct
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from infra.settings import METRICS_FOLDER, Settings

STALLED_SECONDS = 10.0
WATCH_SECONDS = 2.0

_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"intrigue": {"level": "INFO"}},
}


def run_workers(settings: Settings) -> None:
    """Serves until told to stop. The store has been checked."""
    os.environ.update(settings.as_environment())  # Workers are new processes, and read them from there.
    with _metrics_shared(settings):
        uvicorn.run(
            f"{__name__}:{worker.__name__}",
            factory=True,
            host=settings.host,
            port=settings.port,
            workers=settings.workers,
            http=Connection,
            log_config=_LOGGING,
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=1,
            timeout_worker_healthcheck=10,  # A busy machine is slow to start one.
        )


def worker() -> ASGIApp:
    from api.app import create_app

    if parent := multiprocessing.parent_process():
        Path(os.environ[METRICS_FOLDER]).mkdir(0o700, exist_ok=True)  # Systems sweep temporary folders.
        threading.excepthook = _unless_parent_gone
        threading.Thread(target=_end_with, args=[parent], name="parent", daemon=True).start()
    # If a replacement failed to start while the database is down, uvicorn would stop all the others.
    app = create_app(Settings(), is_store_checked=True)
    # States are trees, freed by their counts. The collector would only walk them, and all our modules too.
    gc.freeze()
    gc.set_threshold(20_000)
    return app


def _end_with(parent: BaseProcess) -> None:
    """An orphan would keep the port, and the server could not be started again."""
    parent.join()
    shutil.rmtree(os.environ[METRICS_FOLDER], ignore_errors=True)
    signal.raise_signal(signal.SIGTERM)


def _unless_parent_gone(failure: threading.ExceptHookArgs) -> None:
    # uvicorn's thread that answers the parent ends this way when the parent hangs up.
    if not issubclass(failure.exc_type, EOFError | ConnectionError):
        threading.__excepthook__(failure)


@contextmanager
def _metrics_shared(settings: Settings) -> Iterator[None]:
    if settings.workers == 1:
        yield
        return
    # In memory where possible: these files are mapped, and on a full disk that kills the process.
    place = os.environ.get(METRICS_FOLDER) or ("/dev/shm" if os.access("/dev/shm", os.W_OK) else None)
    with tempfile.TemporaryDirectory(prefix="intrigue-", dir=place, ignore_cleanup_errors=True) as folder:
        os.environ[METRICS_FOLDER] = folder
        yield


class Connection(HttpToolsProtocol):
    """Cuts off a client that takes none of its answer. uvicorn would keep it, and its buffers, for ever."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._unsent, self._moved = 0, time.monotonic()
        self._watching = self.loop.call_later(WATCH_SECONDS, self._watch)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watching.cancel()
        super().connection_lost(exc)

    def resume_writing(self) -> None:
        self._unsent = 0
        super().resume_writing()

    def shutdown(self) -> None:
        if self.flow.write_paused:
            self._cut()
        else:
            super().shutdown()

    def _watch(self) -> None:
        is_held_up = self.flow.write_paused or self.transport.is_closing()
        unsent = self.transport.get_write_buffer_size() if is_held_up else 0
        if not unsent or unsent != self._unsent:
            self._unsent, self._moved = unsent, time.monotonic()
        if time.monotonic() - self._moved < STALLED_SECONDS:
            self._watching = self.loop.call_later(WATCH_SECONDS, self._watch)
        else:
            self._cut()

    def _cut(self) -> None:
        with suppress(OSError, AttributeError):  # A reset, so that the system drops what it holds too.
            linger = struct.pack("HH" if os.name == "nt" else "ii", 1, 0)
            self.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        self.transport.abort()
