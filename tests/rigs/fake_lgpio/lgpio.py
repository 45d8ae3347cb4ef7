"""Stands in for lgpio under gpiozero's real backend. Levels outlive the process, as a Pi's pins can.

In the folder $FAKE_PI, `chips` lists "number label" pairs, `busy` lists claimed pins; `log` is ours.
"""

import os
from pathlib import Path
from types import SimpleNamespace

from gpiozero.pins.local import LocalPiFactory

PI = Path(os.environ["FAKE_PI"])
BOTH_EDGES, FALLING_EDGE, RISING_EDGE = 3, 2, 1
SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
_OUTPUT = 2
_modes, _levels = {}, {}

LocalPiFactory._get_revision = lambda self: 0xD04170  # a Pi 5
Path(".lgd-nfy0").touch()


class error(Exception):
    pass


def _log(*words):
    with (PI / "log").open("a") as log:
        print(*words, file=log)


def _chips():
    return dict(line.split() for line in (PI / "chips").read_text().splitlines())


def gpiochip_open(chip):
    if str(chip) not in _chips():
        raise error("can not open gpiochip")
    _log("open", chip)
    return chip


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle}", _chips()[str(handle)]]


def gpio_claim_input(handle, pin, flags=0):
    if (PI / "busy").exists() and str(pin) in (PI / "busy").read_text().split():
        raise error("GPIO busy")
    _modes[pin], _levels[pin] = flags, flags == SET_PULL_UP


def gpio_claim_output(handle, pin):
    _modes[pin] = _OUTPUT
    gpio_write(handle, pin, False)


def gpio_write(handle, pin, level):
    _levels[pin] = level
    _log("write", pin, int(level))


def gpio_set_debounce_micros(handle, pin, micros):
    if micros:
        _log("debounce", pin, micros)


def gpio_read(handle, pin):
    return _levels[pin]


def gpio_get_mode(handle, pin):
    return _modes[pin]


def callback(*arguments):
    return SimpleNamespace(cancel=lambda: None)


def _nothing(*arguments):
    pass


gpiochip_close = gpio_free = gpio_claim_alert = _nothing
