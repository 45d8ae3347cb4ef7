"""The wiring diagram, drawn from a pin map. `python -m hardware.wiring docs/images` redraws the presets."""

import sys
from html import escape
from pathlib import Path

from hardware.lamps import lamp_order, registers
from hardware.pins import PRESETS, PinMap

# The 40-pin header in order: a BCM number, or the name of a pin that is not ours to use.
HEADER: tuple[int | str, ...] = (
    *("3V3", "5V", 2, "5V", 3, "GND", 4, 14, "GND", 15, 17, 18, 27, "GND", 22, 23, "3V3", 24, 10, "GND"),
    *(9, 25, 11, 8, "GND", 7, "ID", "ID", 5, "GND", 6, 12, 13, "GND", 19, 16, 26, 20, "GND", 21),
)
DIE_OHMS = 330
DIE_MILLIAMPS = (3.3 - 2.0) / DIE_OHMS * 1000  # through a red LED; one face is lit at a time

_INK, _GREY, _GREEN, _RED, _BLUE, _AMBER = "#222", "#888", "#1a7f37", "#c62828", "#1558b0", "#a65e00"
_WIDTH, _ROW = 980, 22
_CHAIN = {"data": "SER (14) of the first 74HC595", "clock": "SRCLK (11) of every 74HC595"}
_CHAIN["latch"] = "RCLK (12) of every 74HC595"
_NANO = (
    ("USB", "the Pi, which also powers the Nano", _INK),
    ("D2, D3", "exit sensors, blue and red: open collector, low while a token passes", _BLUE),
    (
        "D5, D6",
        "hoppers, blue and red: 220 Ω to a logic-level MOSFET's gate, 10 kΩ from gate to ground",
        _AMBER,
    ),
    ("D7, D8", "to ground only if that channel, blue or red, is a servo tube", _GREY),
    ("D9, D10", "servo signals, blue and red", _AMBER),
    ("GND", "the sensors, the MOSFETs' sources and the motor supply's negative", _INK),
)


def _text(x: float, y: float, words: str, colour: str = _INK, anchor: str = "start", size: int = 13) -> str:
    place = f'x="{x}" y="{y + 4}" text-anchor="{anchor}"'
    return f'<text {place} fill="{colour}" font-size="{size}">{escape(words)}</text>'


def _wire(x1: float, x2: float, y: float, colour: str) -> str:
    return f'<path d="M{x1} {y}H{x2}" stroke="{colour}" stroke-width="2"/>'


def _chip(x: float, y: float, width: float, height: float) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="#f1f1ec" stroke="{_INK}"/>'


def _destination(key: str) -> tuple[str, str]:
    match key.split("."):
        case ["seats", place, colour]:
            return f"seat {int(place) + 1} {colour} button — ground", _GREEN if colour == "green" else _RED
        case ["lamps", line]:
            return _CHAIN[line], _BLUE
        case ["hood", "lid"]:
            return "hood lid switch, closed when shut — ground", _AMBER
        case ["hood", "green" | "red" as colour]:
            return f"hood {colour} button — ground", _AMBER
        case ["hood", face]:
            name = {"face_t": "T", "face_f": "F", "face_star": "star"}[face]
            return f"{DIE_OHMS} Ω — hood LED {name} — ground", _AMBER
    return "host button — ground", _INK


