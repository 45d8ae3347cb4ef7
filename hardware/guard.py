"""A child process that darkens the die if the host is killed, which can leave a pin driven high.

It waits on a pipe from the host. A byte dismisses it; the pipe closing without one means a crash.
"""

import contextlib
import signal
import subprocess
import sys
import time
from collections.abc import Sequence

from gpiozero import OutputDevice

from hardware.errors import HardwareError
from hardware.gpio import claiming, open_factory

_TRIES = 20


class Guard:
    """Watches over these pins. It is a fresh process, since a fork would inherit lgpio's claims."""

    def __init__(self, pins: Sequence[int], chip: int | None) -> None:
        command = [sys.executable, "-m", __name__, "auto" if chip is None else str(chip), *map(str, pins)]
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)

    def close(self) -> None:
        """Dismiss the guard, once the die is dark."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.communicate(b".", timeout=5)


def _watch(chip: int | None, pins: Sequence[int]) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd sends it to what a dead service leaves
    if sys.stdin.buffer.read(1):
        return
    factory = open_factory(chip)
    for pin in pins:
        for _ in range(_TRIES):  # the kernel may not have freed the dead host's pins yet
            with contextlib.suppress(HardwareError), claiming("die"):
                OutputDevice(pin, initial_value=False, pin_factory=factory).close()
                break
            time.sleep(0.02)


if __name__ == "__main__":
    _watch(None if sys.argv[1] == "auto" else int(sys.argv[1]), [int(pin) for pin in sys.argv[2:]])
