"""Every switch in the box, as one clean stream of presses and releases in the order they happened."""

import contextlib
import queue
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from gpiozero import Factory, InputDevice

from hardware.pins import PinMap

FILTER = 0.010  # lgpio reports a level once it has held this long, so it delays every press alike
SETTLE = 0.025  # a release counts once the contact has stayed open this long
RECHECK = 0.05  # how often levels are read, in case an edge was lost
STUCK = 20.0


class Key(NamedTuple):
    """A switch: "green" or "red" at a place, or "host", "hood green", "hood red" or "lid"."""

    name: str
    place: int | None = None


HOST, LID = Key("host"), Key("lid")
HOOD_BUTTONS = (Key("hood green"), Key("hood red"))


class Edge(NamedTuple):
    """A switch has closed (`down`) or opened."""

    key: Key
    down: bool
    at: float


def switch_pins(pins: PinMap) -> dict[Key, int]:
    """The pin of each switch that the box has."""
    found: dict[Key, int] = {}
    for place, pair in enumerate(pins.seats):
        found |= {Key("green", place): pair.green, Key("red", place): pair.red}
    if pins.host_button is not None:
        found[HOST] = pins.host_button
    if pins.hood:
        found |= {HOOD_BUTTONS[0]: pins.hood.green, HOOD_BUTTONS[1]: pins.hood.red, LID: pins.hood.lid}
    return found


@dataclass
class _Contact:
    closed: bool  # as the last edge left it
    down: bool  # as it was last reported
    changed: float
    doubted: bool = False  # at the last recheck its level disagreed with `closed`


class Buttons:
    """Switches wired from a pin to ground. One that is closed at the start gives no press."""

    def __init__(self, pins: PinMap, factory: Factory, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._edges: queue.SimpleQueue[Edge] = queue.SimpleQueue()
        self._inputs = {}
        self._handlers = {key: partial(self._enqueue, key) for key in switch_pins(pins)}  # pins hold weakly
        with contextlib.ExitStack() as claimed:
            for key, pin in switch_pins(pins).items():
                device = InputDevice(pin, pull_up=True, pin_factory=factory)
                self._inputs[key] = claimed.enter_context(device)
                # Not gpiozero's Button: after a lost release, that drops the next press as a repeat.
                device.pin.bounce, device.pin.edges = FILTER, "both"
                device.pin.when_changed = self._handlers[key]
            self._claimed = claimed.pop_all()
        self._checked = clock()
        levels = {key: self.is_closed(key) for key in self._inputs}
        self._contacts = {key: _Contact(level, level, self._checked) for key, level in levels.items()}

    def is_closed(self, key: Key) -> bool:
        """The switch's level this instant."""
        return bool(self._inputs[key].is_active)

    def read(self, wait: float = 0) -> list[Edge]:
        """What has happened since the last call, waiting up to `wait` seconds for something."""
        raw = []
        with contextlib.suppress(queue.Empty):
            raw.append(self._edges.get(timeout=wait))
            while True:
                raw.append(self._edges.get_nowait())
        clean = [edge for each in raw for edge in self._take(each)]
        now = self._clock()
        clean += [edge for lost in self._lost_edges(now) for edge in self._take(lost)]
        return clean + [edge for key in self._contacts for edge in self._release(key, now)]

    def stuck(self) -> list[Key]:
        """The buttons that have been down for longer than anyone would hold them."""
        since = self._clock() - STUCK
        return [key for key, c in self._contacts.items() if c.closed and c.changed < since and key != LID]

    def close(self) -> None:
        """Let go of the pins."""
        self._claimed.close()

    def _enqueue(self, key: Key, ticks: object, level: int) -> None:
        # This runs on lgpio's only callback thread, which any delay stalls and any exception kills.
        self._edges.put(Edge(key, not level, self._clock()))

    def _take(self, edge: Edge) -> list[Edge]:
        contact = self._contacts[edge.key]
        clean = self._release(edge.key, edge.at)
        if edge.down != contact.closed:
            contact.closed, contact.changed, contact.doubted = edge.down, edge.at, False
        if edge.down and not contact.down:
            contact.down = True
            clean.append(edge)
        return clean

    def _release(self, key: Key, now: float) -> list[Edge]:
        contact = self._contacts[key]
        if contact.down and not contact.closed and now - contact.changed >= SETTLE:
            contact.down = False
            return [Edge(key, False, contact.changed)]
        return []

    def _lost_edges(self, now: float) -> list[Edge]:
        if now - self._checked < RECHECK:
            return []
        self._checked = now
        lost = []
        for key, contact in self._contacts.items():
            differs = self.is_closed(key) != contact.closed
            if differs and contact.doubted:
                lost.append(Edge(key, not contact.closed, now))
            contact.doubted = differs
        return lost
