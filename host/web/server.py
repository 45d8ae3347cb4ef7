"""The HTTP server, with a cap on connections and on how long a stranger may hold one."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError

from host.web import limits

Handler = web.RequestHandler

log = logging.getLogger(__name__)
log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))


class Server(web.Server):
    """A connection is unproven until it has given the code. Those make way when room runs out."""

    def __init__(self, handler: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]) -> None:
        sizes: dict[str, Any] = {
            "max_line_size": limits.LONGEST_HEADER,
            "max_field_size": limits.LONGEST_HEADER,
        }
        super().__init__(handler, access_log=None, logger=log, lingering_time=0, **sizes)
        self._open: dict[Handler, tuple[str, asyncio.Transport]] = {}
        self._unproven: dict[Handler, asyncio.TimerHandle] = {}

    def connection_made(self, handler: Handler, transport: asyncio.Transport) -> None:
        """Take a connection, and drop the oldest unproven one if that makes too many."""
        super().connection_made(handler, transport)
        address = (transport.get_extra_info("peername") or [""])[0]
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, limits.SEND_BUFFER)
        self._open[handler] = address, transport
        self.doubt(handler)
        neighbours = [other for other, (origin, _) in self._open.items() if origin == address]
        if len(neighbours) > limits.MOST_FROM_ONE_ADDRESS:
            self._drop(next(other for other in neighbours if other in self._unproven))
        elif len(self._open) > limits.MOST_CONNECTIONS:
            self._drop(next(iter(self._unproven)))

    def connection_lost(self, handler: Handler, exc: BaseException | None = None) -> None:
        """Forget a connection."""
        super().connection_lost(handler, exc)
        self.prove(handler)
        self._open.pop(handler, None)

    def prove(self, handler: Handler) -> None:
        """Let a connection stay."""
        if timer := self._unproven.pop(handler, None):
            timer.cancel()

    def doubt(self, handler: Handler) -> None:
        """Give a connection only so long to prove itself or finish."""
        if handler in self._open and handler not in self._unproven:
            loop = asyncio.get_running_loop()
            self._unproven[handler] = loop.call_later(limits.UNPROVEN_SECONDS, self._drop, handler)

    def drop_all(self) -> None:
        """Cut every connection, without waiting for a device that has stopped reading."""
        for handler in list(self._open):
            self._drop(handler)

    def _drop(self, handler: Handler) -> None:
        self.prove(handler)
        self._open.pop(handler)[1].abort()
