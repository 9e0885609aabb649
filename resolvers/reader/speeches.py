"""Decides whose words stand between quotation marks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from resolvers.reader.tokens import Token, names_units, wording_of
from resolvers.reader.vocabulary import Role

_OF_ORDERS = frozenset({"proclamation", "instructions", "edict", "writ", "following", "follows"})
_OF_NEWS = frozenset({"press", "post", "publish", "print", "circulate", "broadcast"})


def without_speech_marks(tokens: Sequence[Token], player: str) -> Iterator[Token]:
    """A ruler's own speech reads as if typed directly. Anyone else's is marked as overheard."""
    marks = [at for at, token in enumerate(tokens) if token.role is Role.QUOTE]
    parts = [list(tokens[start + 1 : end]) for start, end in pairwise([-1, *marks, len(tokens)])]
    overheard = False
    for at in range(1, len(parts) - 1, 2):
        stops = [index for index, token in enumerate(parts[at - 1]) if token.role is Role.STOP]
        lead = parts[at - 1][stops[-1] + 1 if stops else 0 :]
        tail = parts[at + 1][: next((i for i, t in enumerate(parts[at + 1]) if t.role is Role.STOP), None)]
        if _names_the_speaker(tail, parts[at]):
            overheard = not _names_self(tail[:6], player)
            if len(tail) <= 8 and not names_units(tail):
                del parts[at + 1][: len(tail)]
        elif _tells_of_speech(lead) or _leads_from_a_player(lead):
            overheard = not _names_self(lead, player) or _is_for_other_ears(lead, player)
            parts[at - 1] += [token.meaning(Role.STOP) for token in lead[-1:]]
        elif _introduces_a_text(lead):
            overheard = _is_news(lead) or not any(token.role in (Role.RULER, Role.WE) for token in lead)
        elif at > 1 and _is_resumed(*parts[at - 2 : at + 1]):
            overheard = parts[at - 2][0].overheard
        elif stops and len(parts[at - 1]) > 1 and not _is_a_proclamation(parts[at]):
            overheard = _is_about_another(parts[at - 1][stops[-2] + 1 if len(stops) > 1 else 0 :], player)
        is_another = overheard or _addresses(parts[at], player)
        for token in parts[at]:
            token.overheard = is_another
    for part in parts:
        yield from part


def _names_the_speaker(tail: Sequence[Token], speech: Sequence[Token]) -> bool:
    """As "said the clerk" does. After a full stop it is a sentence of its own, as "The king frowned" is anyway."""
    ending = speech[-1].text if speech else ""
    if not tail or ending == ".":
        return False
    if ending in ("!", "?") and tail[0].text.partition(" ")[0] == "The":
        return _tells_of_speech(tail[:4])
    is_the_ruler = len(tail) > 1 and tail[0].role is Role.RULER and tail[1].narrates
    return _tells_of_speech(tail[:4]) or tail[0].narrates or is_the_ruler


def _introduces_a_text(lead: Sequence[Token]) -> bool:
    """As "The seer spake:", "A scroll was found:" and "Press (anon):" do, and "Orders:" does not."""
    roles = [token.role for token in lead]
    is_a_tale = roles[:2] == [Role.THE, Role.UNKNOWN] or roles[:3] == [Role.A, Role.UNKNOWN, Role.IS]
    is_a_tale |= roles[:4] == [Role.A, Role.UNKNOWN, Role.UNKNOWN, Role.IS]
    is_a_tale &= not _OF_ORDERS & wording_of(lead)
    return roles[-1:] == [Role.COLON] and (is_a_tale or _is_news(lead))


def _is_news(lead: Sequence[Token]) -> bool:
    """As "Press:" and "please post this:" are, and "sorry for the late post:" is not."""
    verb = next((token for token in lead if token.role not in (Role.PLEASE, Role.CAN, Role.FILLER)), lead[0])
    return verb.text.casefold() in _OF_NEWS and "orders" not in wording_of(lead)


def _is_a_proclamation(speech: Sequence[Token]) -> bool:
    """Whoever reads it out, it is the ruler's word."""
    return bool(speech) and speech[0].role is Role.PLEASE and "known" in speech[0].text.casefold()


def _leads_from_a_player(lead: Sequence[Token]) -> bool:
    """As "Lot:", "here is what I sent Lot:" and "I met Lot and he's all" do."""
    roles = [token.role for token in lead]
    is_he = Role.PLAYER in roles and Role.HE in roles[-3:]
    return Role.PLAYER in roles[:2] or roles[-2:] == [Role.PLAYER, Role.COLON] or is_he


def _is_resumed(earlier: Sequence[Token], between: Sequence[Token], speech: Sequence[Token]) -> bool:
    """Whether the same speaker goes on: with "And", or after breaking off for one sentence of the tale."""
    if not earlier:
        return False
    stops = [at for at, token in enumerate(between) if token.role is Role.STOP]
    is_broken_off = earlier[-1].role is Role.COMMA and len(between) > 1 and stops == [len(between) - 1]
    return is_broken_off or (len(between) < 2 and bool(speech) and speech[0].role is Role.AND)


def _is_for_other_ears(lead: Sequence[Token], player: str) -> bool:
    """As a speech is after "I told Lot", "last turn I wrote" or "if I said"."""
    is_told = any(token.role is Role.PLAYER and token.value != player for token in lead)
    return is_told or any(token.role in (Role.IF, Role.EARLIER, Role.LATER, Role.WILL) for token in lead)


def _is_about_another(sentence: Sequence[Token], player: str) -> bool:
    """A speech with no "said" is made by whoever was just seen: "The cook looked up.\""""
    subject = [token.role for token in sentence[:3]]
    is_named = subject[:1] == [Role.THE] and any(token.narrates for token in sentence[2:4])
    return is_named and not _names_self(sentence, player) and not any(t.role is Role.RULER for t in sentence)


def _tells_of_speech(tokens: Sequence[Token]) -> bool:
    return any(token.role in (Role.SAYS, Role.HEARSAY) for token in tokens)


def _addresses(speech: Sequence[Token], player: str) -> bool:
    """Whether a speech is made to the player, by name or as "sire", and so not by them."""
    if any(token.role in (Role.WE, Role.TEXT) for token in speech[:2]):
        return False
    return any(
        (name.role is Role.RULER or (name.role is Role.PLAYER and name.value == player))
        and Role.COMMA in (before.role, after.role)
        for before, name, after in zip([*speech[:1], *speech], speech, [*speech[1:], *speech[-1:]], strict=False)
    )


def _names_self(tokens: Sequence[Token], player: str) -> bool:
    speaker = next((t for t in tokens if t.role in (Role.PLAYER, Role.RULER, Role.WE, Role.HE, Role.TO)), None)
    if speaker and speaker.role is Role.WE and [token.role for token in tokens[-2:]] == [Role.HE, Role.SAYS]:
        return False  # "I asked a friend and she said"
    if speaker is None or speaker.text.casefold() == "the queen":  # she is more often the ruler's wife
        return False
    return speaker.role is not Role.TO and speaker.value in (player, "")
