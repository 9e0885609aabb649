"""`turnpost --help`, beside a Python that only imports click."""

import subprocess
import sys
from collections.abc import Iterator

from benchmarks.bench import TURNPOST, Bench
from benchmarks.figures import Figure, Stopwatch, check, interleave


def starting(bench: Bench) -> Iterator[Figure]:
    ours, theirs = Stopwatch(), Stopwatch()
    interleave(
        range(bench.scaled(40)),
        lambda _: check(b"rollback" in ours.time(subprocess.check_output, [TURNPOST, "--help"]), "help is printed"),
        lambda _: theirs.time(subprocess.check_output, [sys.executable, "-c", "import click"]),
    )
    yield Figure("turnpost --help", ours.seconds / theirs.seconds, f"{ours}; importing click {theirs}", at_most=2)
