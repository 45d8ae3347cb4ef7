"""The moves of `fib`. Board positions count from 1, and places in a hand from 0."""

from dataclasses import dataclass

from engine.moves import Move


@dataclass(frozen=True)
class Ready(Move):
    """The next storyteller is ready, which ends the chance to call "Thief"."""

    seat: int


@dataclass(frozen=True)
class NoThief(Move):
    """Nobody calls "Thief"."""


@dataclass(frozen=True)
class Swap(Move):
    """Change one card of a dealt hand."""

    seat: int
    index: int


@dataclass(frozen=True)
class Lay(Move):
    """Lay three cards of a dealt hand, in story order."""

    seat: int
    indexes: tuple[int, ...]


@dataclass(frozen=True)
class Again(Move):
    """The table has the story repeated."""


@dataclass(frozen=True)
class Pass(Move):
    """A listener accuses nothing more."""

    seat: int


@dataclass(frozen=True)
class Accuse(Move):
    """A listener calls one card a Fib. With dealt hands the engine judges, and ignores `was_fib`."""

    seat: int
    card: int
    was_fib: bool | None = None


@dataclass(frozen=True)
class Claim(Move):
    """The storyteller claims some of the table's own cards."""

    seat: int
    count: int


@dataclass(frozen=True)
class Take(Move):
    """The storyteller claims dealt cards by board position, every Fib among them."""

    seat: int
    cards: tuple[int, ...]


@dataclass(frozen=True)
class Thief(Move):
    """Someone challenges the claim. With dealt hands the engine judges, and ignores `caught`."""

    seat: int
    caught: bool | None = None
