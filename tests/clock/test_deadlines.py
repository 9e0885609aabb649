from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from mailer.incoming import intake
from referee.clock.timekeeper import Hearing
from tests.clock.timepiece import at
from tests.table import KINGS


def all_write(table, text="hire 1 jester", but=()):
    for king in KINGS:
        if king not in but:
            table.write(king, text)


def turn(table):
    return table.status()["turn"]


def deadline(table):
    return table.status()["deadline"][5:16].replace("T", " ")


def test_a_turn_is_resolved_at_its_deadline_and_not_before(either_database, clock, timed):
    all_write(timed, but=["Lot"])

    clock.run_to("01-05 19:59").tick()
    assert turn(timed) == 6
    clock.run_to("01-05 20:00").tick()

    assert (turn(timed), deadline(timed)) == (7, "01-08 20:00")
    assert "due by Friday 8 January 2027, 20:00 UTC" in timed.last("Lot", "report").words
    timed.turnpost("verify albion")


def test_each_player_is_told_the_deadline_in_their_own_zone(timed):
    timed.write("Lot", "timezone Tokyo")

    assert "Wednesday 6 January 2027, 05:00 JST" in timed.write("Lot", "hire 1 jester").words
    assert "Tuesday 5 January 2027, 20:00 UTC" in timed.write("Marsil", "hire 1 jester").words


@pytest.mark.parametrize("setting", ["schedule=sometimes", "timezone=Mordor"])
def test_a_bad_schedule_or_zone_is_refused(turnpost, table, setting):
    assert "is not a" in turnpost.refused("game create mercia --rules arthurian --set", setting)
    assert "is not a" in turnpost.refused("game set albion", setting)
    assert table.events("SettingChanged") == []


def test_a_new_schedule_moves_the_open_turns_deadline(turnpost, timed):
    turnpost("game set albion 'schedule=Thu 09:00' timezone=Europe/Paris")
    assert "Thursday 7 January 2027, 09:00 CET" in timed.last("Lot").words

    turnpost("game set albion schedule=unset")
    assert timed.status()["deadline"] is None


def test_only_the_missing_are_reminded_and_only_once(clock, timed):
    timed.write("Lot", "hire 1 jester")
    timed.write("Marsil", "final")

    for time in ("01-04 19:59", "01-04 20:00", "01-05 10:00"):
        clock.run_to(time).tick()

    reminded = [letter for letter in timed.letters() if "reminder" in letter.subject]
    assert sorted(letter.to for letter in reminded) == ["bagdemagus@example.org", "pellinore@example.org"]
    assert "your forces stay where they are" in reminded[0].words
    timed.write("Pellinore", "hire 1 jester")
    assert timed.orders("Pellinore") == ["hire 1 jester"]


def test_the_grace_waits_for_the_missing_and_no_longer(turnpost, clock, timed):
    turnpost("game set albion grace_hours=6")
    all_write(timed, but=["Lot"])

    clock.run_to("01-05 20:01").tick()
    assert turn(timed) == 6
    assert "Wednesday 6 January 2027, 02:00" in timed.last("Lot", "last call").words

    clock.run_to("01-05 22:00")
    timed.write("Lot", "hire 2 jesters")
    clock.tick()
    assert "hire 2 jesters" in timed.last("Lot", "report").words


def test_the_grace_runs_out(turnpost, clock, timed):
    turnpost("game set albion grace_hours=6")
    all_write(timed, but=["Lot"])

    clock.run_to("01-06 01:59").tick()
    assert turn(timed) == 6
    clock.run_to("01-06 02:00").tick()
    assert turn(timed) == 7


def test_an_extension_is_announced_and_kept_to(turnpost, clock, timed):
    all_write(timed)

    assert "Thursday 7 January 2027, 20:00" in turnpost("turn extend albion 2 days --reason 'A holiday.'")
    assert "A holiday." in timed.last("Lot").words
    clock.run_to("01-06 20:00").tick()

    assert turn(timed) == 6
    assert "is past" in turnpost.refused("turn extend albion 2027-01-03")


def test_a_game_with_no_schedule_can_be_given_one_deadline(turnpost, clock, table):
    turnpost("turn extend albion Monday 18:00")
    all_write(table)

    clock.run_to("01-04 18:00").tick()

    assert (turn(table), table.status()["deadline"]) == (7, None)


def test_a_pause_stops_the_clock_and_its_time_is_made_good(turnpost, clock, timed):
    turnpost("game pause albion --reason 'Moving house.'")
    clock.run_to("01-13 12:00")
    all_write(timed, "hire 1 jester\nfinal", but=["Lot"])
    clock.tick()
    assert (turn(timed), timed.orders("Marsil")) == (6, ["hire 1 jester"])

    turnpost("game resume albion")
    clock.tick()

    assert (turn(timed), deadline(timed)) == (6, "01-15 20:00")


