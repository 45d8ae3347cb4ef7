"""From a switch closing to its lamp changing, through the running box on gpiozero's mock pins.

python -m benchmarks.button_latency [PRESSES]
"""

import random
import sqlite3
import statistics
import sys
import time

from hardware.buttons import FILTER, Key
from hardware.mock_board import MockBoard
from host.box.box import Box
from host.box.settings import BoxSettings


def main(presses: int = 300) -> None:
    settings = BoxSettings(preset="eight", without=("dispenser",))
    board = MockBoard(settings.pins)
    box = Box(settings, lambda: sqlite3.connect(":memory:"), factory=board.factory)
    box.start(lambda message: None)
    rng, delays = random.Random(0), []
    for _ in range(presses):
        key = Key(rng.choice(["green", "red"]), rng.randrange(8))
        began = time.perf_counter()
        board.set(key, True)
        while key not in board.lamps:
            time.sleep(0.0001)
        delays.append(1000 * (time.perf_counter() - began))
        board.set(key, False)
        while board.lamps:
            time.sleep(rng.uniform(0.001, 0.02))
    box.close()
    print(f"median {statistics.median(delays):.1f} ms, worst {max(delays):.1f} ms of {presses} presses")
    print(f"On a Pi, lgpio's filter adds {1000 * FILTER:.0f} ms.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
