"""`intrigue` as a host runs it: real processes, spoken to over HTTP."""

import http.client
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.support.services import eventually, free_port

INTRIGUE = str(Path(sys.executable).with_name("intrigue"))
CUT = (OSError, http.client.HTTPException)


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("INTRIGUE_")}
    return inherited | {"INTRIGUE_RATE_LIMIT": "0", "COLUMNS": "200", "PYTHONUNBUFFERED": "1"} | settings


def intrigue(*arguments, typed="", **settings):
    command = [INTRIGUE, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(**settings), input=typed, capture_output=True, text=True, timeout=600
    )


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def code(self):
        """The code of a refusal."""
        assert self.headers["Content-Type"] == "application/problem+json", f"{self.status} {self.body[:500]}"
        return self.json["code"]

    def expect(self, status):
        assert self.status == status, f"{self.status} {self.body[:500]}"
        return self.json if self.body and "json" in self.headers.get("Content-Type", "") else self.body


class Host:
    """One `intrigue serve`, with its output kept in `folder`."""

    def __init__(self, folder, store, *, redis=None, workers=1, **settings):
        self.port = free_port()
        self.output = Path(folder) / f"serve-{self.port}.log"
        self.command = [INTRIGUE, "serve", f"--port={self.port}", f"--store={store}", f"--workers={workers}"]
        self.command += [f"--redis={redis}"] if redis else []
        # Killed workers cannot remove their counts.
        self.settings = ({"PROMETHEUS_MULTIPROC_DIR": str(folder)} if workers > 1 else {}) | settings
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self.output.open("ab") as output:
            self.process = psutil.Popen(
                self.command, env=environment(**self.settings), stdout=output, stderr=output
            )
        eventually(lambda: self.process.poll() is not None or self.healthy(), 120)
        assert self.process.poll() is None, self.output.read_text()[-3000:]

    def healthy(self):
        with suppress(*CUT):
            return self.call("GET", "/healthz").status == 200

    def workers(self):
        """The child processes that serve."""
        found = []
        for child in self.process.children():
            with suppress(psutil.Error):
                if "spawn_main" in " ".join(child.cmdline()):
                    found.append(child)
        return found

    def kill(self):
        """SIGKILL, for it and its workers."""
        if self.process is None or self.process.poll() is not None:
            return
        self.process.suspend()  # or it would replace them
        children = self.process.children(recursive=True)
        for process in [*children, self.process]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        eventually(lambda: not any(map(alive, children)))

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def call(self, method, path, body=None, token=None, headers=None, *, over=None):
        sent = {"Content-Type": "application/json"} | (headers or {})
        sent |= {"Authorization": f"Bearer {token}"} if token else {}
        connection = over or self.connect()
        try:
            is_raw = isinstance(body, bytes | Iterator | None)
            connection.request(method, path, body if is_raw else json.dumps(body), sent)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            if not over:
                connection.close()

    def open(self, name="Raid on the depot"):
        opened = self.call("POST", "/v1/sessions", {"ruleset": "destiny", "name": name}).expect(201)
        return Seat(self, opened["id"], opened["token"], opened["invites"])


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


class Seat(NamedTuple):
    host: Host
    session: str
    token: str
    invites: dict | None = None

    def on(self, host):
        return self._replace(host=host)

    def call(self, method, path="", body=None, headers=None, **options):
        return self.host.call(
            method, f"/v1/sessions/{self.session}{path}", body, self.token, headers, **options
        )

    def get(self, path=""):
        return self.call("GET", path).expect(200)

    def send(self, command, key=None, **options):
        return self.call("POST", "/commands", command, {"Idempotency-Key": key} if key else None, **options)

    def play(self, type, /, **fields):
        """Sends a command that must be accepted, and returns its first entry."""
        return self.send({"type": type, **fields}).expect(201)["entries"][0]

    def note(self, text="Hello", key=None, **options):
        return self.send({"type": "note", "text": text}, key, **options)

    def seat(self, name):
        return Seat(self.host, self.session, self.call("POST", "/seats", {"name": name}).expect(201)["token"])

    def export(self):
        answer = self.call("GET", "/export?format=jsonl")
        assert answer.status == 200, answer
        return answer.body

    @contextmanager
    def stream(self, after=None):
        """The entries as they come, until the server ends the stream."""
        headers = {"Authorization": f"Bearer {self.token}"}
        headers |= {} if after is None else {"Last-Event-ID": str(after)}
        with closing(self.host.connect()) as connection:
            connection.request("GET", f"/v1/sessions/{self.session}/stream", headers=headers)
            with connection.getresponse() as response:
                if response.status != 200:
                    raise ConnectionError(response.status)
                yield (
                    json.loads(line[5:]) for line in response if line[:5] == b"data:" and line[-1:] == b"\n"
                )
