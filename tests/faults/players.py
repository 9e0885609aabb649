"""Robots at one game. They can answer only a letter that has really reached them."""

from datetime import timedelta

from sqlalchemy import select

from cli.demo.replies import reply_to
from events.attendance import DeadlineSet
from events.base import public
from events.tables import messages
from projections.progress import Phase
from referee import founding, outbox, results, seats
from resolvers.registry import set_up
from resolvers.reports.robots import answers_to
from tests.faults.courier import Posted

PLAYERS = 4
TURNS_TO_A_DEADLINE = 3  # The others go early, when all are final.


class Players:
    def __init__(self, rig, name, rules, chance):
        self._rig, self.name, self._chance = rig, name, chance
        self._unread = set()  # the Message-IDs of letters that are on their way
        self._ordered = set()  # the attempts for which each player has written
        founding.create_game(rig.referee, name, rules, {"min_players": PLAYERS})
        with rig.referee.sitting(name) as sitting:
            for number, player in enumerate(set_up(rules).robot_names()[:PLAYERS], 1):
                choices = sitting.game.rules.robot_choices(player)
                founding.add_player(sitting, player, f"player{number}@{name}.test", None, choices)
            founding.start_game(sitting)

    def act(self):
        """Do whatever the game waits for, once all that they have written has been read."""
        if self._unread:
            with self._rig.referee.database.reading() as connection:
                read = connection.scalars(select(messages.c.header_id).where(messages.c.header_id.in_(self._unread)))
                self._unread -= set(read)
        if self._unread:
            return
        with self._rig.referee.inspecting(self.name) as inspection:
            if inspection.game.progress.phase == Phase.OPEN:
                self._play(inspection)
            elif inspection.game.progress.phase == Phase.WAITING:
                self._answer(inspection)

    def _play(self, inspection):
        game, attempt = inspection.game, inspection.game.progress.attempt
        by_deadline = game.turn % TURNS_TO_A_DEADLINE == 0
        acting = game.rules.to_act(game.board)
        if silent := [player for player in acting if (attempt, player) not in self._ordered]:
            for player in silent:
                orders = game.rules.robot_orders(inspection.view(player), player, self._chance)
                typed = "\n".join(game.rules.robot_words(order, self._chance) for order in orders)
                if self._write(inspection, [(player, typed), *([] if by_deadline else [(player, "final")])]):
                    self._ordered.add((attempt, player))
        elif by_deadline and not game.awaited:
            self._set_deadline(attempt)
        else:  # Orders with a problem undo a “final” that overtook them.
            self._write(inspection, [(player, "final") for player in acting if not game.attendance.is_final(player)])

    def _set_deadline(self, attempt):
        with self._rig.referee.sitting(self.name) as sitting:
            game = sitting.game
            if (game.progress.phase, game.progress.attempt, game.attendance.deadline) == (Phase.OPEN, attempt, None):
                sitting.record(public(DeadlineSet(sitting.now + timedelta(seconds=1), "The robots are ready.")))

    def _answer(self, inspection):
        for inquiry in inspection.game.inquiries.open:
            said = answers_to(inspection.game.rules, inquiry.number, inquiry.question, self._chance)
            if not said or inquiry.reports:  # Nobody can answer, or the confirmation overtook the report.
                self._leave_to_default(inquiry)
            else:
                self._write(inspection, said)

    def _leave_to_default(self, inquiry):
        with self._rig.referee.sitting(self.name) as sitting:
            if inquiry in sitting.game.inquiries.open:
                results.enter_answer(sitting, str(inquiry.number), "default")

    def _write(self, inspection, said):
        """All of the letters or, if a player has nothing to answer yet, none."""
        written = [self._reply(inspection, player, typed) for player, typed in said]
        if all(written):
            self._unread |= {letter.message_id for letter in written}
            self._rig.courier.post(written)
        return all(written)

    def _reply(self, inspection, player, typed):
        seat = seats.get(inspection.connection, inspection.game_id, player)
        for arrival in reversed(self._rig.mailboxes.received_by(seat.address)):
            if arrival.attempt == inspection.game.progress.attempt:
                letter, now = outbox.get(inspection.connection, arrival.letter_id), self._rig.referee.clock()
                raw = reply_to(letter, seat, arrival.reply_to, arrival.message_id, typed, now, self._chance)
                return Posted(seat.address, arrival.reply_to, raw)
        return None
