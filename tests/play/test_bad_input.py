import json

import pytest

from resolvers.registry import set_up
from tests.table import POSITION


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("show albon", "no game called 'albon'. Did you mean albion?"),
        ("orders check albion Lott", "no player in albion called 'Lott'. Did you mean Lot?"),
        ("show albion --turn 2", "Choose from turns 6 to 6"),
        ("game create albion --rules arthurian", "already a game called albion"),
        ("game create ALBION --rules arthurian", "already a game called ALBION"),
        ("game create ../x --rules arthurian", "cannot name a game"),
        ("game create x --rules chess", "no rulebook called 'chess'. Choose from: arthurian"),
        ("game create x --rules arthurian --set lucky=1", "no setting called 'lucky'. Did you mean luck?"),
        ("game create x --rules arthurian --set luck=2", "luck cannot be '2'"),
        ("game create x --rules arthurian --set luck=nan", "luck cannot be 'nan'"),
        ("game create x --rules arthurian --set luck", "KEY=VALUE"),
        ("game create x --rules arthurian --position missing.json", "missing.json: No such file"),
        ("game create x", "Missing option '--rules'"),
        ("turn resolve albion --turn 5", "is at turn 6, not turn 5"),
        ("mail receive missing.eml", "missing.eml"),
        ("mail show nothing", "no message 'nothing'"),
        ("orders submit albion Lot", "holds no text"),
        ("worker", "needs TURNPOST_REDIS_URL"),
        ("conquer", "No such command"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(turnpost, bare_table, line, why):
    table = bare_table.lay(players=[])
    before = table.sql("SELECT count(*) FROM events")

    assert why in turnpost.refused(line)

    assert table.sql("SELECT count(*) FROM events") == before
    assert table.sql("SELECT name FROM games") == [("albion",)]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"turn": 6,', '"turn": 6', "not valid JSON at line 3"),
        ('"turn": 6,', "", "`turn` is missing"),
        ('"gold": 36', '"gold": -1', "the gold of Lot is -1"),
        ('"gold": 36', '"gold": 3.5', "the gold of Lot is 3.5"),
        ('"gold": 36', '"gold": NaN', "NaN is not a number"),
        ('"gold": 36', '"gold": 1000000001', "the gold of Lot is over 1,000,000,000"),
        ('{"owner": "Lot", "units"', '{"units"', "Lot cannot have 4 knights in Norfolk, which has no owner"),
        ('{\n  "turn"', '```json\n{"turn"', "at line 1, column 1 (“```json”)"),
        ('"Powys"', '"Pows"', "Did you mean Powys?"),
        ('"Powys"', '"Gwent"', "'Gwent' is given twice"),
        ('"Powys"', '"Salop"', "gives Shropshire twice"),
        (
            '"Lincoln": {"owner": "Lot"}',
            '"Lincoln": {"owner": "Mordred"}',
            "no player in the position called 'Mordred'",
        ),
        ('"castle"', '"dragon"', "no kind of unit called 'dragon'"),
        ('"Lincoln"', '"Irish Sea"', "nobody owns a sea"),
        ('"Marsil": {"gold"', '"Mar\\u0000sil": {"gold"', "unseen character"),
    ],
)
def test_a_bad_position_is_refused_with_its_fault(turnpost, bare_table, old, new, why):
    position = POSITION.read_text().replace(old, new, 1)

    assert why in turnpost.refused("game create x --rules arthurian --position -", stdin=position)

    assert bare_table.sql("SELECT count(*) FROM games") == [(0,)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_are_read_as_windows_saves_them(turnpost, encoding):
    position = POSITION.read_text().replace("Marsil", "Mársil").replace("\n", "\r\n")
    turnpost("game create x --rules arthurian --position -", stdin=position.encode(encoding))

    [reading] = turnpost.json("orders check x Lot", stdin="I’ll pay 2 gold to Mársil\r\n".encode(encoding))

    assert reading["orders"] == ["pay 2 gold to Mársil"]


def test_checking_orders_reads_each_file_alone_and_stores_nothing(turnpost, table, tmp_path):
    table.write("Lot", "hire 9 jesters")
    before = table.events()
    texts = ("buy 9 knights in Norfolk\n> hire 1 jester", "buy 1 knight in Kent")
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text)

    good, bad = turnpost.json("orders check albion Lot", tmp_path / "0.txt", tmp_path / "1.txt")

    assert (good["orders"], good["problems"]) == (["buy 9 knights in Norfolk"], [])
    assert (bad["orders"], bad["problems"][0]["text"]) == ([], "buy 1 knight in Kent")
    assert "not your realm" in bad["problems"][0]["why"]
    assert table.events() == before


