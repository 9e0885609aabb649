"""What Turnpost adds to Dramatiq's handling of a message."""

import logging
import threading

import dramatiq
from dramatiq import MessageProxy

from events.refusal import Refusal

LONGEST_GIVING_WAY_SECONDS = 0.5  # at each turn or letter, in case the reply is itself held up

log = logging.getLogger(__name__)


class RightOfWay(dramatiq.Middleware):
    """A process's threads share one interpreter, so a reply is quick only if the others pause for it."""

    def __init__(self, reply_queue: str) -> None:
        self._reply_queue = reply_queue
        self._replies, self._done = set[str](), threading.Condition()

    def give(self) -> None:
        with self._done:
            self._done.wait_for(lambda: not self._replies, LONGEST_GIVING_WAY_SECONDS)

    def before_process_message(self, broker: object, message: MessageProxy) -> None:
        if message.queue_name == self._reply_queue:
            self._replies.add(message.message_id)
        else:
            self.give()

    def after_process_message(self, broker: object, message: MessageProxy, **_: object) -> None:
        with self._done:
            self._replies.discard(message.message_id)
            self._done.notify_all()


class Warnings(dramatiq.Middleware):
    """Dramatiq says only the type of an expected exception; a moderator needs its words."""

    def after_process_message(
        self, broker: object, message: object, *, result: object = None, exception: BaseException | None = None
    ) -> None:
        if isinstance(exception, Refusal):
            log.warning("%s", exception)


class Faults(dramatiq.Middleware):
    """Keeps the first, to be raised once all else is done."""

    def __init__(self) -> None:
        self._first: BaseException | None = None

    def after_process_message(
        self, broker: object, message: object, *, result: object = None, exception: BaseException | None = None
    ) -> None:
        self._first = self._first or exception

    def take(self) -> BaseException | None:
        first, self._first = self._first, None
        return first
