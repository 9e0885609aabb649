"""python -m tests.fuzz"""

import re
import subprocess
import sys
import traceback
from importlib import import_module
from pathlib import Path

import click

from tests.fuzz import TARGETS

KEPT = Path(".fuzz")
MOST_SECONDS_AN_INPUT = 20  # It runs several times slower than usual while atheris watches.
MOST_MEGABYTES = 1024
LONGEST_INPUT = 8192


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(TARGETS))
@click.option("--seconds", type=click.IntRange(1), default=180, show_default=True, help="For each target.")
def main(names, seconds):
    """Fuzz some targets, or all. Each goes on from what it has kept in .fuzz. The status is 1 if any finds a fault."""
    sys.exit(any([_fuzz(name, seconds) for name in names or TARGETS]))  # noqa: C419 (All of them are to run.)


def _fuzz(name, seconds):
    """Whether it failed."""
    folder = KEPT / name
    for part in ("corpus", "findings"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for finding in (folder / "findings").iterdir():  # If it is not mended, it will be found again at once.
        finding.replace(folder / "corpus" / finding.name)
    caps = {
        "max_total_time": seconds,
        "timeout": MOST_SECONDS_AN_INPUT,
        "rss_limit_mb": MOST_MEGABYTES,
        "max_len": LONGEST_INPUT,
        "print_final_stats": 1,
    }
    command = [sys.executable, "-m", "tests.fuzz.engine", name, folder, *(f"-{cap}={n}" for cap, n in caps.items())]
    with (folder / "log").open("wb") as log:
        status = subprocess.run(command, stdout=log, stderr=log).returncode
    figures = dict(re.findall(r"stat::(\w+): +(\d+)", (folder / "log").read_text(errors="replace")))
    findings = sorted((folder / "findings").iterdir())
    click.echo(
        f"{name}: {int(figures.get('number_of_executed_units', 0)):,} inputs, "
        f"at most {figures.get('peak_rss_mb', '?')} MB, {len(findings)} findings"
    )
    if status:
        click.echo(f"It crashed or met a cap: see {folder / 'log'}")
    for finding in findings:
        click.echo(f"\n{finding}")
        if not status:
            click.echo(_failure_of(name, finding.read_bytes()))
    return bool(status or findings)


def _failure_of(name, data):
    try:
        import_module(f"tests.fuzz.{name}").check(data)
    except Exception as error:
        return "".join(traceback.format_exception(error, limit=-3))
    return "It does not fail alone."


main()
