from random import Random

import pytest

from chronicle.editions import Edition
from chronicle.site import write_site
from chronicle.upkeep import Upkeep
from cli.wiring import reading
from resolvers.registry import rulebook_names
from tests.conformance.games import RobotGame, seed_the_dice

URL = "https://example.org/games/albion/"


def all_text(folder):
    files = sorted(path for path in folder.rglob("*") if path.suffix in (".html", ".js"))
    return "\n".join(path.read_text() for path in files)


@pytest.fixture
def edition(turnpost, site):
    def text_of(options=""):
        turnpost(f"chronicle albion {site} {options}")
        return all_text(site)

    return text_of


def test_each_edition_holds_only_what_its_reader_may_see(table, edition):
    table.write("Lot", "The password is swordfish.\nhire 2 jesters")
    table.attack_kent()
    table.write("Marsil", "pay 13 gold to Bagdemagus")
    pending, payment, story, address = "13 gold to Bag", "2 gold to Pellinore", "swordfish", "lot@example.org"
    revealed = table.events("TurnResolved")[0]["data"]["secret"]
    unrevealed = {secret for (secret,) in table.sql("SELECT secret FROM dice_secrets")} - {revealed}
    assert unrevealed

    def holds(text):
        return {words for words in (pending, payment, story, address, *unrevealed) if words in text}

    assert holds(edition("--moderator")) - {address} == {pending, payment, story}
    assert holds(edition("--as Marsil")) == {payment}
    assert holds(edition("--as Bagdemagus")) == set()
    assert holds(edition()) == set()


@pytest.mark.parametrize("rules", rulebook_names())
def test_orders_for_the_open_turn_change_no_byte_of_the_public_edition(local_referee, monkeypatch, site, rules):
    seed_the_dice(monkeypatch, 2)
    robots = RobotGame(local_referee, rules, players=4).play(Random(2), 1)

    def written():
        with robots.inspecting() as inspection:
            write_site(Edition(inspection), site)
        return all_text(site)

    before = written()
    robots.submit(robots.messages(Random(3)))

    assert written() == before
    robots.resolve()
    assert written() != before


def test_a_sealed_games_moderator_cannot_read_orders_there_early(bare_table, edition):
    table = bare_table.lay("sealed=true")
    table.write("Marsil", "pay 13 gold to Bagdemagus")

    assert "13 gold" not in edition("--moderator")
    table.resolve()
    assert "13 gold" in edition("--moderator")


def test_a_folder_is_replaced_whole_and_only_if_it_is_a_chronicle(turnpost, table, edition, site, tmp_path):
    edition("--moderator")
    edition()

    assert not list(site.rglob("audit*"))
    assert "not a chronicle" in turnpost.refused(f"chronicle albion {tmp_path}")
    assert (site / "index.html").exists()


def test_a_kept_folder_follows_each_game_that_has_an_address_and_the_post_links_to_it(turnpost, bare_table, site):
    table = bare_table.lay(f"chronicle_url={URL}")
    turnpost("game create unlisted --rules arthurian")
    with reading() as service:
        upkeep = Upkeep(service.referee, site)
        upkeep.refresh()
        assert not (site / "albion/turns/turn-6.js").exists()
        (site / "albion/index.html").unlink()
        table.write("Lot", "hire 1 jester")
        upkeep.refresh()
        assert not (site / "albion/index.html").exists()  # Its date would tell that somebody had written.
        table.resolve()
        upkeep.refresh()

    assert [path.name for path in site.iterdir()] == ["albion"]
    assert (site / "albion/turns/turn-6.js").exists()
    assert f"{URL}index.html#turn-6" in table.last("Lot", "post").text
