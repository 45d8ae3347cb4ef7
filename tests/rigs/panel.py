"""The reference box's panel on mock pins, with hands to work it and a clock that they move."""

from hardware.buttons import HOOD_BUTTONS, LID
from hardware.mock_board import MockBoard
from hardware.panel import Panel
from hardware.pins import PRESETS
from host.box.controls import Controls

STEP = 0.02


class Hands:
    def __init__(self, post, pins=PRESETS["reference"], closed=(LID,), **callbacks):
        self.now = 100.0
        self.board = MockBoard(pins)
        self.panel = Panel(pins, factory=self.board.factory, clock=lambda: self.now)
        self.controls = Controls(self.panel, post, **callbacks)
        self.signals = {}  # for `Controls.step`
        self.after_step = lambda: None
        for key in closed:
            self.set(key, True)

    def step(self):
        self.controls.step(**self.signals)
        self.after_step()

    def wait(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.now += STEP
            self.step()

    def set(self, key, closed):
        self.board.set(key, closed)
        self.step()

    def press(self, key, seconds=0.06):
        self.set(key, True)
        self.wait(seconds)
        self.set(key, False)
        self.wait(0.06)

    def tap(self, key, taps=1):
        """Tap, and then leave the button alone until the gesture is over."""
        for _ in range(taps):
            self.press(key)
        self.wait(0.5)

    def hold(self, key, seconds=0.9):
        self.press(key, seconds)
        self.wait(0.5)

    def look(self):
        """What the die settles on while a hood button is held."""
        self.set(HOOD_BUTTONS[0], True)
        self.wait(0.9)
        faces = self.board.faces
        self.set(HOOD_BUTTONS[0], False)
        self.wait(0.1)
        return faces
