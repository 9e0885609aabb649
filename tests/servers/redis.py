"""One Redis server for the session, emptied for each test."""

from contextlib import contextmanager

import pytest
from redis import Redis

from tests.servers.ports import LOOPBACK, free_port
from tests.servers.process import serving
from tests.servers.programs import REDIS


@contextmanager
def running_redis(folder):
    port = free_port()
    serve = [REDIS.find_or_skip(), "--bind", LOOPBACK, "--port", str(port), "--save", ""]
    with serving(serve, folder=folder, ready="Ready to accept connections"):
        yield f"redis://{LOOPBACK}:{port}/0"


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with running_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
def redis_url(redis_server):
    with Redis.from_url(redis_server) as client:
        client.flushall()
    return redis_server