def test_the_sandbox_names_the_line_at_fault_and_needs_no_database(turnpost, turnpost_home):
    good = json.dumps({"position": json.loads(POSITION.read_text()), "orders": {"Lot": ["hire 2 jesters"]}})

    assert json.loads(turnpost("sandbox --rules arthurian", stdin=good))["players"]["Lot"]["gold"] == 36 - 6 + 14
    assert "line 3: Object missing required field `position`" in turnpost.refused(
        "sandbox --rules arthurian", stdin=f"{good}\n\n{{}}"
    )
    assert list(turnpost_home.iterdir()) == []


def test_a_map_that_is_not_sound_is_refused(turnpost):
    def region(name, *neighbours):
        return {"name": name, "neighbours": neighbours, "label": [1, 1], "path": "M0,0L9,0L9,9Z", "productivity": 1}

    one_way = json.dumps({"size": [10, 10], "regions": [region("Ys", "Avalon"), region("Avalon")]})

    assert "Ys borders Avalon one way only" in turnpost.refused(
        "game create x --rules arthurian --map -", stdin=one_way
    )
    assert "A map needs from 2" in turnpost.refused("game create x --rules arthurian --map -", stdin="{}")


def test_json_with_half_of_a_character_is_refused_and_with_both_halves_is_not(turnpost):
    def named(name):
        return set_up("arthurian").default_map().replace(b'"name":', b'"name": "%s", "was":' % name, 1)

    create = "game create x --rules arthurian --map -"
    assert r"'\ud83d' is only half of a character" in turnpost.refused(create, stdin=named(rb"\ud83d"))
    turnpost(create, stdin=named(rb"\ud83d\udc51"))


def test_a_database_that_cannot_be_reached_is_named_without_its_password(turnpost, closed_port, monkeypatch):
    monkeypatch.setenv("TURNPOST_DATABASE_URL", f"postgresql://lot:excalibur@127.0.0.1:{closed_port}/games")

    refusal = turnpost.refused("status")

    assert f"127.0.0.1:{closed_port}/games cannot be used: Connection refused" in refusal
    assert "TURNPOST_DATABASE_URL" in refusal
    assert "excalibur" not in refusal


def test_a_file_that_is_no_database_is_refused_and_left_alone(turnpost, turnpost_home):
    (turnpost_home / "turnpost.sqlite").write_text("a shopping list " * 20)

    assert "file is not a database" in turnpost.refused("status")
    assert (turnpost_home / "turnpost.sqlite").read_text() == "a shopping list " * 20


def test_while_redis_is_down_no_turn_closes_but_mail_is_still_taken_in(turnpost, table, closed_port, monkeypatch):
    monkeypatch.setenv("TURNPOST_REDIS_URL", f"redis://127.0.0.1:{closed_port}")

    assert "Redis cannot be used" in turnpost.refused("turn resolve albion")
    assert "Redis cannot be used" in turnpost.refused("mail receive", stdin=bytes(table.last("Lot").reply("pass")))

    assert turnpost.json("status albion")[0]["phase"] == "open"
    assert table.orders("Lot") == ["pass"]


@pytest.mark.parametrize("setting", ["DATABASE_URL", "REDIS_URL", "SMTP_URL"])
def test_a_url_of_the_wrong_shape_is_refused(turnpost, monkeypatch, setting):
    monkeypatch.setenv(f"TURNPOST_{setting}", "gopher://127.0.0.1")

    assert f"TURNPOST_{setting} must look like" in turnpost.refused("mail send")


def test_settings_come_from_the_file_unless_the_environment_has_them(turnpost, bare_table, turnpost_home, monkeypatch):
    (turnpost_home / "turnpost.toml").write_text('address = "file@example.org"')
    table = bare_table.lay(players=["Lot"])
    monkeypatch.delenv("TURNPOST_ADDRESS")
    turnpost("player add albion Marsil --address marsil@example.org")

    assert [letter.message["From"].addresses[0].username for letter in table.letters()] == ["turns", "file"]
    (turnpost_home / "turnpost.toml").write_text('adress = "file@example.org"')
    assert "Did you mean address?" in turnpost.refused("status")


def test_play_can_carry_a_position_past_the_limits_on_what_is_brought_in(turnpost):
    turnpost("game create x --rules arthurian --position -", stdin=POSITION.read_text().replace("36", "1000000000"))

    turnpost("turn resolve x")

    assert turnpost.json("show x --as Lot")[0]["players"]["Lot"]["gold"] == 1_000_000_014
