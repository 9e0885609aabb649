"""Runs the trials, prints their figures, and fails if a target is missed."""

import signal
import sys
from pkgutil import resolve_name

import click

from benchmarks.bench import Bench
from benchmarks.figures import Figure

# Each is loaded only if it is run, so that those without a peer can do without the peers' libraries.
TRIALS = {
    "help": "benchmarks.startup:starting",
    "adjudicate": "benchmarks.adjudication:adjudicating",
    "picture": "benchmarks.turns:drawing",
    "turn": "benchmarks.turns:whole_turn",
    "append": "benchmarks.record:appending",
    "replay": "benchmarks.record:replaying",
    "age": "benchmarks.turns:ageing",
    "crowd": "benchmarks.crowd:crowding",
}


@click.command()
@click.argument("trials", nargs=-1, type=click.Choice(list(TRIALS)))
@click.option("--share", type=click.FloatRange(0, 1), default=1, help="Cut each trial down, to see that it runs.")
def main(trials: tuple[str, ...], share: float) -> None:
    """Run these trials, or all."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped.
    missed = False
    with Bench(share) as bench:
        for name in trials or TRIALS:
            for figure in resolve_name(TRIALS[name])(bench):
                click.echo(line_for(figure))
                missed |= figure.missed
    sys.exit(missed)


def line_for(figure: Figure) -> str:
    verdict = "MISSED" if figure.missed else "met" if figure.target else ""
    value = f"{figure.value:.3g}{figure.unit}"
    return f"{figure.work:<34}{value:>9}  {figure.target:<16}{verdict:<8}{figure.workings}"


if __name__ == "__main__":
    main()
