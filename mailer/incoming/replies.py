"""What becomes of a letter from a known seat: it counts, or it is held, and either way the player is told."""

import hashlib
from collections.abc import Iterator
from datetime import timedelta

from events.chain import as_json
from events.tables import letters, messages
from events.tables import seats as seats_table
from events.turns import StoredOrder
from mailer.commands.errand import Errand, carry_out, surroundings_of
from mailer.incoming.allowance import Allowance
from mailer.incoming.confirmation import after_confirmation
from mailer.incoming.decoding import Mail
from mailer.incoming.oversights import oversights_in
from mailer.incoming.senders import UNSIGNED, Sender, tokens_in
from mailer.incoming.visitors import with_subject
from mailer.tokens import token_in
from projections.progress import Phase
from referee import inbox, outbox, seats
from referee.inbox import Handling, Message
from referee.outbox import Letter, LetterKind
from referee.sitting import Sitting

CLOCKS_DIFFER = timedelta(seconds=5)  # A mail server's clock is not ours, and counts whole seconds.
MOST_LETTERS_QUOTED = 5
MOST_OWN_LETTERS_QUOTED = 10
TO_ANSWER_PRESS = "A reply to press reaches only the referee, unless it begins with “press to NAME”."


class Reply:
    def __init__(self, sitting: Sitting, message_id: str, mail: Mail, sender: Sender) -> None:
        self.sitting, self.message_id, self.mail, self.sender = sitting, message_id, mail, sender
        self.connection, self.player = sitting.connection, sender.seat.player
        self.own_messages = (messages.c.game_id == sitting.game_id, messages.c.player == self.player)
        self.own_letters = (letters.c.game_id == sitting.game_id, letters.c.player == self.player)
        self.answered = self._letter_answered()
        self.quotable = self._quotable_texts()
        self.text = with_subject(mail, self.quotable)
        self.received_at = inbox.get(self.connection, message_id).received_at
        self.allowance = Allowance(sitting, self.player)

    def handle(self) -> None:
        fingerprint = self._fingerprint()
        original = inbox.find(self.connection, *self.own_messages, messages.c.fingerprint == fingerprint)
        self._amend(
            game_id=self.sitting.game_id,
            player=self.player,
            turn=self.sitting.game.turn,
            sender=self.mail.sender,
            header_id=self.mail.message_id,
            written_at=self.mail.date,
            text=self.text,
            fingerprint=fingerprint,
        )
        if self.sender.has_dkim:
            seats.amend(self.connection, seats_table.c.id == self.sender.seat.id, signs=True)
        if original:
            self._amend(status=Handling.DUPLICATE, remark=f"It is the same as message {original[0].id}.")
        elif self.mail.fault:
            self._tell(Handling.UNREADABLE, self.mail.fault)
        elif held := self._confirmed():
            self._confirm(*held)
        else:
            self._take(self._errand(self.text))

    def _fingerprint(self) -> str:
        """What copies share, whatever road they took. A forger lacks the token, so cannot make a real letter a copy."""
        mail = self.mail
        parts = (mail.message_id or mail.date, mail.sender, tokens_in(mail)[:1], self.text, mail.fault)
        return hashlib.sha256(as_json(parts).encode()).hexdigest()

    def _take(self, errand: Errand) -> None:
        """An old token proves no more than a forwarded report would, so it can only enquire."""
        proved = not self.sender.doubt and not self._is_stale()
        if not errand.is_for_the_turn and (proved or errand.only_enquires):
            if self.allowance.allows_commands(proved=not self.sender.doubt):
                carry_out(errand)
            else:
                self._amend(status=Handling.IGNORED, remark="Its seat has sent too many commands today.")
            return
        if proved:
            errand.run_commands()
        if why := self.sender.doubt or self._lateness() or self._meant_for_a_rival(errand):
            errand.keep_for_later(asks=not self.sender.doubt)
            over = self.sitting.game.progress.phase == Phase.OVER
            self._tell(Handling.IGNORED if over else Handling.HELD, why)
        else:
            echo = not (errand.receipt.changes_anything or errand.commands) and self.allowance.is_an_echo(self.text)
            errand.count(answer=self.allowance.allows(LetterKind.RECEIPT) and not echo)

    def _is_stale(self) -> bool:
        game, token = self.sitting.game, self.sender.token
        if token:
            return token.attempt != game.progress.attempt
        # With a signature and no token, only its times can tell which turn it was meant for.
        opened = game.attendance.opened_at
        return opened is not None and min(self.received_at, self.mail.date or self.received_at) < opened - CLOCKS_DIFFER

    def _lateness(self) -> str:
        game, phase = self.sitting.game, self.sitting.game.progress.phase
        if phase == Phase.OVER:
            return "Your letter came after the game had ended."
        if phase == Phase.FORMING:
            return "Your letter came before the game had started."
        if phase != Phase.OPEN:
            return f"Your letter came while turn {game.turn} was closed."
        if self._is_stale():
            return "Your letter was for a turn that has since been resolved or rolled back."
        if game.last_moment and self.received_at > game.last_moment:
            return f"Your letter came after the deadline of turn {game.turn}."
        return ""

    def _meant_for_a_rival(self, errand: Errand) -> str:
        """“Very well, I'll pay 10 gold” in a reply to press is a promise, or a lie, and not yet an order."""
        deliberate = any(command.name == "final" or "press" in command.name for command in errand.commands)
        if self._answers_press and errand.receipt.changes_anything and not deliberate:
            return f"Your letter answered press, so its words may not have been meant as orders. {TO_ANSWER_PRESS}"
        return ""

    @property
    def _answers_press(self) -> bool:
        return self.answered is not None and self.answered.kind == LetterKind.PRESS

    def _confirmed(self) -> tuple[Message, str] | None:
        """The held message that this one confirms, and whatever else it says. Only its player has seen the notice."""
        rest, notice = after_confirmation(self.text), self.answered
        if rest is None or self.sender.doubt not in ("", UNSIGNED):
            return None
        if notice and notice.kind == LetterKind.HELD and notice.message_id:
            held = inbox.get(self.connection, notice.message_id)
            return (held, rest) if held.status == Handling.HELD else None
        return None

    def _confirm(self, held: Message, rest: str) -> None:
        self._amend(status=Handling.APPLIED, remark=f"It confirms message {held.id}.")
        errand = Errand(self.sitting, self.player, held.id, held.text or "")
        game = self.sitting.game
        is_open = game.progress.phase == Phase.OPEN and self.received_at <= (game.last_moment or self.received_at)
        if errand.is_for_the_turn and not is_open:
            inbox.amend(self.connection, held.id, remark=self._lateness())
            self._owe_notice(held.id)
        else:
            carry_out(errand)
        further = self._errand(rest)
        if further.receipt.is_for_the_turn or further.commands:
            if is_open and game.progress.phase == Phase.OPEN and not self._is_stale():
                carry_out(further)
            else:
                self._take(further)

    def _tell(self, status: Handling, why: str) -> None:
        self._amend(status=status, remark=why)
        self._owe_notice(self.message_id)

    def _owe_notice(self, message_id: str) -> None:
        proved = not self.sender.doubt
        if self.allowance.allows(LetterKind.HELD, proved=proved) and not self.allowance.is_an_echo(self.text):
            self.sitting.owe(LetterKind.HELD, self.player, message=message_id)

    def _errand(self, text: str) -> Errand:
        warnings = list(self._warnings())
        return Errand(
            self.sitting,
            self.player,
            self.message_id,
            text,
            numbered=self._numbered(),
            warnings=warnings,
            question=self._question(),
            has_text_file=bool(self.mail.attached),
        )

    def _warnings(self) -> Iterator[str]:
        if not self.text.strip():
            yield "Your letter held no new text. What you only quote is never an order: type above or below it."
        read = surroundings_of(self.sitting, self.player).read
        yield from oversights_in(self.mail, self.quotable, self._written_before(), read)
        if self.answered and self.answered.kind == LetterKind.HELD and self._still_held(self.answered):
            yield "Your earlier letter has still not counted. For that, answer its notice with the word “confirm”."
        if self._answers_press and "press" not in self.text.lower():
            yield TO_ANSWER_PRESS
        if self.mail.date and inbox.find(
            self.connection,
            *self.own_messages,
            messages.c.attempt == self.sitting.game.progress.attempt,
            messages.c.status == Handling.APPLIED,
            messages.c.written_at > self.mail.date,
        ):
            yield "A later letter of yours overtook this one. They count in the order received: check what stands."

    def _written_before(self) -> list[str]:
        """What the player has typed in this turn and the last, which a long thread goes on quoting."""
        recent = inbox.find(self.connection, *self.own_messages, messages.c.turn >= self.sitting.game.turn - 1)
        return [message.text for message in recent[-MOST_OWN_LETTERS_QUOTED:] if message.text]

    def _still_held(self, notice: Letter) -> bool:
        return inbox.get(self.connection, notice.message_id or "").status == Handling.HELD

    def _numbered(self) -> tuple[StoredOrder, ...] | None:
        """The list that "cancel 3" counts in: that of the receipt being answered."""
        if self.answered and self.answered.kind == LetterKind.RECEIPT and self.answered.message_id:
            receipt = inbox.get(self.connection, self.answered.message_id).receipt
            return receipt.orders if receipt else None
        return None

    def _question(self) -> int | None:
        asked = self.sitting.game.inquiries.asked.values()
        return next((i.number for i in asked if self.answered and self.answered.since == i.version), None)

    def _letter_answered(self) -> Letter | None:
        named = self.sender.token and self.sender.token.letter
        return (
            next(iter(outbox.find(self.connection, *self.own_letters, letters.c.id == named)), None) if named else None
        )

    def _quotable_texts(self) -> list[str]:
        """Our letters that this one may quote: those of its thread or, if it names none, the latest of its attempt."""
        thread = [token.letter for token in map(token_in, self.mail.references) if token and token.letter]
        attempt = self.sender.token.attempt if self.sender.token else self.sitting.game.progress.attempt
        which = letters.c.id.in_(thread[:MOST_LETTERS_QUOTED]) if thread else letters.c.attempt == attempt
        found = outbox.find(self.connection, *self.own_letters, which)
        return [letter.text for letter in found[-MOST_LETTERS_QUOTED:] if letter.text]

    def _amend(self, **values: object) -> None:
        inbox.amend(self.connection, self.message_id, **values)
