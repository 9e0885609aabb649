"""Runs one target under atheris. libFuzzer never hands the process back, so each target gets one of its own."""

import sys
import traceback
from importlib import import_module
from pathlib import Path

import atheris

WATCHED = ["events", "resolvers", "projections", "referee", "mailer", "cli", "email"]


def fuzz(name, folder, options):
    """Keeps the first input for each place that fails, and goes on, so that one finding does not hide the next."""

    def check(data):
        try:
            target.check(data)
        except Exception as error:
            if not (kept := folder / "findings" / _place_of(error)).exists():
                kept.write_bytes(data)

    with atheris.instrument_imports(include=WATCHED):
        target = import_module(f"tests.fuzz.{name}")
        for number, sample in enumerate(target.samples()):
            (folder / "corpus" / f"sample-{number}").write_bytes(sample)
        from resolvers.registry import rulebook_names, rulebook_type

        for rules in rulebook_names():
            rulebook_type(rules)
    words = ("".join(f"\\x{byte:02x}" for byte in word) for word in target.WORDS)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in words))
    places = [f"-dict={folder / 'words'}", f"-artifact_prefix={folder / 'findings'}/", str(folder / "corpus")]
    atheris.Setup([name, *options, *places], check)
    atheris.Fuzz()


def _place_of(error):
    frames = traceback.extract_tb(error.__traceback__)
    last = [
        frame for frame in frames if "site-packages" not in frame.filename and sys.base_prefix not in frame.filename
    ]
    return f"{type(error).__name__}-{Path(last[-1].filename).stem}-{last[-1].lineno}"


if __name__ == "__main__":
    fuzz(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
