"""Keeps track of who and what is being spoken of, from one clause to the next."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.goods import Goods
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Focus
from resolvers.reader.reading import Situation
from resolvers.reader.vocabulary import BUY, MOVE, WANT, Role


class Referents(Struct):
    situation: Situation
    focus: Focus = field(default_factory=Focus)
    just_ordered: bool = False  # this sentence has given an order
    lately_ordered: bool = False  # this line has
    since_order: int = 0  # clauses that say more than "oops" or "actually"
    is_the_subject: bool = False  # the player has spoken of themself by name, and of no other player's deeds since
    was_he: bool = False  # and this line has gone on to call them "he"
    weighed: dict[str, Clause] = field(default_factory=dict)  # by kind: the halves of "I can't afford both A and B"
    recalled: Clause | None = None  # the words just before, if they tell what the player once said or meant to do
    rival_speaks: bool = False
    elsewhen: bool = False  # the talk has turned to another turn, and has not come back to this one

    def settle(self, clause: Clause) -> None:
        is_not_yet = clause.wording >= {"no", "yet"}  # "No fort yet." is about this turn
        self.elsewhen |= bool(clause.marks & {Role.EARLIER, Role.LATER, Role.OTHER_TURN}) and not is_not_yet
        is_present = clause.mood is Mood.ORDER and clause.has_objects
        self.elsewhen &= not (
            is_present or Role.NOW in clause.marks or (Role.BUT in clause.joints and Role.SO not in clause.joints)
        )
        self.since_order += not clause.marks & {Role.ACTUALLY, Role.INSTEAD} or len(clause.phrases) > 1
        self._settle_he(clause)
        self._settle_speaker(clause)
        self._settle_those(clause)
        subject = clause.phrases[0].head
        if subject.role is Role.PLAYER and subject.value != self.situation.player and not clause.player:
            self.focus = replace(self.focus, player=subject.value)  # "Lot knew where I was going."

    def note_if_recalled(self, clause: Clause) -> None:
        is_own = Role.WE in clause.marks or clause.first_word.startswith("i ")
        if clause.mood is Mood.TALK and is_own and clause.marks & {Role.SAYS, Role.EARLIER} and self.since_order:
            self.recalled = clause
        elif clause.mood is not Mood.TALK:
            self.recalled = None

    def follow_orders(self, gists: Sequence[Clause]) -> None:
        """Those of one clause."""
        self.focus = self.focus.moved_to(gists[-1], self.situation, act=min(gists[-1].acts, default=""))
        if len({(gist.new_name, *gist.armies_after()[-1:]) for gist in gists if gist.acts == gists[-1].acts}) > 1:
            self.focus = replace(self.focus, antecedent="")
        self.just_ordered = self.lately_ordered = True
        self.since_order, self.recalled = 0, None

    @property
    def follows_an_order(self) -> bool:
        """Whether the clause in hand comes straight after one, in the same line."""
        return self.lately_ordered and self.since_order <= 1

    def chosen(self, clause: Clause) -> Clause:
        """What "guards it is" settles on, or else the clause as it is."""
        if _settles_for_fewer(clause, idea := self.focus.remark):
            goods, guess = (
                replace(idea.goods, count=clause.goods.count),
                "took this to be the number that you settle for",
            )
            return replace(clause, goods=goods, at=idea.at, verbs=idea.verbs, marks=set(), guess=guess)
        is_a_choice = clause.mood is Mood.ORDER and len(clause.phrases) == 1 and clause.says_it_is
        if not is_a_choice or clause.goods.counted or (half := self.weighed.get(clause.goods.kind)) is None:
            return clause
        return replace(clause, goods=replace(half.goods), at=half.at, guess="took you to choose these")

    def follow_talk(self, clause: Clause) -> None:
        if clause.mood is Mood.DENIED and clause.at and "both" in clause.wording | self.focus.remark.wording:
            self.weighed[clause.goods.kind] = clause
        if clause.first_word == "not" and not (clause.has_goods or clause.verbs):  # "London, not Kent"
            return
        if clause.mood is Mood.DENIED and self.focus.near and not clause.verbs:  # "guards rather than ships: 5"
            return
        self.focus = self.focus.moved_to(clause, self.situation)
        if aim := _aim_of(clause):
            self.focus = replace(self.focus, aim=aim)

    def end_sentence(self) -> None:
        self.focus, self.just_ordered = replace(self.focus, near=False), False

    def end_passage(self) -> None:
        self.lately_ordered = self.elsewhen = self.was_he = False

    def end_paragraph(self) -> None:
        self.focus, self.recalled = replace(self.focus, aim=""), None

    def _settle_he(self, clause: Clause) -> None:
        """With no other player named, "he" is the player's own character, or the one unit just spoken of."""
        opening = next((p.head for p in clause.phrases if p.head.role in (Role.HE, Role.PLAYER)), None)
        if opening and opening.role is Role.PLAYER:
            self.is_the_subject = opening.value == self.situation.player or (self.is_the_subject and not clause.theirs)
        elif self.is_the_subject and (Role.PLAYER in clause.marks or self.was_he) and Role.ME not in clause.marks:
            clause.theirs = False  # "Mark backs Lot, and he declares war on Uther"
            self.was_he |= clause.first_word in ("he", "she") and clause.mood is Mood.ORDER
        if self.focus.player or Role.PLAYER in clause.marks or (clause.mood is not Mood.ORDER and not clause.theirs):
            return
        clause.goods.foreign &= clause.first_word not in ("his", "her")
        clause.theirs &= clause.goods.foreign
        if Role.HE in clause.marks and clause.destination and self.focus.kind and not clause.has_goods:
            clause.goods, clause.player = Goods(count=1, pronoun=True, definite=True), None

    def _settle_those(self, clause: Clause) -> None:
        """After a purchase, "send those 2 guards to Essex" sends the new ones."""
        focus = self.focus
        are_bought = focus.act == BUY and focus.place and focus.kind == clause.goods.kind and not clause.source
        are_pointed_at = clause.wording & {"those", "these"} and not clause.wording & {"my", "our"}
        if are_bought and are_pointed_at and clause.destination and clause.goods.definite:
            clause.origin = clause.destination.meaning(Role.PLACE, focus.place)

    def _settle_speaker(self, clause: Clause) -> None:
        """A courtier in the player's story may speak for the player. Another player never does."""
        if clause.mood is not Mood.OVERHEARD:
            self.rival_speaks = clause.theirs and clause.marks >= {Role.PLAYER, Role.SAYS}
        elif self.rival_speaks:
            clause.mood = Mood.TALK


