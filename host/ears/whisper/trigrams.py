"""How likely some words are as an answer to an ask, and as table talk: two word trigram models.

Whisper writes a word in pieces, so the spellings are kept in alphabetical order. The chance of a half-written
word is then that of a stretch of them. `scripts.fitting.hearing` counts the trigrams.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, partial
from math import log
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from host.contract.ask import Ask
from host.ears.whisper.prompt import names_at, taught
from host.ears.whisper.vocabulary import Piece
from host.language.phrasebook import WAKE_WORD

TRIGRAMS = Path(__file__).with_name("trigrams.npz")
FORMAT = 1
EDGE, UNKNOWN, PLAYER, STRANGER = range(4)  # stand for a sentence's start or end, and for classes of word
ANY = 0xFFFF  # in a context, in place of a word
TALK, EVERY_ASK, COMMANDS = "talk", "answers", "commands"  # models; the others are for kinds of ask
_PHRASES, _LIKE_TALK = 0.25, 0.12  # shares of an answer's next word: from the ask's phrases, and from talk
_TAUGHT = 6  # times as likely as another phrase
_ONE_UNKNOWN = 3e-4  # the share of all unknown words that is any one of them
_LETTER = 0.005  # the chance of each as a word, in any order, where a name may be spelt

Chances = NDArray[np.float64]


def spelt(text: str) -> list[str]:
    """The words of a text, as the trigrams count them."""
    return re.findall(r"[a-z0-9][a-z0-9']*", text.lower())


def key(model: int, before: int, last: int) -> int:
    """Of a context."""
    return model << 32 | before << 16 | last


@dataclass(frozen=True)
class Trigrams:
    """Each context has the chances of the words seen after it, and leaves a share to a shorter context."""

    models: list[str]
    spellings: list[str]  # in alphabetical order; "2" and "two" are spellings of one word
    words: NDArray[np.uint16]  # of each spelling
    shares: NDArray[np.float32]  # of its word's chance
    keys: NDArray[np.int64]  # of the contexts, in order
    left: NDArray[np.float16]
    starts: NDArray[np.int32]  # where each context's stretch of the next two begins
    nexts: NDArray[np.uint16]
    chances: NDArray[np.float16]

    @staticmethod
    @cache
    def load() -> "Trigrams":
        """Those that come with the program."""
        with np.load(TRIGRAMS) as stored:
            assert stored["format"] == FORMAT
            texts = [stored[name].tobytes().decode().split() for name in ("models", "spellings")]
            arrays = ("words", "shares", "keys", "left", "starts", "nexts", "chances")
            return Trigrams(*texts, *(stored[name] for name in arrays))

    def after(self, model: str, contexts: list[tuple[int, int]], base: Chances) -> Chances:
        """The chance of each word. The contexts are the shortest first, and `base` stands behind them all."""
        chances, index = base.copy(), self.models.index(model if model in self.models else EVERY_ASK)
        for context in contexts:
            at = int(self.keys.searchsorted(wanted := key(index, *context)))
            if at < len(self.keys) and self.keys[at] == wanted:
                own = slice(self.starts[at], self.starts[at + 1])
                chances *= float(self.left[at])
                chances[self.nexts[own]] += self.chances[own]
        return chances


class Odds(NamedTuple):
    """The natural logs of three chances of the same words."""

    as_answer: float = 0.0
    as_talk: float = 0.0
    as_words: float = 0.0  # in any order


class Written(NamedTuple):
    """Some words, of which the last may be unfinished."""

    words: tuple[str, ...] = ()
    partial: str = ""
    context: tuple[int, int] = (EDGE, EDGE)
    settled: Odds = Odds()  # of the whole words
    odds: Odds = Odds()  # with the unfinished one


class Language:
    """The trigrams at one ask, with its own phrases and its players' names."""

    def __init__(self, trigrams: Trigrams, ask: Ask) -> None:
        self._trigrams, self._kind = trigrams, ask.kind
        names = {word for name in names_at(ask) for word in spelt(name)}
        self._ids = dict.fromkeys(names, PLAYER)
        size, added = int(trigrams.words.max()) + 1, [(name, PLAYER, 1 / len(names)) for name in names]
        for word in sorted({word for phrase in ask.phrases for word in spelt(phrase.text)} - names):
            low, high = _stretch(trigrams.spellings, word, " ")
            known = [int(each) for each in trigrams.words[low:high] if each != STRANGER]
            self._ids[word] = known[0] if known else size + len(added)
            added += [] if known else [(word, self._ids[word], 1.0)]
        added.sort()
        places = [bisect_left(trigrams.spellings, word) for word, _, _ in added]
        self._spellings = sorted(trigrams.spellings + [word for word, _, _ in added])
        self._words = np.insert(trigrams.words, places, [word for _, word, _ in added]).astype(np.intp)
        self._shares = np.insert(trigrams.shares, places, [share for _, _, share in added])
        self._common = trigrams.after(TALK, [(ANY, ANY)], np.full(size + len(added), 1 / size))
        self._usual = {
            kind: trigrams.after(kind, [(ANY, ANY)], self._common) for kind in (ask.kind, COMMANDS)
        }
        self._phrases = self._count(ask)
        self._common_total = self._total(self._with_even_letters() if ask.names else self._common)
        self._next, self._running, self._closed = (
            cache(self._chances),
            cache(self._totals),
            cache(self._close),
        )
        self._stretch = cache(partial(_stretch, self._spellings))

    def forget(self) -> None:
        """Free what was worked out for one utterance."""
        for kept in (self._next, self._running, self._closed, self._stretch):
            kept.cache_clear()

    def add(self, written: Written, piece: Piece) -> Written:
        """With one more token."""
        written = self._closed(written) if piece.breaks else written
        if not piece.letters:
            return written
        odds = self._odds(written, *self._stretch(letters := written.partial + piece.letters, "~"))
        return Written(written.words, letters, written.context, written.settled, odds)

    def end(self, written: Written) -> Written:
        """As a whole sentence."""
        written = self._closed(written)
        answer, talk = self._next(self._kind_of(written), written.context)
        odds = _times(written.settled, [answer[EDGE], talk[EDGE], self._common[EDGE]])
        return written._replace(settled=odds, odds=odds)

    def _close(self, written: Written) -> Written:
        if not (word := written.partial):
            return written
        low, high = self._stretch(word, " ")
        odds, known = self._odds(written, low, high), self._ids.get(word)
        if known is None:
            known = int(self._words[low:high].max(initial=UNKNOWN))
        return Written((*written.words, word), "", (written.context[1], known), odds, odds)

    def _odds(self, written: Written, low: int, high: int) -> Odds:
        totals = self._running(self._kind_of(written), written.context)
        return _times(
            written.settled, [each.item(high) - each.item(low) + unknown for each, unknown in totals]
        )

    def _with_even_letters(self) -> Chances:
        """The search holds a word's commonness against it, which would turn a spelt A or I into an E."""
        chances = self._common.copy()
        for letter in ascii_lowercase:
            chances[self._words[slice(*_stretch(self._spellings, letter, " "))]] = _LETTER
        return chances

    def _kind_of(self, written: Written) -> str:
        return COMMANDS if written.words[:1] == (WAKE_WORD,) else self._kind

    def _chances(self, kind: str, context: tuple[int, int]) -> tuple[Chances, Chances]:
        """Of each next word, in an answer and in talk."""
        contexts = [(ANY, context[1]), context]
        talk = self._trigrams.after(TALK, contexts, self._common)
        answer = (1 - _LIKE_TALK) * self._trigrams.after(
            kind, contexts, self._usual[kind]
        ) + _LIKE_TALK * talk
        if following := self._phrases.get(context):
            answer *= 1 - _PHRASES
            answer[[*following]] += np.array([*following.values()]) * (_PHRASES / following.total())
        return answer, talk

    def _totals(self, kind: str, context: tuple[int, int]) -> list[tuple[Chances, float]]:
        return [*map(self._total, self._next(kind, context)), self._common_total]

    def _total(self, chances: Chances) -> tuple[Chances, float]:
        """A running total over the spellings, and the chance of any one word that is not among them."""
        running = np.zeros(len(self._words) + 1)
        np.cumsum(chances.take(self._words) * self._shares, out=running[1:])
        return running, chances.item(UNKNOWN) * _ONE_UNKNOWN

    def _count(self, ask: Ask) -> dict[tuple[int, int], Counter[int]]:
        """The trigrams of the phrases. Commands and those that name a player are many, and each is rare."""
        counts: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
        usual = set(taught(ask))
        for phrase in ask.phrases:
            weight = 1 if phrase.command or phrase.who is not None else _TAUGHT ** (2 + (phrase in usual))
            words = [EDGE, EDGE, *(self._ids[word] for word in spelt(phrase.text)), EDGE]
            for at in range(len(words) - 2):
                counts[words[at], words[at + 1]][words[at + 2]] += weight
        return dict(counts)


def _stretch(spellings: list[str], letters: str, below: str) -> tuple[int, int]:
    """Where the spellings lie that go on from these letters with nothing, or with a character `below`."""
    start = bisect_left(spellings, letters)
    return start, bisect_left(spellings, letters + below, start)


def _times(odds: Odds, chances: list[float]) -> Odds:
    return Odds(odds[0] + log(chances[0]), odds[1] + log(chances[1]), odds[2] + log(chances[2]))
