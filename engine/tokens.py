"""The tokens of `leg`: what each seat holds, and what the banker moves when scores change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

RED_VALUE = 3


@dataclass(frozen=True)
class Purse:
    """Some tokens. A blue one is worth 1 and a red one 3."""

    blue: int = 0
    red: int = 0

    @property
    def value(self) -> int:
        return self.blue + RED_VALUE * self.red


FULL_BANK = Purse(blue=60, red=40)
OPENING_PURSE = Purse(blue=4, red=1)


@dataclass(frozen=True)
class Transfer:
    """Tokens from the bank to a seat, or back where negative. Opposite signs mean making change."""

    seat: int
    blue: int
    red: int
    owed: int = 0  # points that the seat still has no tokens for, as the bank ran short


def bank(purses: Mapping[int, Purse]) -> Purse:
    """The tokens that no seat holds."""
    held = purses.values()
    return Purse(FULL_BANK.blue - sum(p.blue for p in held), FULL_BANK.red - sum(p.red for p in held))


def moved(purses: Mapping[int, Purse], made: Iterable[Transfer]) -> dict[int, Purse]:
    """The purses after some transfers."""
    after = dict(purses)
    for transfer in made:
        purse = after.get(transfer.seat, Purse())
        after[transfer.seat] = Purse(purse.blue + transfer.blue, purse.red + transfer.red)
    return after


def transfers(purses: Mapping[int, Purse], scores: Mapping[int, int]) -> tuple[Transfer, ...]:
    """What to move so that every purse shows its score. A seat with no score hands everything in.

    Those who pay come first, and the bank can make each transfer in the order given.
    """
    held = {seat: purses.get(seat, Purse()) for seat in (*scores, *purses)}
    made = []
    for seat in sorted(held, key=lambda seat: scores.get(seat, 0) > held[seat].value):
        purse, score = held[seat], scores.get(seat, 0)
        if purse.value != score:
            held[seat] = new = _best_purse(purse, score, bank(held))
            if new != purse:
                made.append(Transfer(seat, new.blue - purse.blue, new.red - purse.red, score - new.value))
    return tuple(made)


def _best_purse(purse: Purse, score: int, stock: Purse) -> Purse:
    """Nearest to the score, then with a blue token to bet, then for the fewest tokens moved."""
    blues, reds = purse.blue + stock.blue, purse.red + stock.red
    if purse == Purse() and score == OPENING_PURSE.value and blues >= OPENING_PURSE.blue and reds:
        return OPENING_PURSE
    choices = (
        Purse(min(blues, score - RED_VALUE * red), red) for red in range(min(reds, score // RED_VALUE) + 1)
    )
    return min(
        choices,
        key=lambda new: (-new.value, new.blue == 0, abs(new.blue - purse.blue) + abs(new.red - purse.red)),
    )