def _settles_for_fewer(clause: Clause, idea: Clause) -> bool:
    """As in "I was going to buy six guards in Kent, but three will do"."""
    is_enough = clause.mood is Mood.ORDER and len(clause.phrases) == 2 and clause.wording >= {"will", "do"}
    was_to_buy = idea.mood is Mood.TALK and BUY in idea.acts and bool(idea.goods.kind) and not idea.theirs
    return (
        is_enough and was_to_buy and not clause.goods.kind and 0 < (clause.goods.count or 0) < (idea.goods.count or 0)
    )


def _aim_of(clause: Clause) -> str:
    """The place in "Objective: seize Kent", to which the units that are named next may be meant to go."""
    attacks = any(verb.sense.aimed and verb.value == MOVE for verb in clause.verbs)
    attacks |= clause.acts == {WANT} and Role.WE in clause.marks and not clause.unknown
    attacks |= clause.implied == {MOVE} and Role.COLON in clause.joints and len(clause.phrases) == 1
    attacks |= any(p.slot is Slot.DESTINATION and p.led_by is Role.ON for p in clause.phrases)  # "a pincer on Kent"
    meant = clause.mood in (Mood.ORDER, Mood.STATEMENT) and not clause.theirs and not clause.goods.kind
    if (
        clause.destination
        and clause.has_goods
        and not clause.source
        and clause.mood is Mood.ORDER
        and not clause.theirs
    ):
        return clause.destination.value  # "5 guards to Kent: 2 from Essex and 3 from Sussex"
    target = clause.destination or (clause.places[0] if len(clause.places) == 1 else None)
    return target.value if attacks and meant and target else ""
