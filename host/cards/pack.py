"""What a pack is, and how large it may be."""

from dataclasses import dataclass
from typing import Literal

from engine.cards import QuestionCard, StoryCard

Game = Literal["fib", "leg"]
Card = StoryCard | QuestionCard

MAX_BYTES = 1_000_000
MAX_ROWS = 5_000
MAX_TEXT = 160
QUESTIONS_A_CARD = 3


@dataclass(frozen=True)
class PackCard:
    """A card, and whether it is dealt when only the kids' cards are wanted."""

    card: Card
    kids: bool = False


Pack = tuple[PackCard, ...]


def summary(pack: Pack) -> str:
    """Such as "12 story cards, 1 question card; 4 for kids"."""
    stories = sum(isinstance(each.card, StoryCard) for each in pack)
    own = sum(isinstance(each.card, QuestionCard) and not each.card.questions for each in pack)
    counts = {"story": stories, "question": len(pack) - stories - own, "create-your-own": own}
    kinds = [f"{count} {kind} card{'s' * (count != 1)}" for kind, count in counts.items() if count]
    return f"{', '.join(kinds)}; {sum(each.kids for each in pack) or 'none'} for kids"
