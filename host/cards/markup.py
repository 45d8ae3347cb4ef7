"""The marks in a story card's text: `[an animal]` is a blank to fill, `{she}` a pronoun to swap."""

import re
from dataclasses import dataclass
from typing import Literal

_MARK = re.compile(r"\[([^\[\]{}]+)\]|\{([^\[\]{}]+)\}")


@dataclass(frozen=True)
class Run:
    """A stretch of a card's text, without its brackets."""

    text: str
    kind: Literal["plain", "blank", "pronoun"] = "plain"


def runs(text: str) -> list[Run]:
    """Split a story card's text for showing. A bracket with no partner stays plain text."""
    found = []
    end = 0
    for mark in _MARK.finditer(text):
        found.append(Run(text[end : mark.start()]))
        found.append(Run(mark[1], "blank") if mark[1] else Run(mark[2], "pronoun"))
        end = mark.end()
    found.append(Run(text[end:]))
    return [run for run in found if run.text]


def plain(text: str) -> str:
    """The words alone, for speech and captions."""
    return "".join(run.text for run in runs(text))


def stray_bracket(text: str) -> str | None:
    """The first bracket that is not part of a mark."""
    stray = re.search(r"[\[\]{}]", plain(text))
    return stray[0] if stray else None
