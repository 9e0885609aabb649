"""What each kind of letter says. All of it comes from what its reader may see, as of the letter's own version."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from events.desk import HeadlineAdded, NoteAdded, RolledBack
from events.holdings import PlayerEliminated, RegionTaken, UnitsLost
from events.outcomes import ResultOverruled
from events.passages import Passage
from events.questions import QuestionAsked
from events.seating import ClaimRefused
from events.turns import GameEnded, StoryOffered, TurnOpened, TurnResolved
from projections.accounts import Account, differences, outcomes_from
from projections.progress import Phase
from projections.views import Recollection
from referee import inbox
from referee.clock.deadlines import deadline_for, zone_of
from referee.inbox import Handling
from referee.memos import Memo
from referee.outbox import Letter, LetterKind
from referee.sitting import Inspection
from referee.times import local_time
from resolvers.board import AnyBoard
from resolvers.dice import commitment_to
from resolvers.scene import Scene, coloured

Fields = dict[str, Any]


class Contents(Struct, frozen=True):
    heading: str
    template: str
    fields: Fields
    scene: Scene | None = None
    invites_orders: bool = False
    drawing: str = ""  # SVG, in place of a scene


def contents_of(inspection: Inspection, letter: Letter, recollection: Recollection | None = None) -> Contents:
    source = _Source(inspection, letter, recollection or Recollection())
    heading, fields = _WRITERS[letter.kind](source) if letter.kind in _WRITERS else _memo(letter)
    is_for_players = bool(letter.player) or letter.kind == LetterKind.POST
    is_current = is_for_players and letter.attempt == inspection.game.progress.attempt
    common = {
        "game": inspection.name,
        "player": source.reader,
        "date": source.herald.date(letter.turn),
        "sealed": source.rules.settings.sealed,
        "due": _due(inspection, letter) if is_current else "",
        "missed_turn": source.herald.missed_turn,
        "observing": bool(letter.petition_id),
        "coin": source.rules.currency,
    }
    return Contents(
        heading,
        letter.kind if letter.kind in _WRITERS else "memo",
        common | fields,
        source.scene() if letter.kind in (*_WRITERS, LetterKind.MAP) else None,
        invites_orders=is_current and bool(letter.player) and inspection.game.progress.phase == Phase.OPEN,
        drawing=source.drawing() if letter.kind == LetterKind.SHEET else "",
    )


def _due(inspection: Inspection, letter: Letter) -> str:
    for inquiry in inspection.game.inquiries.open if letter.kind == LetterKind.SHEET else ():
        if inquiry.version == letter.since and inquiry.limit:
            limit = local_time(inquiry.limit, zone_of(inspection, letter.player))
            return f"With no answer by {limit}: {inquiry.question.default.text}."
    return deadline_for(inspection, letter.player)


def contents_outside_games(letter: Letter) -> Contents:
    heading, fields = _memo(letter)
    return Contents(heading, "memo", {"game": "", "due": ""} | fields)


class _Source:
    def __init__(self, inspection: Inspection, letter: Letter, recollection: Recollection) -> None:
        self.recollection = recollection
        self.stream, self.letter, self.player = inspection.stream, letter, letter.player
        self.rules = inspection.game.rules_at(letter.turn)
        self.herald = self.rules.herald
        # The post is the same for all, whoever it is addressed to.
        self.reader = None if letter.kind == LetterKind.POST else letter.player
        self.entries = recollection.between(self.stream, letter.since, letter.version)
        self.account = Account(self.reader, self.entries)
        self.resolved = self.account.first(TurnResolved)
        gathering = self.resolved or self.account.first(GameEnded)
        self.notices = Account(self.reader, self.stream.at(gathering.notices if gathering else ()))
        progress = inspection.game.progress
        self.flagged = progress.attempt == letter.attempt and progress.attendance.is_flagged(letter.player)
        self.opening = progress.opening if progress.attempt == letter.attempt else None

    @cached_property
    def view(self) -> AnyBoard:
        return self.recollection.view(self.stream, self.rules, self.reader, self.letter.version)

    @cached_property
    def view_before(self) -> AnyBoard:
        return self.recollection.view(self.stream, self.rules, self.reader, self.letter.since - 1)

    def scene(self) -> Scene | None:
        started = self.recollection.sightings(self.stream, self.letter.version)
        return self.herald.scene(self.view, self.account.events) if started else None

    def drawing(self) -> str:
        asked = self.account.first(QuestionAsked)
        return self.herald.picture_for(asked.question) if asked else ""

    def passages(self) -> Sequence[Passage]:
        return self.herald.passages(self.view, self.account.events, self.reader)

    def message(self) -> inbox.Message:
        return inbox.get(self.stream.connection, self.letter.message_id or "")

    def next_orders(self) -> list[str]:
        ended = self.account.first(GameEnded)
        return [] if ended else [order.plain() for order in self.herald.examples(self.view, self.player)]


def _memo(letter: Letter) -> tuple[str, Fields]:
    memo = letter.memo or Memo("An erased letter", "The words of this letter have been erased.")
    return memo.heading, {"memo": memo}


def _welcome(source: _Source) -> tuple[str, Fields]:
    view = source.view
    return f"Welcome, {source.player}", {
        "world": source.rules.map.name,
        "gold": view.gold.get(source.player, 0),
        "forces": source.herald.forces(view, source.player),
        "rivals": [source.herald.style(view, player) for player in view.players if player != source.player],
        "primer": source.herald.primer(),
        "plain_forms": source.herald.plain_forms(),
        "next_orders": source.next_orders(),
        "opening": source.opening,
        "greeting": source.herald.greeting(view, source.player),
        "passages": source.passages(),
        "briefing": source.letter.memo,
    }


def _receipt(source: _Source) -> tuple[str, Fields]:
    heading = f"Receipt for {source.player}, {source.herald.date(source.letter.turn)}"
    receipt = source.message().receipt
    in_hand = source.view.gold.get(source.player, 0)
    return heading, {"receipt": receipt, "gold": in_hand if not receipt or receipt.budget is None else receipt.budget}


def _held(source: _Source) -> tuple[str, Fields]:
    message = source.message()
    return f"{source.player}, a letter has not counted", {
        "why": message.remark,
        "receipt": message.receipt,
        "held": message.status == Handling.HELD,
        "asks": message.asks,
    }


def _answer(source: _Source) -> tuple[str, Fields]:
    message = source.message()
    questions = message.receipt.questions if message.receipt else ()
    return f"An answer for {source.player}", {"questions": questions, "answer": message.answer or ""}


def _notice(source: _Source) -> tuple[str, Fields]:
    rollback = source.account.first(RolledBack)
    heading = f"A notice for {source.player}"
    if rollback:
        heading = f"Turn {rollback.turn} is {'rolled back' if rollback.corrects else 'opened afresh'}"
    notes = [note.sentence() for note in source.notices.all(NoteAdded)]
    return heading, {"news": source.account.sentences() + notes, "opening": source.account.first(TurnOpened)}


def _report(source: _Source) -> tuple[str, Fields]:
    account, player, after = source.account, source.player, source.view
    past = source.herald.date(source.entries[0].turn)
    brought_forward = source.view_before.gold.get(player, 0)
    correction = None
    if source.resolved and source.resolved.corrects:
        was, now = (outcomes_from(source.stream, v) for v in (source.resolved.corrects, source.letter.since))
        correction = differences(Account(player, was).sentences(), Account(player, now).sentences())
    return f"{'Corrected report' if correction else 'Report'} for {source.herald.style(after, player)}, {past}", {
        "correction": correction,
        "notices": [e.sentence() for e in source.notices.events if not isinstance(e, HeadlineAdded | StoryOffered)],
        "gained": account.own(RegionTaken),
        "lost": account.places_lost(),
        "casualties": _added_up(account.own(UnitsLost)),
        "fallen": bool(account.own(PlayerEliminated)),
        "tidings": [*source.herald.tidings(account.events, player), *(e.sentence() for e in account.own(ClaimRefused))],
        "fates": account.fates(),
        "brought_forward": brought_forward,
        "ledger": account.ledger(brought_forward),
        "gold": after.gold.get(player, 0),
        "battles": [battle for battle in account.battles() if battle.involves(player)],
        "own_rolls": Account(player, [fact for fact in account.facts if not fact.visible_to(None)]).other_rolls(),
        "forces": source.herald.forces(after, player),
        "next_orders": source.next_orders(),
        "ended": account.first(GameEnded),
        "passages": source.passages(),
        "flagged": source.flagged,
    }


def _post(source: _Source) -> tuple[str, Fields]:
    account, notices, herald, after = source.account, source.notices, source.herald, source.view
    ended, resolved = account.first(GameEnded), source.resolved
    title = "The last post" if ended else "The corrected post" if resolved and resolved.corrects else "The post"
    news = herald.headlines(source.view_before, account.events, after) if resolved else ()
    site = (source.rules.settings.chronicle_url or "").removesuffix("index.html")
    announced = [*notices.events, *account.all(ResultOverruled)]
    return f"{title} of {herald.date(source.entries[0].turn)}", {
        "headlines": [*(added.headline for added in notices.all(HeadlineAdded)), *news],
        "notices": [event.sentence() for event in announced if not isinstance(event, HeadlineAdded | StoryOffered)],
        "stories": [(told.player, story) for told in notices.all(StoryOffered) for story in _stories(source, told)],
        "standing_headings": herald.standing_headings,
        "standings": [(standing, herald.style(after, standing.player)) for standing in herald.standings(after)],
        "affairs": herald.affairs(after),
        "passages": source.passages(),
        "banners": {banner.player: colour for banner, colour in coloured(herald.scene(after, ()).banners)},
        "changes": account.all(RegionTaken),
        "battles": account.battles(),
        "other_rolls": account.other_rolls(),
        "secret": resolved and resolved.secret,
        "commitment": resolved and commitment_to(resolved.secret),
        "opening": account.first(TurnOpened),
        "chronicle": f"{site.rstrip('/')}/index.html#turn-{source.entries[0].turn}" if site else "",
        "record_hash": source.entries[-1].hash,
        "ended": ended,
        "farewell": herald.farewell(after) if ended else (),
    }


def _stories(source: _Source, offered: StoryOffered) -> tuple[str, ...]:
    receipt = inbox.get(source.stream.connection, offered.message).receipt
    return receipt.for_the_post if receipt else ()


_WRITERS: Mapping[LetterKind, Callable[[_Source], tuple[str, Fields]]] = {
    LetterKind.WELCOME: _welcome,
    LetterKind.RECEIPT: _receipt,
    LetterKind.HELD: _held,
    LetterKind.ANSWER: _answer,
    LetterKind.NOTICE: _notice,
    LetterKind.REPORT: _report,
    LetterKind.POST: _post,
}


def _added_up(losses: Sequence[UnitsLost]) -> Counter[tuple[str, str, str]]:
    totals = Counter[tuple[str, str, str]]()
    for loss in losses:
        totals[loss.kind, loss.place, loss.reason] += loss.count
    return totals
