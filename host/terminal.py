"""The terminal: captions going out, and typed lines coming in."""

import io
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from host.contract.messages import Post, Quit, Typed
from host.contract.scene import Line, Scene
from host.language.pronunciation import as_spelt

LONGEST_LINE = 4096  # bytes; the rest of a longer line is dropped unread


class Captions:
    """Shows what the host says and hears, the scores, and what may be said now."""

    called = "my captions"

    def __init__(self, console: Console | None = None, *, echo_typed: bool = True) -> None:
        self._console = console or Console(highlight=False, soft_wrap=True)
        self._echo_typed = echo_typed
        self._scores = ""
        if isinstance(self._console.file, io.TextIOWrapper):
            self._console.file.reconfigure(errors="replace")  # a character that its encoding lacks is a "?"

    def start(self, post: Post) -> None:
        """Captions post nothing."""

    def show(self, scene: Scene) -> None:
        """Print what is new."""
        if scene.heard and self._echo_typed:
            self._print("heard", "".join(filter(str.isprintable, scene.heard)), "yellow")
        said = " ".join(cue.text for cue in scene.cues if isinstance(cue, Line))
        if said:
            self._print("host", said, "bold")
        scores = _scores(scene)
        if scores and scores != self._scores:
            self._print("score", scores, "cyan")
        offer = " | ".join(
            as_spelt(answer.say, scene.seats)
            for answer in scene.ask.answers
            if answer.say and not answer.command and answer.seats != frozenset()
        )
        if offer and said:
            self._print("say", f"{offer} | host, help", "dim")
        self._scores = scores

    def hush(self) -> None:
        """Captions cannot be interrupted."""

    def close(self) -> None:
        """Nothing to let go of."""

    def _print(self, label: str, text: str, style: str) -> None:
        self._console.print(Text(f"{label:>5}: {text}", style=style))


def _scores(scene: Scene) -> str:
    scores = view.scores if (view := scene.views.get(None)) else {}
    return ", ".join(f"{seat.name} {scores[seat.id]}" for seat in scene.seats if seat.id in scores)


class Keyboard:
    """Reads standard input, a line at a time. If it is the only input, its end is the evening's."""

    called = "my keyboard"

    def __init__(self, *, only_input: bool) -> None:
        self._only_input = only_input
        self._closed = threading.Event()

    def start(self, post: Post) -> None:
        """Begin reading."""
        threading.Thread(target=self._read, args=(post,), name="keyboard", daemon=True).start()

    def show(self, scene: Scene) -> None:
        """A keyboard shows nothing."""

    def hush(self) -> None:
        """A keyboard says nothing."""

    def close(self) -> None:
        """Pass on no more lines."""
        self._closed.set()

    def _read(self, post: Post) -> None:
        for line in self._lines():
            if self._closed.is_set():
                return
            text = line.decode("utf-8-sig", errors="replace")
            post(Quit() if text.strip().lower() in ("quit", "exit") else Typed(text))
        if self._only_input:
            post(Quit())

    def _lines(self) -> Iterator[bytes]:
        rest = b""
        for data in _typing():
            *lines, rest = (rest + data).replace(b"\r", b"\n").split(b"\n")
            yield from (line for line in lines if line.strip())
            rest = rest[:LONGEST_LINE]
        if rest.strip():
            yield rest


def _typing() -> Iterator[bytes]:
    """Standard input as it comes, in UTF-8 even from a Windows console."""
    # Not through Python's buffer: a thread that is blocked in it aborts the interpreter at exit.
    if sys.stdin and isinstance(buffer := sys.stdin.buffer, io.BufferedReader):
        with suppress(OSError, ValueError):
            while data := buffer.raw.read(LONGEST_LINE):
                yield data
