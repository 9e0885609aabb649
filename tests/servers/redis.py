"""One Redis server for the session, emptied for each test."""

from contextlib import contextmanager
from functools import partial

import pytest
from redis import Redis

from tests.servers.ports import LOOPBACK, free_port
from tests.servers.process import serving
from tests.servers.programs import REDIS


def redis_instance(folder):
    """The server's URL, and a `with` block that serves it: each time, empty."""
    port = free_port()
    serve = [REDIS.find_or_skip(), "--bind", LOOPBACK, "--port", str(port), "--save", ""]
    return f"redis://{LOOPBACK}:{port}/0", partial(serving, serve, folder=folder, ready="Ready to accept connections")


@contextmanager
def running_redis(folder):
    url, served = redis_instance(folder)
    with served():
        yield url


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with running_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
def redis_url(redis_server):
    with Redis.from_url(redis_server) as client:
        client.flushall()
    return redis_server
