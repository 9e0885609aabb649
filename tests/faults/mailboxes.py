"""The players' side of the mail that Turnpost sends: an SMTP server that can be told to hang up."""

from collections import deque
from dataclasses import dataclass
from email.parser import BytesHeaderParser

from mailer.tokens import token_in
from tests.servers.smtp import SmtpServer

BEFORE_THE_LETTER = "before the letter"
BEFORE_KEEPING_IT = "before keeping it"
AFTER_KEEPING_IT = "after keeping it"  # The sender cannot tell this from the last, so the letter must come again.
MOMENTS = (BEFORE_THE_LETTER, BEFORE_KEEPING_IT, AFTER_KEEPING_IT)


@dataclass(frozen=True)
class Arrival:
    recipient: str
    message_id: str
    reply_to: str
    subject: str

    @property
    def letter_id(self):
        return self.message_id.strip("<").partition(".")[0]

    @property
    def attempt(self):
        token = token_in(self.reply_to)
        return token and token.attempt


class Mailboxes(SmtpServer):
    def __init__(self, folder):
        super().__init__(folder, tls=None, login=None)
        self.arrivals = []
        self.hang_ups = deque()  # the moments at which the next connections are to be dropped

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def received_by(self, address):
        return [arrival for arrival in self.arrivals if arrival.recipient == address]

    async def handle_RCPT(self, server, *arguments):  # noqa: N802
        self._hangs_up(server, BEFORE_THE_LETTER)
        return await super().handle_RCPT(server, *arguments)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if not self._hangs_up(server, BEFORE_KEEPING_IT):
            head = BytesHeaderParser().parsebytes(envelope.original_content)
            [recipient] = envelope.rcpt_tos
            self.arrivals.append(Arrival(recipient, head["Message-ID"], head["Reply-To"] or "", head["Subject"]))
            self._hangs_up(server, AFTER_KEEPING_IT)
        return "250 OK"

    def _hangs_up(self, server, moment):
        if due := bool(self.hang_ups) and self.hang_ups[0] == moment:
            self.hang_ups.popleft()
            server.transport.abort()
        return due
