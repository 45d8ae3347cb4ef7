"""Everything on the Pi's pins, opened and closed together."""

import contextlib
import time
from collections.abc import Callable, Set

from gpiozero import Factory

from hardware.buttons import Buttons, Key
from hardware.die import HoodedDie
from hardware.gpio import claiming, open_factory
from hardware.guard import Guard
from hardware.lamps import Lamps
from hardware.pins import PinMap


class Panel:
    """The buttons, lamps and die of a pin map. With no `factory`, they are the real pins."""

    def __init__(
        self,
        pins: PinMap,
        *,
        chip: int | None = None,
        factory: Factory | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.pins = pins
        self.clock = clock
        self.die: HoodedDie | None = None
        self._lamps: Lamps | None = None
        with contextlib.ExitStack() as opened:
            if factory is None:
                factory = opened.enter_context(contextlib.closing(open_factory(chip)))
                if pins.hood:
                    opened.callback(Guard(pins.hood.faces, chip).close)
            if pins.hood:  # first, in case a crash left it lit
                with claiming("die"):
                    self.die = opened.enter_context(contextlib.closing(HoodedDie(pins.hood, factory)))
            if pins.lamps:
                with claiming("lamps"):
                    self._lamps = Lamps(pins.lamps, len(pins.seats), factory)
                    opened.callback(self._lamps.close)
            with claiming("buttons"):
                self.buttons = opened.enter_context(contextlib.closing(Buttons(pins, factory, clock)))
            self._opened = opened.pop_all()

    def light(self, lit: Set[Key]) -> None:
        """Light these buttons' lamps, if the box has lamps."""
        if self._lamps:
            self._lamps.show(lit)

    def close(self) -> None:
        """Go dark and let go of the pins."""
        self._opened.close()
