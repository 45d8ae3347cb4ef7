"""Turn a line into sentences that a synthesiser can only read out."""

import re
import textwrap
import unicodedata

LONGEST = 200  # characters rendered at once, which bounds both the wait and the synthesiser's memory
MARKUP = frozenset("[]<>{}\\|*_~^`")  # [[...]] is phonemes to both synthesisers; the rest would be spelt out
SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bMr\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\b[DS][rt]\.)(?<!\b[A-Z]\.) ")


def sentences(text: str) -> list[str]:
    """The line in the pieces that are rendered and cached, free of markup and control characters."""
    plain = "".join(" " if c in MARKUP or unicodedata.category(c).startswith("C") else c for c in text)
    return [
        piece
        for sentence in SENTENCE_END.split(" ".join(plain.split()))
        for piece in textwrap.wrap(sentence, LONGEST)
        if any(c.isalnum() for c in piece)
    ]
