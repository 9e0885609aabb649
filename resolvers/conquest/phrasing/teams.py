"""Who is the partner in a joint attack, and who is to own what it takes (C14)."""

from resolvers.conquest.phrasing.saying import Saying
from resolvers.conquest.wordings import ALLY, KEEP
from resolvers.reader.clauses import Clause
from resolvers.reader.phrasing import Unclear
from resolvers.reader.vocabulary import REINFORCE, Role
from resolvers.reports.topics import mentions

_SIGNS_OF_A_TEAM = ({"together"}, {"we", "both"}, {"with", "my", "ally"})
HALF_A_TEAM = Unclear(
    "A joint attack has to name your partner, and which of you is to own the territory.",
    "Write “move from A4 to A3 with NAME for NAME”.",
)
HALF_OF_THE_LAST = Unclear(HALF_A_TEAM.why, HALF_A_TEAM.fix, amends=True)  # so that nobody attacks alone by mistake


def names_another(saying: Saying) -> bool:
    """Whether someone else is to own what is taken."""
    return bool(saying.players_in(saying.clause.text) - {saying.player}) or _points(saying)


def team(saying: Saying, known_partner: str = "") -> tuple[str, str] | None:
    """The partner and the keeper. None for an attack alone."""
    partner = partner_in(saying) or (known_partner if KEEP in saying.clause.acts else "")
    keepers = _keepers(saying, partner)
    if not (partner or _is_joint(saying) or names_another(saying)):
        return None
    if not partner or len(keepers) != 1:
        raise HALF_A_TEAM
    return partner, min(keepers)


def partner_in(saying: Saying) -> str:
    clause, other = saying.clause, saying.clause.player
    if other is None:
        return saying.context.focus.player if "we" in clause.wording and _is_joint(saying) else ""
    is_fellow_subject = not other.led_by and bool(clause.verbs) and other.end <= clause.verbs[0].start
    if _is_a_circumstance(clause):
        return ""
    is_joined = Role.POSSESSIVE in clause.marks and clause.wording & {"join", "joining"}  # "I join Ann's attack"
    is_named = other.led_by is Role.WITH or is_joined or clause.acts & {ALLY, REINFORCE}
    return (other.head.value or saying.context.focus.player) if is_named or is_fellow_subject else ""


def _is_joint(saying: Saying) -> bool:
    clause = saying.clause
    names_a_stranger = any(
        p.led_by is Role.WITH and p.head.role is Role.UNKNOWN and p.head.text.istitle() for p in clause.phrases
    )
    speaks_of_two = any(map(clause.wording.issuperset, _SIGNS_OF_A_TEAM))
    return ALLY in saying.acts or speaks_of_two or (names_a_stranger and bool(clause.text))


def _is_a_circumstance(clause: Clause) -> bool:
    """As the player is in "with Ann busy elsewhere, I attack"."""
    return clause.phrases[0] is clause.player and any(word.head.role is Role.UNKNOWN for word in clause.phrases[1:2])


def _keepers(saying: Saying, partner: str) -> set[str]:
    return saying.players_in(saying.clause.text) | ({partner} if partner and _points(saying) else set())


def _points(saying: Saying) -> bool:
    return mentions(saying.clause.text, "he", "she", "him", "her", "his", "hers", "they", "them", "theirs")
