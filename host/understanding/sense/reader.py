"""The odds of what a sentence comes to, as lists of edits.

The networks give the chance that a clause begins at each word, of each label for a clause, and of each role
for a word once the label is known. Every likely choice of the three is put together into edits, and the
chances of those that agree are added. A choice that leaves something unaccounted for comes to nothing.
"""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise, product
from math import prod
from pathlib import Path

import numpy as np

import models
from host.contract.ask import Ask, Edit
from host.contract.meaning import Meaning
from host.language.normalise import NUMBERS
from host.understanding import bars
from host.understanding.edits import Clause, Edits, Form, Unaccounted
from host.understanding.offers import UNCLEAR, Offers, joined, offers_of
from host.understanding.sense.heads import Heads, Scan
from host.understanding.sense.labels import Labels
from host.understanding.sense.weights import Fitted, Floats, Role, Sign
from host.understanding.sentence import Sentence, sentence_of

Odds = dict[Edits, float]  # the likeliest first; what they leave of 1 is for talk

_NEGLIGIBLE = 0.015  # a lesser chance is not followed up
_BEAM = 8  # ways to cut a sentence, and to give roles in a clause
_ANY_QUESTION = (Edit(Meaning("query", "other")),)

log = logging.getLogger(__name__)


class Reader:
    """The encoder with our weights."""

    def __init__(self, folder: Path, fitted: Fitted) -> None:
        self._heads, self._labels = Heads(folder, fitted), Labels(fitted.labels)

    def odds(self, text: str, ask: Ask, *, typed: bool, addressed: bool) -> Odds:
        """In text that is not `addressed` to the host, commands need the wake word."""
        sentence = sentence_of(text, ask.players)
        if not sentence.words:
            return {}
        offers = offers_of(ask, sentence, addressed=addressed)
        scan = self._heads.scan(tuple((word.plain, int(word.signs)) for word in sentence.words))
        odds = _Parse(sentence, scan, self._labels, offers, typed).odds()
        if sentence.called and next(iter(odds), None) == _ANY_QUESTION:
            odds[_ANY_QUESTION] += max(1 - sum(odds.values()), 0)  # put to the host by name, it is no talk
        return odds


class _Parse:
    """One sentence at one ask."""

    def __init__(self, sentence: Sentence, scan: Scan, labels: Labels, offers: Offers, typed: bool) -> None:
        self._words, self._scan, self._labels = sentence.words, scan, labels
        self._offers, self._typed = offers, typed
        self._clauses: dict[tuple[int, int], Odds] = {}

    def odds(self) -> Odds:
        found: list[tuple[Edits, float]] = []
        starts = self._scan.starts()
        for cuts, chance in _likeliest(np.stack([1 - starts, starts], axis=1)):
            spans = list(
                pairwise([0, *(place for place, cut in enumerate(cuts, 1) if cut), len(self._words)])
            )
            ways = self._clause(*spans[0]).items() if len(spans) == 1 else self._several(spans)
            found += [(joined(edits, typed=self._typed), chance * share) for edits, share in ways]
        return self._pooled(found)

    def _several(self, spans: list[tuple[int, int]]) -> Iterator[tuple[Edits, float]]:
        """Each clause is what it most likely is, or else unclear. What is clear can still be taken."""
        choices = []
        for span in spans:
            best, chance = next(iter(self._clause(*span).items()), ((), 0.0))
            if (
                not span[0]
                and (aside := self._labels.agreement(self._scan.labels(*span), self._offers)) > chance
            ):
                best, chance = (), aside  # "yes, but Ben wants two", where there was no question
            chance *= chance >= bars.CLAUSE
            choices.append([way for way in ((best, chance), (None, 1 - chance)) if way[1] > _NEGLIGIBLE])
        for way in product(*choices) if sum(len(each) > 1 for each in choices) <= _BEAM else ():
            edits = tuple(edit for each, _ in way for edit in each or ())
            chance = prod(share for _, share in way)
            if edits and all(each is not None for each, _ in way):
                yield edits, chance
            elif edits and self._offers.answer(UNCLEAR.meaning):
                yield (*edits, UNCLEAR), chance
            elif edits:
                yield edits, chance * bars.UNACCOUNTED

    def _clause(self, start: int, end: int) -> Odds:
        if (start, end) not in self._clauses:
            labels = self._labels.chances(self._scan.labels(start, end), self._offers)
            self._clauses[start, end] = self._pooled(
                (edits, chance * share)
                for label, chance in labels.items()
                if chance > _NEGLIGIBLE
                for edits, share in self._assembled(label, start, end)
            )
        return self._clauses[start, end]

    def _assembled(self, label: str, start: int, end: int) -> Iterator[tuple[Edits, float]]:
        words, form, roles = self._words[start:end], Form.of(label), self._scan.roles(label, start, end)
        for row, word in zip(roles, words, strict=True):
            if not form.sign and word.plain not in NUMBERS:  # the label has the number, if there is one
                row[Role.NONE], row[Role.NUMBER] = row[Role.NONE] + row[Role.NUMBER], 0
            if Sign.PAUSE in word.signs:  # no name has a comma in it
                row[Role.NAME], row[Role.MORE] = row[Role.NAME] + row[Role.MORE], 0
        for chosen, share in _likeliest(roles):
            with suppress(Unaccounted):
                clause = Clause(words, [*map(Role, chosen)], self._words[:start], typed=self._typed)
                yield self._offers.fitted(clause.edits(form)), share

    def _pooled(self, ways: Iterable[tuple[Edits, float]]) -> Odds:
        """Ways that have the same effect count for the likeliest of them."""
        pools: dict[Edits, Odds] = {}
        for edits, chance in ways:
            pool = pools.setdefault(self._offers.effect(edits), {})
            pool[edits] = pool.get(edits, 0) + chance
        totals = [(max(pool, key=pool.__getitem__), min(sum(pool.values()), 1)) for pool in pools.values()]
        return dict(sorted(totals, key=lambda pair: -pair[1]))


def _likeliest(chances: Floats) -> list[tuple[tuple[int, ...], float]]:
    """The likeliest ways to choose a column in each row."""
    ways: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    for row in chances.tolist():
        likely = [(column, chance) for column, chance in enumerate(row) if chance > _NEGLIGIBLE]
        whole = sum(chance for _, chance in likely)
        ways = [
            ((*way, column), so_far * chance / whole) for way, so_far in ways for column, chance in likely
        ]
        ways = sorted(ways, key=lambda way: -way[1])[:_BEAM]
    return ways


_loading = threading.Lock()


def reader() -> Reader | None:
    """The one reader, loaded when first wanted. None while the encoder is not in the store."""
    try:
        folder = models.sentences(fetch=False)
    except models.ModelError:
        return None
    with _loading:
        return _load(folder)


@lru_cache(maxsize=1)
def _load(folder: Path) -> Reader | None:
    try:
        return Reader(folder, Fitted.load())
    except Exception as error:  # the tokenizer's own error has no narrower class
        log.warning("Only the taught phrases are understood: %s. %s", error, models.how_to_fetch("sentences"))
        return None
