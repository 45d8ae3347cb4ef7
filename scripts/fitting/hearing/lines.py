"""What the synthetic voices are given to say: answers, near misses, and talk of every other kind."""

import csv
import os
import random
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from tokenizers import Tokenizer

import models
from host import cards
from host.contract.ask import Ask
from host.ears.vosk.words import FIRST_NAMES
from host.ears.whisper.prompt import taught
from host.ears.whisper.trigrams import spelt as words
from host.language.names import BadName, check_name
from host.language.phrasebook import book
from host.language.pronunciation import listed, respell
from host.language.sample import sample_ask
from host.understanding import examples

BUSIEST = ["yes-no", "card", "player", "call", "call", "thief", "bet", "bet", "story"]
_CALLS = [("call", "fib"), ("call", "pass"), ("thief", "thief")] * 4 + [
    ("story", "the end"),
    ("call", "i pass"),
]
_CALLS += [("bet", f"{n} on {side}") for n in ("one", "two", "three") for side in ("true", "false")]
NAMES = sorted(FIRST_NAMES)
_BEFORE_COMMA = re.compile(
    r"^(host|yeah|yes|no|nah|nope|okay|well|oh|um|wait|sorry)(?= )|(?<=\w)(?= (no wait|sorry|i mean)\b)"
)
_QUESTION = re.compile(r"(host,? )?(who|what|how|where|when|why|which|can|could|is|are|do|does)\b")
_UNSEEN = Path(__file__).parents[3] / "tests/host/understanding/own_words.tsv"
_SAMPLE_NAMES = ["ana", "ben", "cy", "dee"]
_NAMED = {*NAMES, *_SAMPLE_NAMES}
_CAPITALS = {*_NAMED, "i", "i'm", "i'll", "i've", "i'd"} - {"will", "mark", "may", "bill", "grace", "rose"}


class Line(NamedTuple):
    """Something to say, and the kind of ask at which it is likely, if any."""

    text: str
    ask: str = ""


def written(text: str) -> str:
    """Words as Whisper should write them: with capitals, and a full stop."""
    text = " ".join(w.capitalize() if w.strip(",.?!") in _CAPITALS else w for w in text.split())
    return text[:1].upper() + text[1:] + ("" if text[-1:] in ".?!" else ".")


def kinds() -> list[str]:
    """Every kind of ask, with those of a game's every turn several times over."""
    return sorted(set(book()) - {"commands"}) + BUSIEST * 7 + ["names"] * 6


def seated(rng: np.random.Generator, kind: str, texts: Sequence[str]) -> list[str]:
    """A table for that kind of ask, with whoever these lines name and a few others."""
    named = [word for text in texts for word in words(text) if word in _NAMED and kind != "names"]
    seats: list[str] = []
    for name in [*named, *rng.choice(NAMES, 5)][: max(len(named), int(rng.integers(3, 7)))]:
        with suppress(BadName):
            seats += [check_name(str(name).title(), seats)] if len(seats) < 7 else []
    return [str(name) for name in rng.permutation(seats)] if len(seats) > 1 else ["Ana", "Ben"]


@cache
def dictionary() -> Any:
    """PocketSphinx, which knows how English words sound and where they lie in a recording."""
    from pocketsphinx import Decoder

    return Decoder(samprate=16_000, lm=None, logfn=os.devnull)


@cache
def everyday_words() -> dict[str, list[str]]:
    """The words that are one token to Whisper, each with its sounds."""
    tokens = Tokenizer.from_file(str(models.whisper() / "tokenizer.json")).get_vocab()
    whole = [name[1:] for name in sorted(tokens, key=tokens.__getitem__)[:40_000] if name.startswith("Ġ")]
    plain = [word for word in whole if word.isascii() and word.isalpha() and word.islower() and len(word) > 2]
    return {word: sounds.split() for word in plain if (sounds := dictionary().lookup_word(word))}


