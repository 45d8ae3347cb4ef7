"""Turning presses into gestures: some taps in a row, or one hold. There is no I/O and no clock here.

A gesture is judged by the menu that was open at its first press, and ends as soon as nothing longer
on that menu could follow. A hold ends when it is let go, so a button that sticks means nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from hardware.buttons import Key

T = TypeVar("T")

HOLD = 0.7  # a press this long is a hold
TOO_LONG = 5.0  # and one this long is a stuck button or an elbow
GAP = 0.45  # taps closer than this are one gesture
PATIENCE = 1.5  # the longest that a gesture waits for one that began before it


@dataclass(frozen=True)
class Menu(Generic[T]):
    """What one button can mean at the moment."""

    taps: Mapping[int, T] = field(default_factory=dict)
    hold: T | None = None
    wraps: bool = False  # counting goes round, so that clicks can be padded
    quick: bool = False  # holding this button has another job, so only short presses are taps


@dataclass
class _Run(Generic[T]):
    menu: Menu[T]
    began: float
    pressed: float
    released: float | None = None
    taps: int = 1
    ended: float | None = None
    meaning: T | None = None


class Gestures(Generic[T]):
    """Follows every button at once, and gives the meanings in the order of their first presses."""

    def __init__(self) -> None:
        self._runs: dict[Key, _Run[T]] = {}
        self._waiting: list[_Run[T]] = []

    def press(self, key: Key, at: float, menu: Menu[T]) -> None:
        """A button went down. `menu` counts only if this begins a gesture."""
        self._age(at)
        if run := self._runs.get(key):
            run.taps, run.pressed, run.released = run.taps + 1, at, None
        else:
            run = self._runs[key] = _Run(menu, began=at, pressed=at)
            self._waiting.append(run)
        menu = run.menu
        could_be_hold = menu.quick or (menu.hold is not None and run.taps == 1)
        if not could_be_hold and not self._could_grow(run):
            self._end(run, at, menu.taps.get(run.taps))

    def release(self, key: Key, at: float) -> None:
        """A button came up."""
        self._age(at)
        if (run := self._runs.get(key)) is None:
            return
        run.released = at
        if at - run.pressed >= HOLD and run.taps == 1 and run.menu.hold is not None:
            self._end(run, at, run.menu.hold)
        elif not self._could_grow(run):
            self._end(run, at, run.menu.taps.get(run.taps))
        if run.menu.quick and at - run.pressed >= HOLD:
            del self._runs[key]  # taps may follow a look at once

    def finished(self, now: float) -> list[T]:
        """The meanings that are now certain."""
        self._age(now)
        ready, waiting = [], list[_Run[T]]()
        for run in self._waiting:
            if run.ended is None or (waiting and now - run.ended < PATIENCE):
                if run.ended is None or run.meaning is not None:
                    waiting.append(run)
            elif run.meaning is not None:
                ready.append(run.meaning)
        self._waiting = waiting
        return ready

    def busy(self) -> set[Key]:
        """The buttons with a gesture under way."""
        return {key for key, run in self._runs.items() if run.ended is None}

    def _age(self, now: float) -> None:
        # A run outlives its meaning until the button rests, which is what swallows mashing.
        for key, run in list(self._runs.items()):
            if run.released is None:
                if now - run.pressed >= (HOLD if run.menu.quick else TOO_LONG):
                    self._end(run, now, None)
            elif now - run.released >= GAP:
                taps = (run.taps - 1) % max(run.menu.taps, default=1) + 1 if run.menu.wraps else run.taps
                self._end(run, now, run.menu.taps.get(taps))
                del self._runs[key]

    @staticmethod
    def _could_grow(run: _Run[T]) -> bool:
        return run.menu.wraps or run.taps < max(run.menu.taps, default=0)

    @staticmethod
    def _end(run: _Run[T], at: float, meaning: T | None) -> None:
        if run.ended is None:
            run.ended, run.meaning = at, meaning
