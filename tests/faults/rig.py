"""One whole service on loopback: PostgreSQL, Redis, an SMTP server, two of `serve` and two workers."""

import os
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from events.database import Database
from referee.sitting import Referee
from tests.faults.courier import Courier
from tests.faults.mailboxes import Mailboxes
from tests.faults.processes import Server, Supervised
from tests.servers.ports import LOOPBACK, free_port
from tests.servers.postgres import postgres_cluster
from tests.servers.redis import redis_instance


@dataclass(frozen=True)
class Rig:
    postgres: Server
    redis: Server
    mailboxes: Mailboxes
    courier: Courier
    serves: list[Supervised]
    workers: list[Supervised]
    referee: Referee  # the moderator's own connection

    @property
    def processes(self):
        return [*self.serves, *self.workers]


@contextmanager
def rigged(folder, chance, *options):
    """`options` are for both `serve` and `worker`. Their logs are left in `folder`."""
    with ExitStack() as stack:
        postgres = stack.enter_context(Server(*stack.enter_context(postgres_cluster())))
        redis = stack.enter_context(Server(*redis_instance(folder)))
        mailboxes = stack.enter_context(Mailboxes(folder))
        database_url = f"{postgres.url}/postgres"
        referee = Referee(stack.enter_context(closing(Database(database_url))))
        settings = {name: value for name, value in os.environ.items() if not name.startswith("TURNPOST_")} | {
            "TURNPOST_ADDRESS": "referee@turnpost.test",
            "TURNPOST_MODERATOR": "moderator@turnpost.test",
            "TURNPOST_DATABASE_URL": database_url,
            "TURNPOST_REDIS_URL": redis.url,
            "TURNPOST_SMTP_URL": mailboxes.url,
        }

        def start(command, number, **own):
            return stack.enter_context(Supervised(command, options, folder / f"{command}-{number}", settings | own))

        ports = {number: free_port() for number in (1, 2)}
        serves = [start("serve", n, TURNPOST_LISTEN_URL=f"smtp://{LOOPBACK}:{port}") for n, port in ports.items()]
        workers = [start("worker", number) for number in (1, 2)]
        yield Rig(postgres, redis, mailboxes, Courier(list(ports.values()), chance), serves, workers, referee)
