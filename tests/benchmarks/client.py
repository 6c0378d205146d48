"""A light client: ready-made bytes on raw sockets. Unlike wrk, it can give each connection its own table."""

import json
import selectors
import socket
import time


def request(method, path, token, body=None):
    data = b"" if body is None else json.dumps(body).encode()
    head = f"{method} {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n"
    return f"{head}Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data


class Line:
    """One kept-alive connection. Any answer but a success stops the benchmark."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.send, self._parts, self._missing = self.socket.sendall, [], None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def receive(self):
        """Reads once, and returns the answer if that made it whole."""
        data = self.socket.recv(1 << 18)
        assert data, "the server hung up"
        if self._missing is None:
            assert data[9:10] == b"2", data[:800]
            start = data.index(b"content-length: ") + 16
            self._missing = data.index(b"\r\n\r\n") + 4 + int(data[start : data.index(b"\r", start)])
        self._parts.append(data)
        self._missing -= len(data)
        if self._missing:
            return None
        whole, self._parts, self._missing = b"".join(self._parts), [], None
        return whole

    def ask(self, data):
        self.send(data)
        while not (whole := self.receive()):
            pass
        return whole

    def json(self, data):
        return json.loads(self.ask(data).partition(b"\r\n\r\n")[2])

    def seconds(self, data):
        start = time.perf_counter()
        self.ask(data)
        return time.perf_counter() - start


def rate(port, scripts, seconds):
    """Answers a second, with one connection for each script: an endless iterator of requests."""
    with selectors.DefaultSelector() as waiting:
        for script in scripts:
            line = Line(port)
            waiting.register(line.socket, selectors.EVENT_READ, (line, script))
        start, answered = time.perf_counter(), 0
        for key in waiting.get_map().values():
            key.data[0].send(next(key.data[1]))
        while waiting.get_map():
            for key, _ in waiting.select():
                line, script = key.data
                if line.receive():
                    answered += 1
                    if time.perf_counter() - start < seconds:
                        line.send(next(script))
                    else:
                        waiting.unregister(line.socket)
                        line.socket.close()
        return answered / (time.perf_counter() - start)
