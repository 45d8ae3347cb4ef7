"""A serial line to a simulated controller, in simulated time, with every fault that a real one has."""

import random
from collections import Counter
from dataclasses import dataclass

from hardware.errors import HardwareError


class Killed(BaseException):
    """The host process has died on the spot."""


@dataclass
class Faults:
    """Chances: the first for each byte, the others for each read or write."""

    byte: float = 0
    repeat: float = 0
    reset: float = 0
    unplug: float = 0
    kill: float = 0


class Wire:
    """Pass `open` to a `Dispenser`. Opening resets the controller, as it does a Nano."""

    def __init__(self, controller, faults=None, seed=0):
        self.controller = controller
        self.faults = faults or Faults()
        self.plugged = True
        self.suffered = Counter()
        self.ms = 0
        self._rng = random.Random(seed)
        self._sent = b""
        self._booting = 0

    def open(self):
        if not self.plugged:
            raise HardwareError("No dispenser is plugged in.", "Plug it in.")
        self._reset()
        return self

    def write(self, data):
        self._misfortune()
        self._sent += self._garble(data)

    def read(self):
        self._misfortune()
        sent, self._sent = self._sent, b""
        self.ms += 50
        if self._booting:
            self._booting -= 1
            sent = b""
        return self._garble(self.controller.run(50, sent))

    def close(self):
        self._sent = b""

    def strikes(self, fault):
        """Whether the fault happens now."""
        struck = self._rng.random() < getattr(self.faults, fault)
        self.suffered[fault] += struck
        return struck

    def _reset(self):
        self.controller.reset()
        self._booting = self._rng.randrange(40)  # the bootloader is deaf for up to two seconds

    def _misfortune(self):
        if self.strikes("kill"):
            self.controller.run(self._rng.randrange(3000), self._sent[: self._rng.randrange(99)])
            raise Killed
        if self.strikes("reset"):
            self._reset()
        if not self.plugged or self.strikes("unplug"):
            self.controller.reset()
            raise OSError("unplugged")

    def _garble(self, data):
        if data and self.strikes("repeat"):
            data *= 2
        if not self.faults.byte:
            return data
        out = bytearray()
        for byte in data:
            if self._rng.random() >= self.faults.byte:
                out.append(byte)
                continue
            kind = self._rng.choice(["dropped", "doubled", "corrupted"])
            self.suffered[kind] += 1
            out += bytes(
                {"dropped": [], "doubled": [byte] * 2, "corrupted": [self._rng.randrange(256)]}[kind]
            )
        return bytes(out)
