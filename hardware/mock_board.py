"""What is wired to the pins, simulated on gpiozero's mock pins: switches, shift registers and LEDs."""

from collections.abc import Callable

from gpiozero.pins.mock import MockFactory, MockPin

from hardware.buttons import Key, switch_pins
from hardware.die import FACES, Face
from hardware.lamps import lamp_order, registers
from hardware.pins import PinMap


class _WiredPin(MockPin):  # type: ignore[misc]
    """A pin that tells the board of each change, and keeps no history to grow without bound."""

    on_change: Callable[[bool], None] | None = None

    def _change_state(self, value: bool) -> bool:
        changed: bool = super()._change_state(value)
        self.states.clear()
        if changed and self.on_change:
            self.on_change(bool(value))
        return changed


class MockBoard:
    """Give `factory` to a `Panel`, then work its switches and read its lights from here."""

    def __init__(self, pins: PinMap) -> None:
        self.pins = pins
        self.factory = MockFactory(pin_class=_WiredPin)
        self.lamps: frozenset[Key] = frozenset()
        self._switches = {key: self.factory.pin(pin) for key, pin in switch_pins(pins).items()}
        self._faces = [self.factory.pin(pin) for pin in (pins.hood.faces if pins.hood else ())]
        self._shifted = [True] * 8 * registers(len(pins.seats))  # a register wakes holding anything
        if pins.lamps:
            self._data = self.factory.pin(pins.lamps.data)
            self.factory.pin(pins.lamps.clock).on_change = self._shift
            self.factory.pin(pins.lamps.latch).on_change = self._latch

    def set(self, key: Key, closed: bool) -> None:
        """Close or open a switch."""
        if closed:
            self._switches[key].drive_low()
        else:
            self._switches[key].drive_high()

    def is_closed(self, key: Key) -> bool:
        """Whether a switch is closed."""
        return not self._switches[key].state

    @property
    def faces(self) -> list[Face]:
        """The faces of the die that are lit."""
        return [face for face, pin in zip(FACES, self._faces, strict=False) if pin.state]

    def _shift(self, rising: bool) -> None:
        if rising:
            self._shifted = [bool(self._data.state), *self._shifted[:-1]]

    def _latch(self, rising: bool) -> None:
        if rising:
            outputs = zip(lamp_order(len(self.pins.seats)), self._shifted, strict=False)
            self.lamps = frozenset(key for key, on in outputs if on)