def test_no_deadline_falls_in_an_absence(turnpost, clock, timed):
    timed.write("Lot", "absence from 4 January to 8 January")
    assert deadline(timed) == "01-12 20:00"
    assert "a player is away" in timed.last("Marsil").words
    assert "Lot" not in timed.last("Marsil").words

    timed.write("Marsil", "absence from Jan 14 until Jan 16")
    assert deadline(timed) == "01-12 20:00"
    all_write(timed)
    clock.run_to("01-12 20:00").tick()
    assert deadline(timed) == "01-19 20:00"


def test_an_absence_may_name_its_month_once(timed):
    for days in ("10 to 15 March", "the 10th until the 15th of March"):
        answer = timed.write("Lot", f"absence from {days}")

        assert "from Wednesday 10 March 2027, 00:00 UTC until Monday 15 March 2027" in answer.words


def test_absence_is_limited_and_what_is_not_used_is_given_back(clock, timed):
    assert "21 days of absence left" in timed.write("Lot", "absence for 4 weeks").words
    timed.write("Lot", "absence from 1 May to 20 May")
    timed.write("Lot", "absence off")

    assert timed.status()["seats"][1]["away_until"] is None
    for days in (15, 20):
        assert "No deadline will fall" in timed.write("Lot", f"absence for {days} days").words


def test_an_absence_that_has_moved_a_deadline_is_spent_though_it_is_called_off(timed):
    timed.write("Lot", "absence for 20 days")
    timed.write("Lot", "absence off")

    answer = timed.write("Lot", "absence from 22 January to 10 February")

    assert (deadline(timed), "1 day of absence left" in answer.words) == ("01-22 20:00", True)


def test_the_shortest_absence_costs_a_day(clock, bare_table):
    table = bare_table.lay("schedule=Tue and Fri 20:00", "absence_days=1")

    for day in (5, 8):
        table.write("Lot", f"absence from {day} January 19:00 to {day} January 21:00")

    assert deadline(table) == "01-08 20:00"


@pytest.mark.parametrize(("received", "expected"), [("19:00", "01-08 20:00"), ("20:01", "01-05 20:00")])
def test_an_absence_begins_when_its_letter_came_and_not_when_it_is_read(clock, timed, received, expected):
    clock.run_to(f"01-05 {received}")
    intake.store(clock.service.referee, bytes(timed.last("Lot").reply("absence for 2 days")))

    clock.run_to("01-05 20:05").service.read_mail()
    clock.service.hand_on()

    assert deadline(timed) == expected
    assert ("had passed already" in timed.last("Lot").words) == (received > "20:00")


def test_the_turn_goes_early_when_all_are_final_and_not_while_one_waits(table):
    all_write(table, "hire 1 jester. Final.", but=["Lot"])
    table.write("Marsil", "wait")
    table.write("Lot", "final")
    assert turn(table) == 6

    table.write("Marsil", "Final")

    assert turn(table) == 7
    assert table.events("TurnClosed")[0]["data"]["missing"] == []


def test_a_wait_that_has_arrived_is_heard_before_the_turn_goes(turnpost, table, tmp_path):
    all_write(table, "final", but=["Lot"])
    for number, (king, word) in enumerate([("Lot", "final"), ("Marsil", "wait")]):
        (tmp_path / f"{number}.eml").write_bytes(bytes(table.last(king).reply(word)))

    turnpost("mail receive", tmp_path)

    assert turn(table) == 6


def test_nobody_is_final_with_a_problem_outstanding(table):
    all_write(table, "final", but=["Lot"])

    receipt = table.write("Lot", "buy 2 knights in Cornwall\nfinal")

    assert "not marked final" in receipt.words
    assert turn(table) == 6


def test_a_reopened_turn_has_a_fresh_deadline_and_nobody_is_final(turnpost, clock, timed):
    all_write(timed, "hire 1 jester\nfinal")
    clock.run_to("01-09 12:00")

    turnpost("rollback albion --turn 6 --reopen --reason 'A fault.' --yes")
    clock.tick()

    assert (turn(timed), deadline(timed)) == (6, "01-12 20:00")
    assert {seat["readiness"] for seat in timed.status()["seats"]} == {"not final"}


def test_undoing_a_rollback_does_not_bring_back_a_deadline_that_has_passed(turnpost, clock, timed):
    timed.resolve()
    turnpost("rollback albion --turn 6 --reason 'A fault.' --yes")
    clock.run_to("01-09 12:00").tick()

    turnpost("rollback albion --undo --reason 'No fault.' --yes")

    assert (turn(timed), deadline(timed)) == (7, "01-12 20:00")


