import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.tokens import Purse, Transfer, bank, moved, transfers


@pytest.mark.parametrize(
    ("purse", "score", "blue", "red"),
    [
        (Purse(), 7, 4, 1),
        (Purse(4, 1), 10, 0, 1),
        (Purse(4, 1), 4, 0, -1),
        (Purse(4, 1), 6, -1, 0),
        (Purse(4, 1), 9, 2, 0),
        (Purse(1, 2), 6, 2, -1),  # paying the last blue would leave nothing to bet 1 with
        (Purse(1, 2), 5, 1, -1),
        (Purse(1, 0), 0, -1, 0),
        (Purse(), 3, 3, 0),
    ],
)
def test_the_fewest_tokens_that_leave_a_blue_one(purse, score, blue, red):
    assert transfers({0: purse}, {0: score}) == (Transfer(0, blue, red),)


def test_a_short_bank_owes_points_and_pays_them_when_it_can():
    purses = {0: Purse(30, 20), 1: Purse(29, 20)}
    made = transfers(purses, {0: 93, 1: 89})
    assert made == (Transfer(0, 1, 0, owed=2),)
    assert transfers(moved(purses, made), {0: 93, 1: 87}) == (Transfer(1, -2, 0), Transfer(0, 2, 0))


def test_a_leaver_hands_everything_in():
    assert transfers({0: Purse(4, 1), 1: Purse(2, 3)}, {0: 7}) == (Transfer(1, -2, -3),)


@given(st.lists(st.lists(st.integers(0, 30), min_size=8, max_size=8), max_size=6))
def test_the_bank_can_make_each_transfer_in_turn(rounds):
    purses = {}
    for scores in rounds:
        for transfer in transfers(purses, dict(enumerate(scores))):
            purses = moved(purses, [transfer])
            purse, stock = purses[transfer.seat], bank(purses)
            assert min(purse.blue, purse.red, stock.blue, stock.red, transfer.owed) >= 0
            assert purse.value + transfer.owed == scores[transfer.seat]
