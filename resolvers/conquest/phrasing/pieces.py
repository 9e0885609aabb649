"""An action that is given in pieces: "Ann and I attack Korea. I start in Japan. She keeps it."

A letter has only one action, so a clause takes up what the one before it said, if that gave none.
"""

from resolvers.conquest.phrasing.saying import Saying
from resolvers.conquest.wordings import ALLY, KEEP, START
from resolvers.reader.clauses import Clause
from resolvers.reader.vocabulary import MOVE, REINFORCE, Role


def take_up_opening(saying: Saying) -> None:
    clause, opening = saying.clause, saying.opening.clause
    if opening.player and not clause.player and _names_the_partner(saying):
        clause.player = opening.player
        clause.verbs.append(opening.player.head.meaning(Role.VERB, ALLY))
    if START in clause.acts and not clause.origin:  # so that the move which it leads up to settles any query of it
        clause.origin = saying.start()
    says_whence = (clause.origin or START in clause.acts) and adds_to_a_move(clause)
    if len(opening.phrases) == len(opening.places) == 1 and says_whence and clause.is_last:
        clause.destination = opening.places[0]  # "Korea, from Japan"
    elif opening.destination and not opening.unknown and adds_to_a_move(clause):
        clause.destination, clause.via = opening.destination, clause.via or opening.via
        partner = opening.player if opening.player and opening.player.led_by is Role.WITH else None
        clause.player, clause.origin = partner or clause.player or opening.player, clause.source or opening.source
        clause.verbs += [verb for verb in opening.verbs if verb not in clause.verbs]
        clause.text, clause.wording = clause.text or opening.text, clause.wording | opening.wording
    elif not (opening.destination or clause.origin or clause.goods.place) and (start := saying.opening.start()):
        clause.origin = start if len(clause.places) + bool(clause.destination) == 1 else None


def adds_to_a_move(clause: Clause) -> bool:
    """Whether it only says where the army starts, or who is to keep what it takes."""
    sets_out = MOVE in clause.acts or (not clause.verbs and clause.first_word == "from")  # not "hello from Japan"
    says_whence = START in clause.acts or (clause.origin and sets_out and not (clause.places or clause.unknown))
    names_a_team = clause.player and clause.text and not (clause.source or clause.unknown)  # "With Ann, for me"
    return not clause.destination and bool(KEEP in clause.acts or says_whence or names_a_team)


def _names_the_partner(saying: Saying) -> bool:
    """As the first words do in "Ann and I are attacking", "Helping Ann: Japan to Korea" and "With Ann, we attack"."""
    clause, opening = saying.clause, saying.opening.clause
    if opening.player is None or opening.unknown or opening.destination:
        return False
    if opening.acts & {ALLY, REINFORCE} and MOVE not in opening.acts:
        return saying.context.focus.near or KEEP in clause.acts
    is_joined = clause.joints == {Role.AND} or (opening.player.led_by is Role.WITH and "we" in clause.wording)
    return len(opening.phrases) == 1 and is_joined and any(map(clause.leads_with, (Role.WE, Role.RULER)))
