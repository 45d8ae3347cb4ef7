"""What the service tells systemd: that it is ready, and that its loop still turns."""

import contextlib
import os
import socket
import time
from collections.abc import Callable

PINGS_A_PERIOD = 4


class Watchdog:
    """Does nothing unless systemd is listening. It has no thread, so only a live caller can feed it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        period = os.environ.get("WATCHDOG_USEC", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._gap = int(period) / 1e6 / PINGS_A_PERIOD if period.isdecimal() else None
        self._clock = clock
        self._ready = False
        self._due = float("-inf")

    def feed(self) -> None:
        """Call on every turn of the loop. The first call also reports that the host is ready."""
        if not self._ready:
            self._ready = self._send("READY=1")
        if self._gap and (now := self._clock()) >= self._due and self._send("WATCHDOG=1"):
            self._due = now + self._gap

    def _send(self, message: str) -> bool:
        if not self._address:
            return True
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), self._address)
            return True
        return False
