"""Committed dice. A roll depends on the secret and its label alone, so no roll can disturb another."""

import hashlib
import hmac
import math
from collections.abc import Iterable
from fractions import Fraction

from events.base import EVERYONE, Audience, Fact
from events.outcomes import DiceRolled

STAND_IN = "stand-in"  # the secret of dice that decide nothing


def commitment_to(secret: str) -> str:
    """The hash that is posted before any order is written. It is of the secret's text, as a post prints it."""
    return hashlib.sha256(secret.encode()).hexdigest()


def roll_of(secret: str, label: str, sides: int) -> int:
    """From 1 to `sides`. With 256 bits to draw on, the remainder's bias is far too small to see."""
    return 1 + int.from_bytes(hmac.digest(secret.encode(), label.encode(), "sha256")) % sides


class Dice:
    """One turn's dice. Every roll is noted, so that it goes on the record."""

    def __init__(self, secret: str, hidden_secret: str) -> None:
        self._secrets = {False: secret, True: hidden_secret}
        self._labels: set[str] = set()
        self.unrecorded: list[Fact] = []

    def roll(self, label: str, sides: int, rule: str, *, seen_by: Audience = EVERYONE, hidden: bool = False) -> int:
        """`hidden` is for a roll whose value, which anyone could work out from the post, would betray something."""
        value = roll_of(self._secrets[hidden], label, sides)
        if label not in self._labels:
            self._labels.add(label)
            self.unrecorded.append(Fact(DiceRolled(label, sides, value, hidden), seen_by, rule))
        return value

    def chance(
        self, label: str, odds: Fraction, rule: str, *, seen_by: Audience = EVERYONE, hidden: bool = False
    ) -> bool:
        """Whether something happens: it does on a low roll, such as 1 to 50 of 100. What is certain is not rolled."""
        if odds in (0, 1):
            return odds == 1
        sides = math.lcm(100, odds.denominator)
        return self.roll(label, sides, rule, seen_by=seen_by, hidden=hidden) <= odds * sides

    def choose(
        self, label: str, names: Iterable[str], rule: str, *, seen_by: Audience = EVERYONE, hidden: bool = False
    ) -> str:
        """One of the names, counted in alphabetical order. A lone name is not rolled for."""
        options = sorted(names)
        if len(options) == 1:
            return options[0]
        return options[self.roll(label, len(options), rule, seen_by=seen_by, hidden=hidden) - 1]

    def take_rolls(self) -> list[Fact]:
        """The rolls made since this was last called."""
        rolls, self.unrecorded = self.unrecorded, []
        return rolls