def test_two_missed_turns_in_a_row_flag_the_seat(clock, timed):
    for time, flagged in (("01-05 20:00", False), ("01-08 20:00", True)):
        all_write(timed, but=["Lot"])
        clock.run_to(time).tick()
        assert any("Lot has missed 2 turns" in line for line in timed.status()["waiting"]) == flagged

    assert "Lot has missed 2 turns" in timed.last("moderator").words
    assert "may give your seat to another" in timed.last("Lot", "report").words
    timed.resolve(Lot="pass")
    assert timed.status()["seats"][1]["missed"] == 0


def test_mail_that_came_on_time_counts_however_late_it_is_fetched(clock, timed):
    all_write(timed, but=["Lot", "Marsil"])
    on_time, late = (bytes(timed.last(king).reply("hire 2 jesters")) for king in ("Lot", "Marsil"))
    clock.run_to("01-05 20:05").tick(until=at("01-05 19:58"))
    assert turn(timed) == 6

    intake.store(clock.service.referee, on_time, at("01-05 19:59"))
    intake.store(clock.service.referee, late, at("01-05 20:01"))
    clock.tick()
    assert turn(timed) == 6, "it is stored, but not yet read"
    clock.service.read_mail()
    clock.tick()

    assert "hire 2 jesters [carried out]" in timed.last("Lot", "report").words
    assert "None stood" in timed.last("Marsil", "report").words
    notice = timed.last("Marsil", "has not counted")
    assert "after the deadline" in notice.words
    assert timed.orders("Marsil") == []
    timed.post(notice.reply("confirm"))
    assert timed.orders("Marsil") == ["hire 2 jesters"]


def is_stalled(table, why):
    [waiting] = table.status()["waiting"]
    return turn(table) == 6 and why in waiting and why in table.last("moderator").words


def test_a_turn_is_held_if_the_inbox_cannot_be_reached(turnpost, clock, timed):
    all_write(timed)
    down = {"until": at("01-05 19:00"), "fault": "Connection refused."}

    clock.run_to("01-05 20:10").tick(**down)
    assert timed.status()["waiting"] == []
    clock.run_to("01-05 20:20").tick(**down)
    clock.run_to("01-05 23:00").tick()

    assert is_stalled(timed, "the inbox could not be reached")
    assert len(timed.letters("moderator")) == 1
    timed.write("Lot", "hire 2 jesters")
    assert timed.orders("Lot") == ["hire 2 jesters"]
    turnpost("turn extend albion 1 day")
    clock.run_to("01-06 23:00").tick()
    assert turn(timed) == 7


def test_a_turn_is_held_if_the_listener_was_down_and_someone_is_missing(clock, timed):
    all_write(timed, but=["Lot"])

    clock.run_to("01-05 21:00").tick(since=clock.now)

    assert is_stalled(timed, "may still be on its way")


@pytest.mark.parametrize("days", [30, -30])
def test_a_turn_is_held_if_the_clock_jumps(clock, timed, days):
    all_write(timed)

    clock.now += timedelta(days=days)
    clock.tick()

    assert is_stalled(timed, "the clock jumped")


def test_a_turn_is_held_if_most_players_are_suddenly_silent(turnpost, clock, timed):
    timed.write("Lot", "hire 1 jester")

    clock.run_to("01-05 20:00").tick()
    assert is_stalled(timed, "most players have sent nothing")

    turnpost("turn resolve albion")
    timed.write("Lot", "hire 1 jester")
    clock.run_to("01-08 20:00").tick()
    assert turn(timed) == 8, "their silence is no longer sudden"


def test_after_downtime_one_turn_is_resolved(clock, timed):
    all_write(timed)
    clock.run_to("02-03 12:00").keeper = clock.new_keeper()

    for _ in range(3):
        clock.tick()

    assert (turn(timed), deadline(timed)) == (7, "02-05 20:00")


def test_clocks_that_tick_together_close_a_turn_once(either_database, clock, timed):
    all_write(timed)
    clock.run_to("01-05 20:00")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda keeper: keeper.tick(Hearing(clock.now)), [clock.new_keeper() for _ in range(4)]))
    clock.tick()

    assert (turn(timed), len(timed.events("TurnClosed"))) == (7, 1)


def test_the_clock_outlasts_a_rebuild(turnpost, clock, timed):
    all_write(timed)
    timed.sql("DROP TABLE game_states")

    turnpost("rebuild")
    clock.run_to("01-05 20:00").tick()

    assert turn(timed) == 7
