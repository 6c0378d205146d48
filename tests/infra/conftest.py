from contextlib import closing

import pytest

from infra.store import open_store


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """Where a store can be made, on each database."""
    if request.param == "sqlite":
        return str(tmp_path / "intrigue.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(location):
    with closing(open_store(location)) as opened:
        yield opened
