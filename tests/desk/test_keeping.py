import json

import pytest

from events.chain import Row, as_json, link
from events.holdings import GoldGained
from referee.desk import archive
from tests.table import Table


@pytest.fixture
def exported(turnpost, table, tmp_path):
    table.attack_kent()
    turnpost("rollback albion --turn 6 --reason Misread --yes")
    table.resolve()
    table.write("Lot", "[story]The bells rang.[/story]\nhire 1 jester")
    turnpost("export albion", tmp_path / "albion.json")
    return tmp_path / "albion.json"


@pytest.fixture
def move_house(turnpost, monkeypatch, tmp_path_factory):
    def move(database_url=""):
        home = tmp_path_factory.mktemp("elsewhere")
        monkeypatch.setenv("TURNPOST_HOME", str(home))
        monkeypatch.setenv("TURNPOST_DATABASE_URL", database_url)
        return Table(turnpost, home)

    return move


def test_a_game_moves_to_postgresql_and_back_whole_and_plays_on(turnpost, table, exported, move_house, postgres_url):
    events, why, report = (
        table.events(options="--all"),
        turnpost("why albion battle Kent"),
        table.last("Marsil", "report"),
    )

    for database in (postgres_url, ""):
        moved = move_house(database)
        turnpost("import", exported)
        assert moved.events(options="--all")[: len(events)] == events
        assert turnpost("why albion battle Kent") == why
        assert turnpost.json("status albion")[0]["paused"]
        turnpost("export albion", exported)

    assert moved.letters() == []
    moved.post(report.reply("pass"))
    moved.resolve()
    assert "The bells rang." in moved.last("Lot", "post").words
    assert "pass [carried out]" in moved.last("Marsil", "report").words
    assert "3 turns the same" in turnpost("verify albion")


def test_an_imported_game_owes_no_letters_but_those_unsent_can_be_asked_for(
    turnpost, table, move_house, closed_port, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setenv("TURNPOST_SMTP_URL", f"smtp://127.0.0.1:{closed_port}")
        turnpost.refused("turn resolve albion")
    file = turnpost("export albion -")
    moved = move_house()

    turnpost("import", stdin=file)
    turnpost("game resume albion")

    assert moved.letters() == []
    turnpost("mail send --failed")
    assert len(moved.letters()) == 8


def test_the_next_post_says_that_a_full_export_was_made(table, exported):
    table.resolve()

    assert "the moderator made a full export" in table.last("Marsil", "post").words
    assert exported.stat().st_mode & 0o077 == 0


def test_an_export_that_cannot_be_written_is_not_recorded(turnpost, table, tmp_path):
    assert "folder does not exist" in turnpost.refused("export albion", tmp_path / "missing" / "albion.json")
    assert table.events("ExportMade") == []


def resealed(change):
    """As someone would who knows how the checksum is made."""

    def alter(text):
        document = json.loads(text)
        change(document["game"])
        return json.dumps(document | {"sha256": archive._digest(document["game"])})

    return alter


def give_gold_to_a_stranger(game):
    last = Row._make(game["events"][-1])
    gift = last._replace(
        version=last.version + 1, type=GoldGained.type_name, payload=as_json(GoldGained("Nobody", 1, ""))
    )
    game["events"].append([*gift[:-1], link(last.hash, gift)])


def test_a_bad_file_is_refused_whole_with_its_cause(turnpost, exported, move_house, database_url):
    text, public = exported.read_text(), turnpost("export albion - --public")
    assert "already a game called albion" in turnpost.refused("import", exported)
    moved = move_house(database_url)

    for alter, why in [
        (lambda text: text[: len(text) // 2], "not valid JSON"),
        (lambda text: text.replace("lot@example.org", "eve@example.org"), "checksum does not match"),
        (lambda text: text.replace('"version":1,', '"version":2,', 1), "newer Turnpost"),
        (lambda _: public, "public export"),
        (lambda _: "{}", "not an export"),
        (resealed(lambda game: game["events"].pop(30)), "Event 31 is missing"),
        (resealed(lambda game: game["events"].clear()), "does not begin"),
        (resealed(lambda game: game["dice_secrets"].clear()), "missing or altered"),
        (resealed(lambda game: game["seats"].pop()), "lacks a seat"),
        (resealed(lambda game: game.pop("letters")), "is damaged"),
        (resealed(give_gold_to_a_stranger), "cannot have been played (KeyError: 'Nobody')"),
        (resealed(lambda game: game["letters"][0].update(turn=2**63)), "cannot have been played"),
        (resealed(lambda game: game["letters"][0].update(memo="{")), "cannot have been played"),
        (resealed(lambda game: game["messages"][0].update(receipt="[]")), "cannot have been played"),
    ]:
        assert why in turnpost.refused("import", stdin=alter(text))
        assert moved.sql("SELECT count(*) FROM games") == moved.sql("SELECT count(*) FROM events") == [(0,)]

    turnpost("import", stdin=json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode("utf-8-sig"))


def test_a_public_export_holds_only_public_events_and_posted_hashes(turnpost, table):
    table.attack_kent()

    text = turnpost("export albion - --public")

    document = json.loads(text)
    assert [event["text"] for event in document["events"]] == [
        e["text"] for e in table.events() if e["audience"] == "everyone"
    ]
    assert [posted["hash"] in table.last("Lot", "post").text for posted in document["posted_hashes"]] == [True]
    assert sum(secret in text for (secret,) in table.sql("SELECT secret FROM dice_secrets")) == 1
    assert not any(private in text for private in ("example.org", "jester", "tribute"))
    assert table.events("ExportMade") == []


@pytest.mark.parametrize("command", ["player erase albion Lot", "erase LOT@example.org"])
def test_an_erased_person_leaves_no_trace_and_the_game_still_verifies(turnpost, table, turnpost_home, command):
    table.write("Lot", "My dog Cabal is poorly.\nmove 4 knights from Norfolk to Kent")
    table.write("Lot", "Cabal is better.", To="turns@example.org", In_Reply_To=None)
    table.resolve()
    others = len(table.letters("Marsil"))

    turnpost(f"{command} --yes")

    on_disk = b"".join(file.read_bytes() for file in turnpost_home.rglob("*") if file.is_file())
    assert b"marsil@example.org" in on_disk
    assert b"lot@example.org" not in on_disk
    assert b"Cabal" not in on_disk
    assert len(table.letters("Marsil")) == others
    assert "is sound" in turnpost("verify albion")
    assert "has since been erased" in turnpost("why albion order Lot 1")
    table.resolve()
    assert table.letters("Lot") == []


def test_erasing_an_address_erases_the_notice_that_named_it(turnpost, table, turnpost_home):
    assert "lot@work.example" in table.write("Lot", "hire 1 jester", From="lot@work.example").words

    turnpost("erase lot@work.example --yes")

    assert not any(b"work.example" in file.read_bytes() for file in turnpost_home.rglob("*") if file.is_file())
