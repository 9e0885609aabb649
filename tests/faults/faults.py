"""Each kind of fault. None returns until it has really happened, so all that are counted did."""

import signal

from redis import Redis

from events.turns import TurnResolved
from projections.timeline import in_force
from referee import turns
from referee.desk import rollback
from tests.faults.mailboxes import MOMENTS

LONGEST_OUTAGE_SECONDS = 2


def kill_a_worker(run, chance):
    _kill_one(run, run.rig.workers, chance)


def kill_a_serve(run, chance):
    _kill_one(run, run.rig.serves, chance)


def restart_postgresql(run, chance):
    """SIGINT shuts it down in good order. After SIGQUIT it has to recover from its log, as from a crash."""
    with run.rig.postgres.ended_by(chance.choice((signal.SIGINT, signal.SIGQUIT))):
        run.play_for(chance.uniform(0, LONGEST_OUTAGE_SECONDS))


def flush_redis(run, _):
    with Redis.from_url(run.rig.redis.url) as client:
        client.flushall()


def kill_redis(run, chance):
    with run.rig.redis.ended_by(signal.SIGKILL):
        run.play_for(chance.uniform(0, LONGEST_OUTAGE_SECONDS))


def drop_an_smtp_connection(run, chance):
    hang_ups = run.rig.mailboxes.hang_ups
    hang_ups.append(chance.choice(MOMENTS))
    run.play_until(lambda: not hang_ups, "another letter went out")


def deliver_a_letter_twice_at_once(run, _):
    courier = run.rig.courier
    courier.to_double += 1
    run.play_until(lambda: not courier.to_double, "each serve took a letter")


def deliver_an_old_letter_again(run, chance):
    courier = run.rig.courier
    run.play_until(lambda: courier.accepted, "a letter came in")
    accepted = courier.accepted[::-1][: chance.choice((5, 500))]
    old = accepted[int(chance.random() * len(accepted))]
    courier.post([old if chance.random() < 0.5 else old.relayed_by("slow.test")])


def deliver_letters_out_of_order(run, _):
    courier = run.rig.courier
    courier.to_overtake += 1
    run.play_until(lambda: not courier.to_overtake, "the players wrote again")


def roll_a_turn_back(run, chance):
    """By one turn or two, whatever the game is in the middle of."""
    back, reopen, which = chance.choice((1, 1, 2)), chance.random() < 0.5, chance.random()
    referee = run.rig.referee
    played = run.play_until(lambda: [name for name in run.games if _resolved(referee, name)], "a turn was resolved")
    name = played[int(which * len(played))]
    with referee.sitting(name) as sitting:
        rollback.roll_back(sitting, _resolved(referee, name)[-back:][0], "A fault run", reopen=reopen)
    if not reopen:
        with referee.sitting(name) as sitting:
            turns.close_turn(sitting)


FAULTS = (
    kill_a_worker,
    kill_a_serve,
    restart_postgresql,
    flush_redis,
    kill_redis,
    drop_an_smtp_connection,
    deliver_a_letter_twice_at_once,
    deliver_an_old_letter_again,
    deliver_letters_out_of_order,
    roll_a_turn_back,
)


def dealt(count, chance):
    """Like cards, so that every kind comes once before any comes again."""
    faults = []
    while len(faults) < count:
        faults += chance.sample(FAULTS, len(FAULTS))
    return faults[:count]


def _kill_one(run, processes, chance):
    victim = chance.choice(processes)
    run.play_until(lambda: victim.is_at_work, f"{victim.name} started")
    victim.kill()


def _resolved(referee, name):
    with referee.inspecting(name) as inspection:
        return [entry.turn for entry in in_force(inspection.stream.entries()) if isinstance(entry.event, TurnResolved)]
