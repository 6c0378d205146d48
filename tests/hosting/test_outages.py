import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.hosting import CUT, Host, alive
from tests.support.services import Cable, eventually


def metrics(host):
    text = host.call("GET", "/metrics").expect(200).decode()
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return {(each.name, *(value for _, value in sorted(each.labels.items()))): each.value for each in samples}


def all_unavailable(gm, count=40):
    """Were each to wait out its own timeout, the last would outlast the client's."""
    with ThreadPoolExecutor(count) as pool:
        for answer in pool.map(lambda number: gm.note(key=f"key-{number}"), range(count)):
            assert (answer.expect(503)["code"], answer.headers["Retry-After"]) == ("unavailable", "1")


def each_applies_once(gm, count=40):
    eventually(lambda: gm.note(key="key-0").status == 201)
    assert sorted(gm.note(key=f"key-{n}").expect(201)["seq"] for n in range(count)) == [*range(2, count + 2)]


def test_a_hung_or_stopped_postgres_is_unavailable_until_it_is_back(tmp_path, postgres):
    with Cable(postgres) as cable, Host(tmp_path, cable.reroute(postgres.new_database())) as host:
        for outage in (cable.hung, postgres.down):
            gm = host.open()
            with gm.stream() as entries:
                with outage():
                    all_unavailable(gm)
                    assert host.call("GET", "/healthz").status == gm.call("GET").status == 503
                each_applies_once(gm)
                assert [next(entries)["seq"] for _ in range(40)] == [*range(2, 42)]
        output = host.output.read_text()
    assert not any(word in output for word in ("s3cret", gm.token, "Traceback"))


def test_a_locked_sqlite_file_can_be_read_and_is_written_once_it_is_free(pairs):
    pair = pairs("sqlite")
    gm = pair.one.open()
    with closing(sqlite3.connect(pair.store)) as db:
        db.execute("BEGIN IMMEDIATE")
        all_unavailable(gm)
        assert gm.get()["seq"] == 1
    each_applies_once(gm)


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's limit on the size of files")
def test_a_disk_with_no_room_can_be_read_and_is_written_once_there_is_some(pairs):
    host = pairs("sqlite").one
    gm, limit = host.open(), host.process.rlimit(psutil.RLIMIT_FSIZE)
    host.process.rlimit(psutil.RLIMIT_FSIZE, (0, limit[1]))
    try:
        all_unavailable(gm)
        assert gm.get()["seq"] == 1
    finally:
        host.process.rlimit(psutil.RLIMIT_FSIZE, limit)
    each_applies_once(gm)


def test_a_viewer_who_stops_reading_is_cut_off_while_the_others_go_on(pairs):
    host = pairs("sqlite").other
    gm = host.open()

    def is_connected():
        return any(each.raddr == stalled.getsockname() for each in host.process.net_connections("tcp"))

    with socket.socket() as stalled, gm.stream() as entries:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.connect(("127.0.0.1", host.port))
        request = f"GET /v1/sessions/{gm.session}/stream HTTP/1.1\r\nAuthorization: Bearer {gm.token}\r\n\r\n"
        stalled.sendall(request.encode())
        assert b"200 OK" in stalled.recv(100)
        assert is_connected()
        for _ in range(120):  # More than the system's buffers hold.
            assert gm.note("🎲" * 5000).expect(201)["entries"] == [next(entries)]
        eventually(lambda: not is_connected(), 60)
        eventually(lambda: metrics(host)["intrigue_streams",] == 1)
        assert gm.note().expect(201)["entries"] == [next(entries)]
    assert "ERROR" not in host.output.read_text()


@pytest.fixture(scope="module")
def family(tmp_path_factory, postgres):
    with Host(tmp_path_factory.mktemp("family"), postgres.new_database(), workers=2) as host:
        yield host


def wait_for_workers(host, count):
    def answers():
        with suppress(*CUT):
            return metrics(host)["intrigue_workers",] == count

    eventually(answers, 120)


def test_metrics_add_up_all_workers_and_name_nobody(family):
    wait_for_workers(family, 2)
    gm, (first, second) = family.open(), family.workers()
    for resting in (first, second):  # So that each takes its share.
        resting.suspend()
        gm.note().expect(201)
        gm.send({"type": "redo"}).expect(409)
        family.call("GET", f"/{gm.token}").expect(404)
        eventually(lambda: metrics(family)["intrigue_command_seconds_count",] % 2 == 0)
        resting.resume()
    counted = metrics(family)
    assert counted["intrigue_requests_total", "ok", "send_command"] == 2
    assert counted["intrigue_requests_total", "nothing_to_redo", "send_command"] == 2
    assert counted["intrigue_command_seconds_count",] == 4
    assert not any(secret in str(counted) for secret in (gm.session, gm.token))


def test_workers_killed_while_postgres_is_down_are_replaced(family, postgres):
    wait_for_workers(family, 2)
    gm = family.open()
    with postgres.down():
        killed = family.workers()
        for worker in killed:
            worker.kill()
        eventually(lambda: not any(each.is_running() for each in killed), 120)
        wait_for_workers(family, 2)
        gm.note().expect(503)
    eventually(lambda: gm.note().status == 201)


def test_workers_end_with_a_parent_that_is_killed(family):
    wait_for_workers(family, 2)
    children = family.process.children()
    try:
        with family.open().stream() as entries:
            family.process.kill()
            assert list(entries) == []
        eventually(lambda: not any(map(alive, children)))
    finally:
        for child in filter(alive, children):
            child.kill()
    socket.create_server(("127.0.0.1", family.port)).close()
    assert "Traceback" not in family.output.read_text()
    assert list(family.output.parent.glob("intrigue-*")) == []
