"""The players' mail server, which only notes what comes and when.

aiosmtpd reads a letter line by line. It would take as much of the machine as the workers that are being measured.
"""

import re
import time
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread
from typing import Self

from msgspec import Struct

from tests.servers.ports import LOOPBACK

_HEADER = re.compile(r"^([\w-]+): (.*)\r$", re.MULTILINE)


class Arrival(Struct, frozen=True):
    at: float  # by `time.time`
    headers: dict[str, str]


class Sink(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__((LOOPBACK, 0), _Session)
        self.url = f"smtp://{LOOPBACK}:{self.server_address[1]}"
        self.arrivals: list[Arrival] = []

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Session(StreamRequestHandler):
    server: Sink

    def handle(self) -> None:
        self.wfile.write(b"220 Ready\r\n")
        for command in self.rfile:
            if command.upper().startswith(b"DATA"):
                self.wfile.write(b"354 Go on\r\n")
                self._take_letter()
            self.wfile.write(b"250 OK\r\n")

    def _take_letter(self) -> None:
        letter = bytearray()
        while not letter.endswith(b"\r\n.\r\n"):
            if not (more := self.rfile.read1(1 << 20)):
                raise ConnectionError("The sender hung up.")
            letter += more
        head = letter[: letter.index(b"\r\n\r\n") + 2].decode()
        self.server.arrivals.append(Arrival(time.time(), dict(_HEADER.findall(head))))
