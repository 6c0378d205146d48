"""What Intrigue is measured against: the floor, and the textbook use of its event store's library."""

import os
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager, suppress
from uuid import NAMESPACE_URL, uuid5

from eventsourcing.application import AggregateNotFoundError, Application
from eventsourcing.domain import Aggregate, event
from fastapi import FastAPI, Request
from psycopg_pool import AsyncConnectionPool
from pydantic import BaseModel

from tests.benchmarks.client import Line
from tests.support.services import eventually, free_port

ROUTE = "/v1/sessions/{id}/commands"


def sqlite_floor():
    """The insert runs on the event loop: a hop to a thread would only lower the floor."""
    app, db = FastAPI(), sqlite3.connect(os.environ["RIVAL_STORE"], isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (session, body)")

    @app.post(ROUTE, status_code=201)
    async def insert(id: str, request: Request):
        return {"seq": db.execute("INSERT INTO log VALUES (?, ?)", (id, await request.body())).lastrowid}

    return app


def postgres_floor():
    pool = AsyncConnectionPool(
        os.environ["RIVAL_STORE"], min_size=10, open=False, kwargs={"autocommit": True}
    )

    @asynccontextmanager
    async def lifespan(_):
        async with pool:
            async with pool.connection() as db:
                await db.execute("CREATE TABLE log (seq bigserial PRIMARY KEY, session text, body bytea)")
            yield

    app = FastAPI(lifespan=lifespan)

    @app.post(ROUTE, status_code=201)
    async def insert(id: str, request: Request):
        row = (id, await request.body())
        async with pool.connection() as db:
            await db.execute("INSERT INTO log (session, body) VALUES (%s, %s)", row)
        return {"ok": True}

    return app


class Shot(BaseModel):
    character: str
    target: str


class Sitting(Aggregate):
    def __init__(self, name):
        self.name, self.wounds = name, {}

    @staticmethod
    def create_id(name):
        return uuid5(NAMESPACE_URL, name)

    @event("Wounded")
    def wound(self, target):
        self.wounds[target] = self.wounds.get(target, 0) + 1


def textbook():
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": os.environ["RIVAL_STORE"]}
    app, sittings = FastAPI(), Application(env=settings | {"AGGREGATE_CACHE_MAXSIZE": "256"})

    @app.post(ROUTE, status_code=201)
    def wound(id: str, shot: Shot):
        try:
            sitting = sittings.repository.get(Sitting.create_id(id))
        except AggregateNotFoundError:
            sitting = Sitting(id)
        sitting.wound(shot.target)
        sittings.save(sitting)
        return {"seq": sitting.version}

    return app


@contextmanager
def serving(factory, store):
    """Its port. It runs on the same uvicorn, with the same options, as Intrigue."""
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "uvicorn",
        "--factory",
        f"{__name__}:{factory.__name__}",
        f"--port={port}",
    ]
    quiet = ["--no-access-log", "--no-server-header", "--log-level=warning"]

    def listens():
        with suppress(OSError), Line(port):
            return True

    with subprocess.Popen([*command, *quiet], env=os.environ | {"RIVAL_STORE": str(store)}) as process:
        try:
            eventually(listens)
            yield port
        finally:
            process.kill()
