"""A mistake gets one line on standard error, which names its cause and holds no password."""

import errno
import os
import traceback

import click

from events.wording import one_line

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def complain(message: str) -> None:
    click.echo(one_line(message), err=True)


def complain_of(error: Exception) -> None:
    if os.environ.get("TURNPOST_DEBUG"):
        traceback.print_exception(error)
    complain(_without_secrets(_explain(error)))


def _explain(error: Exception) -> str:
    from events.refusal import Refusal

    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, OSError) and error.errno in _NO_ROOM:
        return f"Cannot write {error.filename or 'the output'}: {error.strerror}. Make room, and try again."
    if isinstance(error, OSError) and error.filename:
        return f"Cannot use {error.filename}: {error.strerror}. Check the path and its permissions."
    if isinstance(error, UnicodeEncodeError):
        return "An argument is not valid text. Check that your terminal uses UTF-8."
    return f"Turnpost met a fault of its own ({error!r}). Set TURNPOST_DEBUG=1 to see where, and please report it."


def _without_secrets(message: str) -> str:
    from cli.config import load_config

    try:
        return load_config().without_secrets(message)
    except Exception:  # The message may be about that very fault.
        return message
