"""Put a game's cards, mats and guide together as one PDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from random import Random

from engine.cards import StoryCard
from host.cards.fresh import fresh_first
from host.cards.pack import Card, Game
from host.printing import faces, mats
from host.printing.fonts import Document
from host.printing.guide import guide
from host.printing.paper import Paper, cut_marks, grid

CARDS_A_SHEET = 9
STARTER_CARDS = 6 * CARDS_A_SHEET


@dataclass(frozen=True)
class Kit:
    """A finished PDF."""

    pdf: bytes
    cards: int
    sheets: int


def make_kit(
    game: Game,
    deck: Sequence[Card],
    *,
    paper: Paper,
    starter: bool = False,
    backs: bool = True,
    fonts: Sequence[Path] = (),
) -> Kit:
    """With `backs`, every second page is the reverse of the one before."""
    # Shuffled, so that a sheet which prints darker or off centre does not mark the Fibs.
    cards = fresh_first(deck, {}, Random(0), STARTER_CARDS if starter else len(deck))
    pdf = Document(paper.value, (text for card in cards for text in _texts(card)), fonts)
    pdf.set_title(f"Tall Tale: {game.title()}")
    for start in range(0, len(cards), CARDS_A_SHEET):
        pdf.add_page()
        boxes = grid(pdf, 3, 3)
        cut_marks(pdf, boxes)
        for box, card in zip_longest(boxes, cards[start : start + CARDS_A_SHEET]):
            faces.front(pdf, box, card, game)
        if backs:
            pdf.add_page()
            for box in boxes:
                faces.back(pdf, box, game)
    if game == "fib":
        mats.storyboard(pdf)
    else:
        pdf.add_page()
        boxes = grid(pdf, 2, 4)
        cut_marks(pdf, boxes)
        for box in boxes:
            mats.betting_mat(pdf, box)
    if backs:
        pdf.add_page()  # left empty, so that the guide has a sheet of its own
    guide(pdf, game)
    sheets = (pdf.pages_count + 1) // 2 if backs else pdf.pages_count
    return Kit(bytes(pdf.output()), len(cards), sheets)


def _texts(card: Card) -> Sequence[str]:
    return [card.text] if isinstance(card, StoryCard) else card.questions