@cache
def sound_alikes(word: str) -> list[str]:
    """The everyday words that differ from this one by a sound or so."""
    sounds = (dictionary().lookup_word(word) or "").split()
    nearest = process.extract(sounds, everyday_words(), scorer=Levenshtein.distance, limit=16)
    apart = [(other, distance) for _, distance, other in nearest if distance]
    return [other for rank, (other, distance) in enumerate(apart) if distance == 1 or rank < 6]


def read_talk(files: Sequence[Path], *, spare: bool) -> list[str]:
    """Sentences from game tables, a line each. A tenth are `spare`: no trigram is counted from them."""
    said = (line for file in files for line in file.read_text("utf-8").splitlines() if line)
    return [line for line in said if (zlib.crc32(line.encode()) % 10 == 0) == spare]


class Lines:
    """An endless, seeded supply."""

    def __init__(self, seed: int, table_talk: Sequence[str], *, unseen: bool = False) -> None:
        """With `unseen`, answers in own words are new to the reader and to the trigrams."""
        self._rng, self._table_talk = random.Random(seed), table_talk
        with _UNSEEN.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        self._unseen = cycle(self._rng.sample(rows, len(rows)))
        self._examples = cycle(examples.sample(20_000, self._rng))
        decks = (Path(cards.__file__).with_name("data") / f"{game}.csv" for game in ("fib", "leg"))
        dealt = (row for deck in decks for row in csv.DictReader(deck.read_text("utf-8").splitlines()))
        self._talk = [said for row in dealt if len(said := words(row["text"])) > 3]
        self._ways = {
            self.answer: 18,
            self.near_miss: 0 if unseen else 8,  # they teach the ears, but no table says them
            self.embedded: 5,
            self.other: 2,
            self.introduction: 3 if unseen else 12,
            self.table_talk: 16,
            self.unseen_words if unseen else self.own_words: 48,
        }

    def __iter__(self) -> Iterator[Line]:
        while True:
            line = self._rng.choices([*self._ways], [*self._ways.values()])[0]()
            yield Line(written(line.text), line.ask)

    def answer(self) -> Line:
        """A phrase of some ask, most often the one that is taught, now and then with a stumble."""
        rng, ask = self._rng, self._ask()
        text = self._phrase(ask).replace("host ", "host, ")
        if rng.random() < 0.15:
            filler, false_start = rng.choice(["um", "uh", "oh", "okay", "well"]), self._phrase(ask).split()[0]
            mend = rng.choice(["no,", "sorry,", "no wait,", "I mean", "actually"])
            text = rng.choice([f"{filler}, {text}", f"{text}, {text}", f"{false_start}, {mend} {text}"])
        return Line(text + rng.choice("..!"), ask.kind)

    def near_miss(self) -> Line:
        """A phrase with one word changed for another like it."""
        ask = self._ask()
        said = min((self._phrase(ask).split() for _ in range(3)), key=len)
        at = self._rng.randrange(len(said))
        said[at] = self._rng.choice(sound_alikes(said[at]))
        return Line(" ".join(said) + self._rng.choice("..!"), ask.kind)

    def calls(self) -> Iterator[Line]:
        """The shortest answers, which have the least to be known by, and as many words much like them."""
        rng = self._rng
        while True:
            kind, text = rng.choice(_CALLS)
            text = rng.choice(sound_alikes(text)) if " " not in text and rng.random() < 0.55 else text
            yield Line(written(text + rng.choice("..!")), kind)

    def embedded(self) -> Line:
        """A phrase or a decoy at either end of other talk."""
        rng, ask = self._rng, self._ask()
        if rng.random() < 0.5:
            ask = sample_ask("story", ["Ana", "Ben"])
            tail = rng.choice(
                [p.text for p in ask.phrases if p.tail][:1] * 3 + [p.text for p in ask.phrases if p.tail]
            )
            talk, decoy = self._stretch(rng.randint(3, 9)), rng.choice(ask.decoys)
            ways = [
                f"{talk} {tail}",
                f"{talk} {tail}",
                f"{talk}, {tail}",
                f"{talk} {decoy}",
                f"{decoy} {talk}",
            ]
            return Line(rng.choice(ways), ask.kind)
        text, few = rng.choice([self._phrase(ask)] * 12 + [*ask.decoys]), self._stretch(rng.randint(1, 4))
        return Line(rng.choice([f"{text} {few}", f"{few} {text}"]), ask.kind)

    def other(self) -> Line:
        """Words that no ask expects."""
        rng = self._rng
        lexicon = [*everyday_words()][:6000]
        short = [word for word in lexicon if len(word) < 6]
        ways = [rng.choice(short), rng.choice(NAMES), " ".join(rng.sample(short, 2))]
        ways += [" ".join(rng.sample(lexicon, 3)), self._stretch(4), self._stretch(8)]
        return Line(rng.choice(ways) + rng.choice("...!?"))

    def introduction(self) -> Line:
        """A name, as it is given or spelt."""
        rng, names = self._rng, [name for name, _ in listed().values() if name.isascii() and name.isalpha()]
        spelt = ", ".join(rng.choice(names).upper())
        name, other = (respell(each).replace("-", "") for each in rng.sample(names, 2))
        ways = [
            name,
            name,
            name,
            f"I'm {name}",
            f"I'm {name}",
            f"My name is {name}",
            f"{name} and {other}",
            spelt,
            f"It's {spelt}",
        ]
        return Line(rng.choice(ways), "names")

    def introductions(self) -> Iterator[Line]:
        """Names are many, and each is rare in the rest."""
        while True:
            yield Line(written(self.introduction().text), "names")

    def table_talk(self) -> Line:
        """Something that was said at a real game table."""
        while len((text := self._rng.choice(self._table_talk)).split()) > 9:
            pass
        return Line(self._punctuated(self._renamed(text)), self._rng.choice(BUSIEST))

    def unseen_words(self) -> Line:
        """A sentence of the set that tests the reader."""
        row = next(self._unseen)
        return Line(self._punctuated(self._renamed(row["sentence"])), row["ask"])

    def _renamed(self, text: str) -> str:
        if self._rng.random() < 0.3:
            return text
        names = dict(zip(_SAMPLE_NAMES, self._rng.sample(NAMES, len(_SAMPLE_NAMES)), strict=True))
        return re.sub(r"\w+", lambda word: names.get(word[0].lower(), word[0]), text)

    def _punctuated(self, text: str) -> str:
        text = _BEFORE_COMMA.sub(lambda found: found[0] + ("," if self._rng.random() < 0.75 else ""), text)
        return text if text[-1] in ".?!" else text + ("?" if _QUESTION.match(text) else ".")

    def own_words(self) -> Line:
        """An answer, or table talk, as somebody might put it."""
        rng, example = self._rng, next(self._examples)
        kind, names = rng.choice([*example.means]), sorted(_NAMED) if rng.random() < 0.8 else _SAMPLE_NAMES
        text = example.spoken([name.title() for name in rng.sample(names, 4)])
        if kind == "commands" and not text.startswith("host"):
            text = f"host {text}"
        if len(text.split()) > 13:
            return self.own_words()
        return Line(self._punctuated(text), kind if kind in kinds() else rng.choice(kinds()))

    def _ask(self) -> Ask:
        rng, kind = np.random.default_rng(self._rng.randrange(1 << 30)), self._rng.choice(kinds())
        return sample_ask(kind, seated(rng, kind, []))

    def _phrase(self, ask: Ask) -> str:
        command = self._rng.random() < 0.08
        among = taught(ask) if self._rng.random() < 0.6 else ask.phrases
        phrases = [phrase for phrase in among if phrase.command == command] or list(ask.phrases)
        meaning = self._rng.choice(sorted({phrase.meaning for phrase in phrases}, key=str))
        return self._rng.choice([phrase.text for phrase in phrases if phrase.meaning == meaning])

    def _stretch(self, count: int) -> str:
        said = self._rng.choice(self._talk)
        first = self._rng.randint(0, max(0, len(said) - count))
        return " ".join(said[first : first + count])