def _header(pins: PinMap, top: int) -> list[str]:
    wired: dict[int, tuple[str, str]] = {HEADER.index(pin): _destination(key) for key, pin in pins.uses()}
    wired[HEADER.index("GND")] = ("ground: switches, hood, chips and lamp supply", _INK)
    if pins.lamps:
        wired[HEADER.index("3V3")] = ("VCC (16) and SRCLR (10) of every 74HC595", _BLUE)
    middle = _WIDTH // 2
    parts = [
        _text(20, top, "Raspberry Pi header", size=17),
        _chip(middle - 110, top + 14, 220, 20 * _ROW + 10),
    ]
    for index, name in enumerate(HEADER):
        y, side = top + 30 + index // 2 * _ROW, 1 if index % 2 else -1
        anchor = "start" if side > 0 else "end"
        words, colour = wired.get(index, ("", _GREY))
        parts.append(
            f'<circle cx="{middle + side * 14}" cy="{y}" r="10" fill="{colour if words else "#aaa"}"/>'
        )
        parts.append(_text(middle + side * 14, y, str(index + 1), "#fff", "middle", 11))
        parts.append(
            _text(middle + side * 32, y, name if isinstance(name, str) else f"GPIO{name}", colour, anchor)
        )
        if words:
            parts.append(_wire(middle + side * 95, middle + side * 145, y, colour))
            parts.append(_text(middle + side * 152, y, words, colour, anchor))
    return parts


def _lamps(seats: int, top: int) -> list[str]:
    parts = [_text(20, top, "Lamps", size=17)]
    order = lamp_order(seats)
    for register in range(registers(seats)):
        x = 20 + register * 320
        parts += [_chip(x, top + 16, 80, 9 * _ROW + 12), _chip(x + 105, top + 16, 85, 9 * _ROW + 12)]
        parts += [_text(x + 5, top + 30, f"74HC595 {register + 1}"), _text(x + 110, top + 30, "ULN2803A")]
        for bit, key in enumerate(order[register * 8 : register * 8 + 8]):
            y = top + 30 + (bit + 1) * _ROW
            colour = {"green": _GREEN, "red": _RED}.get(key.name, _INK)
            name = "host" if key.place is None else f"seat {key.place + 1} {key.name}"
            parts += [_text(x + 75, y, f"Q{'ABCDEFGH'[bit]} ({bit or 15})", anchor="end")]
            parts += [_wire(x + 80, x + 105, y, _BLUE), _wire(x + 190, x + 210, y, colour)]
            parts += [_text(x + 110, y, f"{bit + 1}"), _text(x + 185, y, f"{18 - bit}", anchor="end")]
            parts.append(_text(x + 215, y, name, colour))
    notes = (
        "Chain each QH' (9) to the next SER (14). Ground OE (13), GND (8) and each ULN2803A's pin 9.",
        "Put 100 nF across each register. Each lamp goes from its ULN2803A pin to the lamp supply's +5 V.",
    )
    return parts + [_text(20, top + 248 + row * _ROW, note) for row, note in enumerate(notes)]


def _dispenser(top: int) -> list[str]:
    parts = [_text(20, top, "Dispenser: Arduino Nano", size=17), _chip(20, top + 16, 80, 6 * _ROW + 10)]
    for row, (pin, words, colour) in enumerate(_NANO):
        y = top + 32 + row * _ROW
        parts += [_text(94, y, pin, anchor="end"), _wire(100, 140, y, colour), _text(147, y, words, colour)]
    note = "Motors and servos take their own fused supply. A hopper goes from its + to the MOSFET's drain, "
    return [*parts, _text(20, top + 178, note + "with a flyback diode across it.")]


def diagram(pins: PinMap, *, dispenser: bool = True) -> str:
    """An SVG of every wire in the box."""
    parts, top = _header(pins, 24), 504
    if pins.hood:
        draw = f"The die draws {DIE_MILLIAMPS:.0f} mA in all. A Pi allows 16 mA a pin, and 50 mA in all."
        parts.append(_text(20, top, draw))
    top += 40
    if pins.lamps:
        parts, top = parts + _lamps(len(pins.seats), top), top + 310
    if dispenser:
        parts, top = parts + _dispenser(top), top + 200
    size = f'width="{_WIDTH}" height="{top}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="Arial, sans-serif">'
    return "\n".join([opening, f'<rect {size} fill="#fff"/>', *parts, "</svg>\n"])


if __name__ == "__main__":
    for preset, pin_map in PRESETS.items():
        Path(sys.argv[1], f"wiring-{preset}.svg").write_text(diagram(pin_map), encoding="utf-8")
