"""python -m tests.faults"""

import secrets
import shutil
import sys
import tempfile
from pathlib import Path

import click

from tests.faults.run import fault_run
from tests.servers.programs import POSTGRES, REDIS

MOST_BREACHES_SHOWN = 10


@click.command()
@click.option("--seed", type=int, default=lambda: secrets.randbelow(1_000_000), help="By default, a new one.")
@click.option("--games", type=click.IntRange(1), default=10, show_default=True)
@click.option("--faults", type=click.IntRange(0), default=200, show_default=True)
@click.option("--brisk", is_flag=True, help="Sweep often and cut leases short, as the test suite does.")
def main(seed, games, faults, brisk):
    """Play games on real servers while their parts die. The status is 1 if a promise is broken."""
    for program in (POSTGRES, REDIS):
        if not program.find():
            raise click.ClickException(program.advice)
    folder = Path(tempfile.mkdtemp(prefix="turnpost-faults-"))
    click.echo(f"Seed {seed}: {faults} faults among {games} games. The logs are in {folder}")
    outcome = fault_run(folder, seed, games=games, faults=faults, brisk=brisk, announce=click.echo)

    click.echo()
    for what, count in (*sorted(outcome.struck.items()), *outcome.figures.items()):
        click.echo(f"{count:6}  {what}")
    if outcome.recovery_seconds is not None:
        click.echo(f"{outcome.recovery_seconds:6.1f}  seconds from the last fault until all had gone on")
    click.echo()
    for promise, breaches in outcome.breaches.items():
        click.echo(f"BROKEN  {promise}, {len(breaches)} times" if breaches else f"  kept  {promise}")
        for breach in breaches[:MOST_BREACHES_SHOWN]:
            click.echo(f"          {breach}")
    if any(outcome.breaches.values()):
        sys.exit(f"\nSeed {seed} failed. The logs are in {folder}")
    shutil.rmtree(folder)


main()
