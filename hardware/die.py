"""The LED die in its hood. It shows a roll that it is given, and decides only when that may be seen."""

import contextlib
from collections.abc import Set
from typing import Literal

from gpiozero import Factory, OutputDevice

from hardware.buttons import Key
from hardware.pins import HoodPins

Face = Literal["T", "F", "star"]
FACES: tuple[Face, ...] = ("T", "F", "star")

TUMBLE: tuple[Face | None, ...] = (None, *FACES, *FACES, None)  # ends dark, so no result has a seam
TUMBLE_STEP = 0.09  # the whole tumble outlasts a tap, so a look is never taken for one
LOOK = 5.0  # the longest that one look lasts
SHOW = 20.0  # how long a revealed roll can be shown


class HoodedDie:
    """Three LEDs, each from its pin through 330 ohms to ground. Call `update` on every change and often."""

    def __init__(self, pins: HoodPins, factory: Factory) -> None:
        with contextlib.ExitStack() as claimed:
            self._leds = {
                face: claimed.enter_context(OutputDevice(pin, initial_value=False, pin_factory=factory))
                for face, pin in zip(FACES, pins.faces, strict=True)
            }
            self._claimed = claimed.pop_all()
        self.seen = False  # a look has lasted until the face showed
        self._face: Face | None = None
        self._lit: Face | None = None
        self._revealed: float | None = None
        self._looking: float | None = None
        self._held: Set[Key] = frozenset()
        self._spent: Set[Key] = frozenset()  # must be let go before they give another look

    def hide(self, face: Face | None) -> None:
        """Take a new secret roll, or none."""
        self.light(None)
        self._face, self._revealed, self._looking = face, None, None
        self._spent, self.seen = self._held, False

    def reveal(self, face: Face, now: float) -> None:
        """The roll is public: for a while, it shows whenever the lid is open."""
        self._face, self._revealed = face, now

    def update(self, now: float, *, lid_shut: bool, held: Set[Key]) -> None:
        """Light what may be seen, given the lid and the hood buttons that are down."""
        if self._revealed is not None and now - self._revealed >= SHOW:
            self.hide(None)
        self._held, self._spent = held, self._spent & held
        if self._looking is not None and now - self._looking >= LOOK:
            self._spent = held
        if self._face is None or not lid_shut or not held - self._spent:
            self._looking = None
            self.light(self._face if self._revealed is not None and not lid_shut else None)
            return
        if self._looking is None:
            self._looking = now
        step = int((now - self._looking) / TUMBLE_STEP)
        self.seen |= step >= len(TUMBLE)
        self.light(TUMBLE[step] if step < len(TUMBLE) else self._face)

    def light(self, face: Face | None) -> None:
        """Drive the LEDs directly, as the wiring check does. The next `update` overrides it."""
        if face != self._lit:
            if self._lit:
                self._leds[self._lit].off()
            if face:
                self._leds[face].on()
            self._lit = face

    def close(self) -> None:
        """Go dark and let go of the pins."""
        with self._claimed:
            self.hide(None)
