"""The lamps in the buttons, on a chain of 74HC595 shift registers with a ULN2803A driver on each."""

import contextlib
from collections.abc import Set

from gpiozero import Factory, OutputDevice

from hardware.buttons import HOST, Key
from hardware.pins import LampPins


def lamp_order(seats: int) -> list[Key]:
    """The lamp on each output, from QA of the register nearest the Pi."""
    return [HOST, *(Key(colour, place) for place in range(seats) for colour in ("green", "red"))]


def registers(seats: int) -> int:
    """How many shift registers that many seats need."""
    return -(-len(lamp_order(seats)) // 8)


class Lamps:
    """All the lamps. They change together, at the latch, so none flickers while bits pass through."""

    def __init__(self, pins: LampPins, seats: int, factory: Factory) -> None:
        self._order = lamp_order(seats)
        self._outputs = 8 * registers(seats)
        with contextlib.ExitStack() as claimed:
            self._data, self._clock, self._latch = (
                claimed.enter_context(OutputDevice(pin, pin_factory=factory))
                for pin in (pins.data, pins.clock, pins.latch)
            )
            self._claimed = claimed.pop_all()
        self._lit: frozenset[Key] | None = None
        self.show(frozenset())

    def show(self, lit: Set[Key]) -> None:
        """Light these lamps and no others."""
        if lit == self._lit:
            return
        self._lit = frozenset(lit)
        for output in reversed(range(self._outputs)):
            self._data.value = output < len(self._order) and self._order[output] in lit
            self._clock.on()
            self._clock.off()
        self._latch.on()
        self._latch.off()

    def close(self) -> None:
        """Put every lamp out and let go of the pins."""
        with self._claimed:
            self.show(frozenset())
