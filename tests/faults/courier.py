"""The players' mail server. It offers each letter to one `serve` or another, until one has accepted it."""

import smtplib
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from email.parser import BytesHeaderParser
from functools import cached_property

from tests.servers.ports import LOOPBACK

PATIENCE_SECONDS = 10


@dataclass(frozen=True)
class Posted:
    sender: str
    recipient: str
    raw: bytes

    @cached_property
    def message_id(self):
        return BytesHeaderParser().parsebytes(self.raw)["Message-ID"].strip("<>")

    def relayed_by(self, relay):
        """The same letter in other bytes, as when it comes by two roads."""
        return replace(self, raw=f"Received: from {relay}\r\n".encode() + self.raw)


class Courier:
    def __init__(self, ports, chance):
        self._ports, self._chance = ports, chance
        self.waiting = deque()
        self.accepted = []
        self.to_double = 0  # how many of the next letters are to be offered to every `serve` at once
        self.to_overtake = 0  # how many of the next batches are to go last letter first

    def post(self, letters):
        if self.to_overtake and len(letters) > 1:
            letters = letters[::-1]
            self.to_overtake -= 1
        self.waiting.extend(letters)

    def deliver(self):
        """Until the letters run out or one is not accepted. That one stays first, so no disorder comes by accident."""
        while self.waiting and self._hand_over(self.waiting[0]):
            self.accepted.append(self.waiting.popleft())

    def _hand_over(self, letter):
        if not self.to_double:
            return any(_offer(letter, port) for port in self._chance.sample(self._ports, len(self._ports)))
        copy = self._chance.choice((letter, letter.relayed_by("relay.test")))
        with ThreadPoolExecutor() as roads:
            answers = list(roads.map(_offer, (letter, copy), self._ports))
        if all(answers):
            self.to_double -= 1
        return any(answers)


def _offer(letter, port):
    """Whether it was accepted. A refusal for good is raised: the player's orders would have bounced."""
    session = smtplib.SMTP(local_hostname="players.test", timeout=PATIENCE_SECONDS)
    try:
        session.connect(LOOPBACK, port)
        session.sendmail(letter.sender, [letter.recipient], letter.raw)
    except smtplib.SMTPResponseException as refusal:
        if refusal.smtp_code >= 500:
            raise AssertionError(f"A letter was refused for good: {refusal}") from None
        return False
    except OSError:
        return False
    finally:
        session.close()
    return True
