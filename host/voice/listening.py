"""The thread that listens, and what keeps it alive."""

import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from host.contract.ask import Ask
from host.contract.messages import Notice, Post, Talking
from host.errors import UserError
from host.sound.audio import BLOCK, HEARING_RATE, silence
from host.sound.messages import Block

if TYPE_CHECKING:
    from host.ears.recogniser import Recogniser

log = logging.getLogger(__name__)

BACKLOG = 200  # blocks that may wait for a slow recogniser: four seconds
WHILE_LOADING = 1000  # and for one that has yet to catch up after loading, which takes a Pi many seconds
KEPT = 50  # the newest of them, which are still worth hearing when it overflows
HUNG = 20.0  # seconds on one block, after which the recogniser is given up
FIRST_RETRY, LAST_RETRY = 1.0, 300.0


class Hearing:
    """Loads a recogniser and feeds it from a bounded queue. One that fails or hangs is replaced."""

    def __init__(
        self,
        open_recogniser: "Callable[[], Recogniser]",
        post: Post,
        on_ready: Callable[[bool], None],
        *,
        on_mending: Callable[[bool], None] = lambda _: None,
        interrupt: bool = True,
        hung: float = HUNG,
    ) -> None:
        self._open = open_recogniser
        self._post = post
        self._on_ready, self._on_mending = on_ready, on_mending
        self._interrupt = interrupt
        self._hung = hung
        self._changed = threading.Condition()
        self._backlog: deque[tuple[Block, Ask]] = deque()
        self._ask: Ask | None = None
        self._worker: threading.Thread | None = None  # any other thread has been given up, and must end
        self._busy_since: float | None = None
        self._talking = self._caught_up = False
        self.competing = False  # whether some voice talks on and on, as a television does

    def start(self) -> None:
        """Load the recogniser in the background."""
        with self._changed:
            self._busy_since = None
            self._worker = threading.Thread(target=self._work, name="hearing", daemon=True)
            self._worker.start()

    def listen_for(self, ask: Ask) -> None:
        """Open an ask. Sound that is already waiting keeps the one that it was made under."""
        self._ask = ask

    def feed(self, block: Block) -> None:
        """Queue a block, even while the recogniser loads. It never waits."""
        with self._changed:
            if self._ask is None:
                return
            self._backlog.append((block, self._ask))
            if len(self._backlog) > (BACKLOG if self._caught_up else WHILE_LOADING):
                while len(self._backlog) > (KEPT if self._caught_up else BACKLOG):
                    self._backlog.popleft()
                first, ask = self._backlog[0]
                self._backlog[0] = replace(first, gap=True), ask
            self._changed.notify_all()
            if self._busy_since is not None and time.monotonic() - self._busy_since > self._hung:
                log.warning("The recogniser has hung, so another is being started.")
                self._set_ready(False)
                self.start()

    def cut(self) -> None:
        """The microphone has gone or been reopened, so whatever was being said has no end."""
        self.feed(Block(silence(0.02, HEARING_RATE), silence(0.02, HEARING_RATE), gap=True))

    def close(self) -> None:
        """End the thread, waiting briefly so that native code is not cut off as the program exits."""
        with self._changed:
            worker, self._worker = self._worker, None
            self._changed.notify_all()
        if worker:
            worker.join(5)

    def _wanted(self) -> bool:
        return self._worker is threading.current_thread()

    def _set_ready(self, ready: bool) -> None:
        self._busy_since = None
        self._set_talking(False)
        self._on_mending(False)
        self._on_ready(ready)

    def _set_talking(self, talking: bool) -> None:
        if talking != self._talking:
            self._talking = talking
            self._post(Talking(talking))

    def _work(self) -> None:
        failures = 0
        while self._wanted():
            began = time.monotonic()
            try:
                with contextlib.closing(self._open()) as recogniser:
                    self._listen(recogniser)
            except Exception as error:
                failures = 1 if time.monotonic() - began > LAST_RETRY else failures + 1
                self._recover(error, failures)

    def _recover(self, error: Exception, failures: int) -> None:
        with self._changed:
            if not self._wanted():
                return
            if failures <= 2:
                log.warning("The recogniser failed: %s", error, exc_info=not isinstance(error, UserError))
            if failures == 2:  # one failure that mends at once is not worth the table's time
                self._post(Notice("sound.no_recogniser"))
            self._set_ready(False)
            wait = min(FIRST_RETRY * (2 ** min(failures - 1, 10) - 1), LAST_RETRY)
            self._changed.wait_for(lambda: not self._wanted(), wait)

    def _listen(self, recogniser: "Recogniser") -> None:
        from host.voice.echo_filter import Earshot  # slow to import, and the first word must not wait

        earshot = Earshot(recogniser, interrupt=self._interrupt)
        opened = None
        with self._changed:
            if self._wanted():
                self._set_ready(True)
        while work := self._next():
            block, ask = work
            if ask is not opened:
                earshot.listen_for(opened := ask)
            for heard in earshot.feed(block, len(self._backlog) * BLOCK / HEARING_RATE):
                if self._wanted():
                    self._post(heard)
            if self._wanted():
                self._set_talking(earshot.talking and not block.gap)
                self._on_mending(earshot.mending and not block.gap)
                self.competing = earshot.competing

    def _next(self) -> tuple[Block, Ask] | None:
        with self._changed:
            if self._wanted():
                self._busy_since = None
            self._changed.wait_for(lambda: self._backlog or not self._wanted())
            if not self._wanted():
                return None
            self._busy_since = time.monotonic()
            self._caught_up |= len(self._backlog) <= KEPT
            return self._backlog.popleft()
