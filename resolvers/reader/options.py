"""A message that sets out options and picks one: "Plan A: … Plan B: … I'll go with B"."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role

_NOUNS = ("option", "plan")
_OPTION = re.compile(r"\b(?:option|plan) ([a-d1-4])(?::| is\b| was\b| [-–—])", re.IGNORECASE)
_CHOICE = re.compile(
    r"""(?:\b(?:go(?:ing)?\s(?:with|for)|choose|pick|take|use|it's|it\sis)\s(?:option\s|plan\s)?([a-d1-4])
    | \b(?:option|plan)\s([a-d1-4])\sit\sis) (?:,?\splease|,?\sthen)? (?:[.!]|\s*$)""",
    re.IGNORECASE | re.VERBOSE,
)
_DOUBT = re.compile(r"\b(?:not|never|if|unless|maybe|might|may|could|or|probably|next)\b|n't", re.IGNORECASE)


def choice_in(text: str) -> str:
    """The letter or number of the option that is picked, if exactly one is, and without hesitation."""
    offered, choices = {label.casefold() for label in _OPTION.findall(text)}, list(_CHOICE.finditer(text))
    if len(offered) < 2 or len(choices) != 1:
        return ""
    label = (choices[0][1] or choices[0][2]).casefold()
    lead = re.split(r"[.!\n]", text[: choices[0].start()])[-1]
    return label if label in offered and not _DOUBT.search(lead) else ""


def with_options_dated(tokens: Sequence[Token], choice: str) -> list[Token]:
    """The chosen option's label reads as "this turn", and each other's as "originally"."""
    dated: list[Token] = []
    for token in tokens:
        last = dated[-1].text.casefold() if dated else ""
        if last in _NOUNS and len(token.text) == 1 and token.text.isalnum():
            label = dated.pop().meaning(Role.NOW if token.text.casefold() == choice else Role.EARLIER)
            token = replace(label, text=f"{label.text} {token.text}", end=token.end)
        elif last.startswith(_NOUNS) and dated[-1].role is Role.NOW and token.role is Role.IS:
            token = token.meaning(Role.FILLER)
        dated.append(token)
    return dated
