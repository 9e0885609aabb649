"""Orders given as a chronicle: "In that year the king built a fort in Kent, and sent two guards to Essex"."""

from itertools import dropwhile

from msgspec import Struct, field

from resolvers.orders import Order
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.sheet import Entry, Sheet
from resolvers.reader.vocabulary import Role, Tense

GUESS = "took your story for this turn's orders"


class Tales(Struct):
    """A tale stands for orders only if the message has none elsewhere, and they are not last turn's."""

    sheet: Sheet
    told: list[Entry] = field(default_factory=list)
    around: set[Entry] = field(default_factory=set)  # all the orders of the paragraphs that hold a tale
    preamble: list[Entry] = field(default_factory=list)  # told before a label such as "Orders:"
    paragraph: int = 0  # where this one's orders start
    telling: bool = False

    def tells(self, clause: Clause) -> bool:
        """Whether the player's own character is said to have done it."""
        words = [phrase.head for phrase in clause.phrases]
        subject = _is_of_the_ruler(clause) or any(word.text.casefold() in ("he", "she") for word in words)
        subject |= words[0].text.casefold() in ("i have", "i've", "we have", "we've") and not clause.unknown
        is_done = clause.firm_acts or [verb.text.casefold() for verb in clause.verbs] == ["ordered"]
        is_past = bool(is_done) and clause.verbs[0].sense.tense is Tense.PAST
        goes_on = self.telling and words[0].role is Role.VERB and clause.joints <= {Role.AND, Role.COMMA}
        is_plain = clause.mood is Mood.DOUBTFUL and not (clause.theirs or clause.marks & {Role.MAYBE, Role.MUSING})
        is_plain &= not any(word.text.casefold() in ("has", "had") for word in words)
        is_listed = self.telling and Role.AND in clause.joints and not (clause.verbs or clause.unknown)
        is_listed &= bool(clause.goods.count and clause.destination)  # "…and two from Kent to Essex"
        is_told = is_plain and (is_listed or (is_past and (subject or goes_on)))
        self.telling = is_told or (self.telling and clause.first_word == "who")
        return is_told

    def hear(self, clause: Clause) -> None:
        """Is given each clause after it has been taken. The verbs that follow the player's name are the player's."""
        if clause.first_word == "who" and self.telling and not clause.is_last:  # "Mark, who never listened, sent…"
            return
        if clause.is_last or clause.theirs or clause.mood not in (Mood.ORDER, Mood.DOUBTFUL):
            self.telling &= not clause.is_last and clause.mood is Mood.DOUBTFUL
        elif _is_of_the_ruler(clause) and not clause.muses and Role.HAS not in clause.marks:
            self.telling = True

    def confirm(self, order: Order) -> None:
        """An order that a tale gave has been given outright as well."""
        self.told = [entry for entry in self.told if order not in self.sheet.orders([entry])]
        self.preamble = [entry for entry in self.preamble if order not in self.sheet.orders([entry])]

    def told_of_the_ruler(self) -> list[Entry]:
        """The orders for units that have the player's character, and not the player, for their subject."""
        given = ((entry, entry.clause) for entry in self.sheet.entries if entry.clause and entry.drafts)
        return [e for e, clause in given if clause.goods.kind and clause.marks & {Role.RULER, Role.WE} == {Role.RULER}]

    def end_paragraph(self) -> None:
        entries = self.sheet.entries[self.paragraph :]
        if self.told and self.told[-1] in entries:
            self.around.update(entries)
        self.paragraph, self.telling = len(self.sheet.entries), False

    def only_story(self) -> list[Entry]:
        """The tales that turn out not to stand for orders."""
        self.end_paragraph()
        last = self.sheet.entries.index(self.told[-1]) if self.told and self.told[-1] in self.sheet.entries else 0
        elsewhere = any(entry.drafts and entry not in self.around for entry in self.sheet.entries)
        following = dropwhile(
            lambda entry: entry.clause and Role.AND in entry.clause.joints, self.sheet.entries[last + 1 :]
        )
        return self.told if elsewhere or any(entry.drafts for entry in following) else []


def _is_of_the_ruler(clause: Clause) -> bool:
    """Not if it is only a name and one deed or a sum, as a line that was pasted from a post may be."""
    opens_with_name = clause.phrases[0].head.role is Role.PLAYER and not clause.joints
    return Role.RULER in clause.marks and not (opens_with_name and (clause.is_last or clause.gold))
