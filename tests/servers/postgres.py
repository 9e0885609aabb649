"""One PostgreSQL server for the session, and a new database on it for each test."""

import os
import pwd
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psycopg
import pytest

from tests.servers.ports import LOOPBACK, free_port
from tests.servers.process import serving
from tests.servers.programs import POSTGRES

ROLE = "turnpost"


def hand_over(folder):
    """PostgreSQL refuses to run as root, so root gives the folder to `nobody`. Returns subprocess's arguments."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


@contextmanager
def postgres_cluster(*options):
    """The server's URL, without a database, and a `with` block that serves it: each time, from the same data."""
    initdb = POSTGRES.find_or_skip().resolve()
    # pytest's own temporary folders are closed to other users.
    with tempfile.TemporaryDirectory(prefix="turnpost-postgres-") as name:
        folder = Path(name)
        account = hand_over(folder)
        create = [initdb, "-D", "data", "-U", ROLE, "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run(create, cwd=folder, check=True, stdout=subprocess.DEVNULL, **account)
        port = free_port()
        serve = [initdb.with_name("postgres"), "-D", "data", "-h", LOOPBACK, "-p", str(port)]
        serve += ["--unix_socket_directories=", *options]
        served = partial(serving, serve, folder=folder, ready="ready to accept connections", **account)
        yield f"postgresql://{ROLE}@{LOOPBACK}:{port}", served


@contextmanager
def running_postgres(*options):
    with postgres_cluster(*options) as (url, served), served():
        yield url


@contextmanager
def empty_database(server_url):
    database = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(f"{server_url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {database}")
        yield f"{server_url}/{database}"
        connection.execute(f"DROP DATABASE {database} WITH (FORCE)")


@pytest.fixture(scope="session")
def postgres_server():
    with running_postgres("--fsync=off") as url:
        yield url


@pytest.fixture
def postgres_url(postgres_server):
    with empty_database(postgres_server) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path_factory):
    """An empty database of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path_factory.mktemp('sqlite') / 'turnpost.db'}"
    return request.getfixturevalue("postgres_url")
