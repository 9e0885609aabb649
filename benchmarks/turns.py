"""A turn's picture and the whole turn, beside resvg drawing that picture afresh; and an old game beside a young one."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from benchmarks.bench import INBOX, Bench
from benchmarks.campaign import LETTERS_A_TURN, RULES, Campaign, Turn, busy_turns, loaded_dice, merciful_orders
from benchmarks.figures import Figure, Stopwatch, check, interleave
from mailer.outgoing.carriers import open_maildir
from mailer.outgoing.delivery import PostOffice
from projections.picture import draw_png, rasterised
from projections.vector import Chart
from resolvers.scene import Scene

OLD_AGE, YOUTH = 1000, 10  # the turns that are compared, each with the nine before and after it

_HATCHING_AND_UNSEEN = re.compile(r'<use [^>]*(?:fill="url|fill-opacity="0")[^>]*?(?:/>|></use>)')


def drawing(bench: Bench) -> Iterator[Figure]:
    scenes = [_scene_after(turn) for turn in busy_turns(bench.scaled(30))]
    first, ours, theirs, pictures = Stopwatch(), Stopwatch(), Stopwatch(), set()
    first.time(draw_png, RULES.map, scenes.pop())

    def our_picture(scene: Scene) -> None:
        pictures.add(png := ours.time(draw_png, RULES.map, scene))
        check(Image.open(BytesIO(png)).width == Chart(RULES.map).size[0], "both draw at the same size")

    interleave(scenes, our_picture, lambda scene: _draw_afresh(theirs, scene))
    check(len(pictures) == len(scenes), "each turn has a picture of its own")
    workings = f"{ours}, after {first} for a process's first; resvg {theirs}"
    yield Figure("draw a turn's map", theirs.seconds / ours.seconds, workings, at_least=8)


def whole_turn(bench: Bench) -> Iterator[Figure]:
    """Each is in another game, as a worker meets them, so nothing is left over from that game's last."""
    referee, maildir = bench.new_referee(), bench.new_folder()
    ours, theirs = Stopwatch(), Stopwatch()

    def our_turn(case: tuple[int, Turn]) -> None:
        number, turn = case
        game = Campaign(referee, f"game-{number}", turn.board, seed=number)
        game.record_orders(turn.orders)
        _time_turn(ours, game, maildir)

    turns = enumerate(busy_turns(bench.scaled(30)))
    interleave(turns, our_turn, lambda case: _draw_afresh(theirs, _scene_after(case[1])))
    workings = f"{ours} with {LETTERS_A_TURN} letters; one resvg drawing {theirs}"
    yield Figure("a whole turn", theirs.seconds / ours.seconds, workings, at_least=1)


def ageing(bench: Bench) -> Iterator[Figure]:
    """The young game is alone in its database. It begins where the old one stands, and gets its orders and dice."""
    old, maildir = bench.veteran, bench.new_folder()
    old.play_until(bench.scaled(OLD_AGE) - YOUTH + 1)
    start = old.board
    young = Campaign(bench.new_referee(), "novice", replace(start, turn=1), seed=start.turn)
    watches = {old: Stopwatch(), young: Stopwatch()}

    def play(game: Campaign, turn: int) -> None:
        game.write_orders(merciful_orders(replace(game.board, turn=turn)))
        with loaded_dice(turn + 1):
            _time_turn(watches[game], game, maildir)

    turns = range(start.turn, start.turn + bench.scaled(2 * YOUTH - 1))
    interleave(turns, lambda turn: play(old, turn), lambda turn: play(young, turn))
    check(old.board.units == young.board.units, "the two games were played alike")
    workings = f"turns {turns[0]:,} to {turns[-1]:,} take {watches[old]}; turns 1 to {len(turns)} {watches[young]}"
    yield Figure("an old game's turn", watches[old].seconds / watches[young].seconds, workings, at_most=1.2)


def _time_turn(watch: Stopwatch, game: Campaign, maildir: Path) -> None:
    def resolve_and_deliver(attempt: str) -> None:
        game.resolve(attempt)
        PostOffice(game.referee, INBOX, maildir, None).deliver(game.id)

    watch.time(resolve_and_deliver, game.close())
    delivered = open_maildir(maildir)
    with_maps = sum(any(part.get_content_type() == "image/png" for part in letter.walk()) for letter in delivered)
    check(with_maps == LETTERS_A_TURN, "each king has a report and the post, with the map")
    delivered.clear()


def _scene_after(turn: Turn) -> Scene:
    facts, board = turn.adjudicate()
    return RULES.herald.scene(board, [fact.event for fact in facts])


def _draw_afresh(watch: Stopwatch, scene: Scene) -> None:
    """Writing the SVG is not counted, and resvg is spared the hatching, which would double its time."""
    chart = Chart(RULES.map)
    png = watch.time(rasterised, _HATCHING_AND_UNSEEN.sub("", chart.document(scene)))
    check(Image.open(BytesIO(png)).width == chart.size[0], "both draw at the same size")
