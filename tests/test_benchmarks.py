"""That the benchmarks still run, and can fail. No time is judged here."""

import pytest
from click.testing import CliRunner

from benchmarks import __main__ as benchmarks
from benchmarks.bench import Bench
from benchmarks.figures import Figure, WrongResult
from benchmarks.turns import ageing, whole_turn
from mailer.outgoing.delivery import PostOffice


@pytest.fixture
def bench(postgres_server):
    with Bench(share=0) as bench:
        bench.postgres = postgres_server
        yield bench


def test_an_old_game_and_a_young_one_are_played_alike_with_all_their_letters(bench):
    [figure] = ageing(bench)

    assert figure.value > 0


def test_a_turn_that_skips_its_work_gets_no_figure(bench, monkeypatch):
    monkeypatch.setattr(PostOffice, "deliver", lambda *_: None)

    with pytest.raises(WrongResult, match="each king has a report"):
        list(whole_turn(bench))


@pytest.mark.parametrize(
    ("target", "status"), [({"at_least": 2}, 0), ({"at_least": 2.1}, 1), ({"at_most": 2}, 0), ({"at_most": 1.9}, 1)]
)
def test_a_missed_target_fails_the_run(monkeypatch, target, status):
    monkeypatch.setattr(benchmarks, "resolve_name", lambda _: lambda bench: [Figure("work", 2, "", **target)])
    monkeypatch.setattr(benchmarks.signal, "signal", lambda *_: None)

    result = CliRunner().invoke(benchmarks.main, ["help"])

    assert (result.exit_code, "MISSED" in result.output) == (status, bool(status))
