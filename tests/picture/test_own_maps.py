import json
from pathlib import Path

import pytest
from PIL import Image

from resolvers.registry import rulebook_names, rulebook_type
from resolvers.surveying.layout import lay_out, untidiness
from resolvers.surveying.survey import survey

SHIRES = """Place,Productivity,Neighbours
Kent,3,"Essex, Sussex"
Essex,4,"Kent, Herts"
Sussex,2,"Kent, Herts"
Herts,5,"Essex, Sussex"
"""


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(text, name="shires.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return name

    return save


def test_a_game_is_played_on_a_list_of_places(turnpost, bare_table, saved):
    turnpost("game create albion --rules arthurian --set min_players=2 --map", saved(SHIRES))
    for king, start in [("Lot", "Kent"), ("Marsil", "Herts")]:
        turnpost(f"player add albion {king} --address {king.lower()}@example.org --start {start}")
    turnpost("game start albion")

    bare_table.resolve(Lot="hire 1 knight in Kent")
    bare_table.resolve(Lot="a knight rides from Kent to Essex")

    assert bare_table.owner("Essex") == "Lot"
    assert "image/png" in {part.get_content_type() for part in bare_table.last("Lot", "post").message.walk()}


@pytest.mark.parametrize(
    "text",
    [
        SHIRES.replace("\n", "\r\n").replace("Place", "\ufeffPLACE "),
        SHIRES.replace('"', ""),
        "My shires;;\n;;\n" + SHIRES.replace(", ", "|").replace(",", ";").replace('"', "") + ";;\n",
        SHIRES.replace("Neighbours", "Neighbors").replace("Essex, Sussex", "essex,\u00a0SUSSEX"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(turnpost, saved, text):
    previews = []
    for version in (SHIRES, text):
        turnpost("map check --rules arthurian --preview map.svg", saved(version))
        previews.append(Path("map.svg").read_text())

    assert previews[0] == previews[1]


def test_every_fault_is_named_with_its_place_and_no_game_is_made(turnpost, saved):
    name = saved("name;neighbours;productivity\nKent;Essex, Susex;3\nEssex;Kent;lots\nSussex;Kent;\nMan;;1\n")

    checked = turnpost.attempt("map check --rules arthurian", name)

    assert checked.status == 1
    for fault in (
        "Essex cannot have 'lots' as its productivity",
        "Sussex needs a productivity",
        "Kent borders Susex, which is not among the regions. Did you mean Sussex?",
        "Sussex borders Kent one way only",
        "Man cannot be reached from Kent",
    ):
        assert fault in checked.out + checked.err
    assert "`turnpost map check` lists all" in turnpost.refused("game create albion --rules arthurian --map", name)
    assert "albion" not in turnpost("status")


def test_places_stand_on_a_picture_at_their_label_points(turnpost, saved):
    Image.radial_gradient("L").resize((800, 600)).save("scan.png")
    rows = "name,productivity,x,y,neighbours\nKent,3,100,500,Essex\nEssex,4,{},100,Kent\n"

    turnpost("map check --rules arthurian --picture scan.png --preview map.svg", saved(rows.format(700)))
    outside = turnpost.attempt("map check --rules arthurian --picture scan.png", saved(rows.format(900)))

    assert "data:image/jpeg" in Path("map.svg").read_text()
    assert "Essex lies outside the map" in outside.out + outside.err
    assert "cannot be read" in turnpost.refused("map check --picture shires.csv shires.csv")


@pytest.mark.parametrize("rules", rulebook_names())
def test_each_rulebooks_own_map_is_sound(rules):
    assert survey(json.loads(rulebook_type(rules).default_map()), rules, "").faults == []


def test_a_map_of_hexagons_is_laid_out_with_no_lines_crossing():
    cells = [(x, y) for x in range(6) for y in range(5)]
    steps = {(1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1)}
    borders = {str(a): [str(b) for b in cells if (b[0] - a[0], b[1] - a[1]) in steps] for a in cells}

    assert untidiness(lay_out(borders), borders) == 0


def test_a_map_past_the_limit_is_refused(turnpost, saved):
    rows = "".join(f"P{number},1,P{number + 1}\n" for number in range(1001))

    assert "1,000 regions" in turnpost.refused("map check", saved("name,productivity,neighbours\n" + rows))


def test_a_rulebooks_own_complaint_is_led_up_to_once(turnpost, saved):
    name = saved("place,neighbours,code,map type,map size\nKent,Essex,A1,Hills,Small\nEssex,Kent,A1,Hills,Small\n")

    refusal = turnpost.refused("game create albion --rules conquest --map", name)

    assert "The map cannot be used. Kent needs a code of its own" in refusal
