"""A moderator's map, in CSV or JSON, is refused with its faults; or else it can be played on and drawn."""

import csv
import io
import json
import sys
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch
from zlib import crc32

from cli.map_files import sound_map
from events.refusal import Refusal
from projections.picture import draw_png
from projections.vector import Chart
from resolvers.adjudication import adjudicate, play_out
from resolvers.answers import Answers
from resolvers.dice import STAND_IN, Dice
from resolvers.registry import rulebook_names, rulebook_type, set_up
from tests.fuzz.edits import Editable

REGIONS = 8
PAINTED_ONE_IN = 16  # A PNG of a new map takes a hundred times as long as all the rest.
AS_IT_IS, AS_EDITS = 0, 1
WORDS = [b",x,y", b",kind", b",aliases", b",sea", b" (250)", b"nan", b"inf", b"1e308", b"-1", b"sep=;\n", b"\xff\xfe"]


def samples():
    for number, rules in enumerate(rulebook_names()):
        for labelled in (False, True):
            yield bytes([number, AS_IT_IS]) + _as_csv(_corner_of(rules).document, labelled)
        yield bytes([number, AS_EDITS])


def check(data):
    """The first byte picks the rulebook. The second says if the rest is a file, or edits to that rulebook's own map."""
    if len(data) < 2:
        return
    rules, file, edits = rulebook_names()[data[0] % len(rulebook_names())], data[2:], []
    if data[1] % 2 == AS_EDITS:
        edits = list(_corner_of(rules).edits_in(file))
        file = json.dumps(_corner_of(rules).edited(edits)).encode()
    try:
        with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(file))):
            text = sound_map(Path("-"), rules, None)
        _play_on(set_up(rules, {}, text), paint=crc32(text) % PAINTED_ONE_IN == 0)
    except Refusal:
        pass
    except Exception as error:
        error.add_note(f"{rules}: {edits or file!a:.600}")
        raise


def _play_on(rules, *, paint):
    board = rules.empty_board()
    drawn = rules.herald.scene(board, ())
    Chart(rules.map).document(drawn).encode()
    for player in rules.robot_names()[:2]:
        choices = rules.robot_choices(player)
        play_out(rules, board, rules.join(board, player, rules.propose_start(board, choices), choices, None))
    views = {player: rules.read_position(rules.sight(board, player)) for player in board.players}
    orders = {player: rules.robot_orders(view, player, Random(0)) for player, view in views.items()}
    _, after = adjudicate(rules, board, orders, Dice(STAND_IN, STAND_IN), Answers(take_defaults=True))
    if paint:
        draw_png(rules.map, rules.herald.scene(after, ()))


@cache
def _corner_of(rules):
    """A few regions of its own map that hang together, with all their fields."""
    whole, book = json.loads(rulebook_type(rules).default_map()), set_up(rules)
    kept = list(book.map.steps_from(book.propose_start(book.empty_board(), {})))[:REGIONS]
    regions = [
        region | {"neighbours": [name for name in region["neighbours"] if name in kept]}
        for region in whole["regions"]
        if region["name"] in kept
    ]
    lanes = [kept[:2]]
    labels = {region["name"]: region["label"] for region in regions}
    return Editable(
        whole
        | {"regions": regions, "lanes": lanes, "lane_lines": [[[labels[end] for end in lane]] for lane in lanes]}
        | {"distances_km": [way for way in whole.get("distances_km", []) if {*way[:2]} <= {*kept}]}
        | {"scenery": regions[0]["path"], "background": "", "diagram": False, "title_at": [10, 10]}
    )


def _as_csv(document, labelled):
    rows, distances = [], {frozenset(way[:2]): f" ({way[2]})" for way in document["distances_km"]}
    for region in document["regions"]:
        cells = {key: value for key, value in region.items() if key not in ("label", "path")}
        cells["neighbours"] = [n + distances.get(frozenset((n, region["name"])), "") for n in region["neighbours"]]
        cells = {key: ", ".join(map(str, value)) if isinstance(value, list) else value for key, value in cells.items()}
        rows.append(cells | (dict(zip("xy", region["label"], strict=True)) if labelled else {}))
    text = io.StringIO()
    writer = csv.DictWriter(text, list({key: None for row in rows for key in row}))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()
