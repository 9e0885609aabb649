"""The two ways out: an SMTP server, and a Maildir."""

import mailbox
import smtplib
import ssl
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from events.refusal import Refusal, Unreachable
from events.wording import one_line
from mailer.outgoing.envelope import Envelope
from mailer.tokens import token_in

TIMEOUT_SECONDS = 20  # Dramatiq's time limit cannot break a blocking call.
LOOPBACK = ("localhost", "127.0.0.1", "::1")
_WINDOWS = {"per_minute": timedelta(minutes=1), "per_day": timedelta(days=1)}


class Rejected(Exception):
    """The server answered, and will not take this one letter."""

    def __init__(self, code: int, reply: bytes | str) -> None:
        super().__init__(f"{code} {_words_of(reply)}")
        self.for_good = code >= 500


class SmtpServer:
    """`smtp://` uses STARTTLS if it is offered, and `smtps://` TLS from the start. Both verify the certificate."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self.port = parts.port or {"smtp": 587 if parts.username else 25, "smtps": 465}[parts.scheme]
            options = {key: values[-1] for key, values in parse_qs(parts.query).items()}
            self.tls, self.ca_file = options.pop("tls", None), options.pop("ca", None)
            self.limits = {window: int(options.pop(name)) for name, window in _WINDOWS.items() if name in options}
            if (
                parts.scheme not in ("smtp", "smtps")
                or not parts.hostname
                or options
                or min(self.limits.values(), default=1) < 1
                or self.tls not in (None, "required", "off")
            ):
                raise ValueError
        except (KeyError, ValueError):
            raise Refusal(
                "TURNPOST_SMTP_URL must look like smtp://host:587 or smtps://user:password@host, "
                "and may end in ?tls=required, ?tls=off, ?ca=FILE, ?per_minute=30 or ?per_day=500, joined by &."
            ) from None
        self.host, self.implicit_tls = parts.hostname, parts.scheme == "smtps"
        self.login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None

    def connect(self) -> smtplib.SMTP:
        session: smtplib.SMTP | None = None
        try:
            if self.implicit_tls:
                session = smtplib.SMTP_SSL(self.host, self.port, timeout=TIMEOUT_SECONDS, context=self._context)
            else:
                session = smtplib.SMTP(self.host, self.port, timeout=TIMEOUT_SECONDS)
                session.ehlo()
                if self._must_encrypt() or (self.tls != "off" and session.has_extn("starttls")):
                    session.starttls(context=self._context)
            if self.login:
                session.login(*self.login)
        except (OSError, UnicodeError) as error:
            if session:
                session.close()
            raise self.unreachable(error) from error
        return session

    def unreachable(self, error: Exception) -> Unreachable:
        cause = _words_of(error.smtp_error) if isinstance(error, smtplib.SMTPResponseException) else str(error)
        problem = "refused the login" if isinstance(error, smtplib.SMTPAuthenticationError) else "cannot be used"
        return Unreachable(
            f"The mail server at {self.host}:{self.port} {problem} ({cause.rstrip('.')}). The letters are kept: "
            "check the server and TURNPOST_SMTP_URL, then run `turnpost mail send`."
        )

    @cached_property
    def _context(self) -> ssl.SSLContext:
        """Loading the system's certificates takes as long as sending a turn's letters."""
        return ssl.create_default_context(cafile=self.ca_file)

    def _must_encrypt(self) -> bool:
        """A password never crosses a network in the clear, unless the moderator says that it may."""
        return self.tls == "required" or (self.tls is None and bool(self.login) and self.host not in LOOPBACK)


class Carrier:
    """One round of deliveries, over one connection, which is opened only if a letter needs it."""

    def __init__(self, maildir: Path, server: SmtpServer | None) -> None:
        self._maildir, self._server = maildir, server
        self._session: smtplib.SMTP | None = None

    def carry(self, envelope: Envelope) -> None:
        if self._server is None or envelope.stays_here:
            self._file(envelope)
            return
        self._session = self._session or self._server.connect()
        try:
            self._session.sendmail(envelope.sender, [envelope.recipient], envelope.raw)
        except smtplib.SMTPRecipientsRefused as refused:
            raise Rejected(*refused.recipients[envelope.recipient]) from None
        except smtplib.SMTPDataError as refused:
            raise Rejected(refused.smtp_code, refused.smtp_error) from None
        except OSError as error:  # A refused sender comes here too, since every letter would meet it.
            raise self._server.unreachable(error) from error

    def close(self) -> None:
        if self._session:
            with suppress(OSError):
                self._session.quit()
            self._session.close()

    def _file(self, envelope: Envelope) -> None:
        try:
            open_maildir(self._maildir).add(envelope.raw.replace(b"\r\n", b"\n"))
        except OSError as error:
            raise Unreachable(
                f"Cannot write to {self._maildir}: {error.strerror}. The letters are kept: "
                "mend that or change TURNPOST_HOME, then run `turnpost mail send`."
            ) from error


def open_maildir(path: Path) -> mailbox.Maildir:
    for folder in ("tmp", "new", "cur"):
        (path / folder).mkdir(mode=0o700, parents=True, exist_ok=True)
    return mailbox.Maildir(path, create=False)


def _words_of(reply: bytes | str) -> str:
    return one_line(reply if isinstance(reply, str) else reply.decode(errors="replace"))[:300]


def discard_filed(path: Path, letter_ids: Collection[str]) -> None:
    """Remove these letters from a Maildir, if it has them."""
    if letter_ids and path.is_dir():
        maildir = open_maildir(path)
        for key, filed in maildir.iteritems():
            token = token_in(str(filed["Message-ID"]).strip(" <>"))
            if token and token.letter in letter_ids:
                maildir.discard(key)
