import itertools

import pytest

from hardware.buttons import HOOD_BUTTONS
from hardware.die import FACES, LOOK, SHOW, TUMBLE, TUMBLE_STEP, HoodedDie
from hardware.gestures import HOLD
from hardware.mock_board import MockBoard
from hardware.pins import PRESETS

GREEN, RED = HOOD_BUTTONS


class Hood:
    def __init__(self, face):
        self.board = MockBoard(PRESETS["reference"])
        self.die, self.now = HoodedDie(self.board.pins.hood, self.board.factory), 0.0
        self.die.hide(face)

    def run(self, seconds, *held, lid_shut=True):
        """What is lit in each hundredth of a second."""
        lit = []
        for _ in range(round(seconds * 100)):
            self.die.update(self.now, lid_shut=lid_shut, held=set(held))
            lit.append("".join(self.board.faces))
            self.now += 0.01
        return lit


def test_the_tumble_is_the_same_for_every_face_and_longer_than_a_tap():
    looks = {face: Hood(face).run(1, GREEN) for face in FACES}
    assert len({tuple(lit[:72]) for lit in looks.values()}) == 1
    assert [lit[-1] for lit in looks.values()] == list(FACES)
    assert [face for face, _ in itertools.groupby(looks["T"])] == ["", *FACES, *FACES, "", "T"]
    assert len(TUMBLE) * TUMBLE_STEP > HOLD


@pytest.mark.parametrize(("held", "lid_shut"), [((), True), ((GREEN,), False), ((), False)])
def test_it_goes_dark_at_once_and_may_be_looked_at_again(held, lid_shut):
    hood = Hood("F")
    hood.run(1, GREEN)
    assert set(hood.run(1, *held, lid_shut=lid_shut)) == {""}
    assert hood.run(1, GREEN)[-1] == "F"


def test_a_look_times_out_and_a_stuck_button_leaves_the_other_working():
    hood = Hood("star")
    hood.run(LOOK + 0.01, GREEN)
    assert set(hood.run(10, GREEN)) == {""}
    assert hood.run(1, GREEN, RED)[-1] == "star"
    assert set(hood.run(1, GREEN)) == {""}


def test_a_button_held_from_before_a_roll_does_not_show_it():
    hood = Hood(None)
    assert set(hood.run(1, RED)) == {""}
    hood.die.hide("T")
    assert set(hood.run(1, RED)) == {""} and not hood.die.seen


def test_a_reveal_shows_with_the_lid_open_for_a_while_and_never_the_next_roll():
    hood = Hood("T")
    hood.die.reveal("T", hood.now)
    assert set(hood.run(1)) == {""}
    assert set(hood.run(1, lid_shut=False)) == {"T"}
    assert hood.run(SHOW, lid_shut=False)[-1] == ""
    hood.die.reveal("T", hood.now)
    hood.run(1, lid_shut=False)
    hood.die.hide("F")
    assert hood.board.faces == [] and set(hood.run(1, lid_shut=False)) == {""}


def test_closing_darkens_it():
    hood = Hood("T")
    hood.run(1, GREEN)
    hood.die.close()
    assert hood.board.faces == []
