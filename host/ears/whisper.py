"""The Whisper recogniser: score the open ask's phrases, and judge whether the best was really said."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from host.ears.evidence import Candidate, candidates, spoken
from host.ears.grammar import Grammar
from host.ears.network import Network
from host.ears.recogniser import RATE, Utterance, Verdict
from host.ears.search import PLAIN, Search
from host.ears.spectrum import log_mel
from host.ears.vocabulary import Vocabulary
from host.ears.weights import read_weights
from host.language.ask import Ask

LONGEST = 6 * RATE
_PROMPT_WORDS = 60


@dataclass(frozen=True)
class Examined:
    """What the model made of an utterance, before any judgement."""

    candidates: list[Candidate]
    transcript: str = ""
    fluency: float = -99.0  # the log odds of the transcript


class WhisperRecogniser:
    """Runs the int8 model in `folder`, as `models.whisper` prepares it."""

    name = "whisper"

    def __init__(self, folder: Path, threads: int = 1) -> None:
        weights = read_weights(folder / "model.bin")
        self._vocabulary = Vocabulary(folder / "tokenizer.json")
        self._network = Network(weights, self._vocabulary.tokens, threads)
        self._search_for = lru_cache(maxsize=12)(self._prepare)

    def decide(self, utterance: Utterance, ask: Ask) -> Verdict:
        """Which of the ask's phrases was said, if any."""
        examined = self.examine(utterance, ask)
        if not examined.candidates:
            return Verdict(text=examined.transcript, why="not one of the phrases")
        best = examined.candidates[0]
        score = best.figures["prompted"]
        if score < (-2 if ask.chatty else -3):
            return Verdict(text=examined.transcript, why="too unlike")
        return Verdict(best.phrase, not best.contested, best.phrase.text, float(np.exp(score)))

    def examine(self, utterance: Utterance, ask: Ask) -> Examined:
        """Gather the evidence."""
        search = self._search_for(replace(ask, id="", seats=frozenset(), floor=None))
        audio = utterance.audio[-LONGEST:]
        whole = not utterance.tail and len(audio) == len(utterance.audio)
        if len(audio) < RATE // 10 or not audio.any() or not (whole or search.grammar.has_tails):
            return Examined([])
        steps = 5 + 5 * len(audio) // RATE
        found = search.run(self._network.encode(log_mel(audio)), steps, whole=whole)
        return Examined(
            candidates(found, search, self._vocabulary, utterance, ask),
            spoken(self._vocabulary, found.free.columns),
            float(found.free.score[PLAIN]),
        )

    def close(self) -> None:
        """Free the model."""
        self._search_for.cache_clear()
        self.__dict__.pop("_network", None)

    def _prepare(self, ask: Ask) -> Search:
        return Search(self._network, self._vocabulary, Grammar(ask, self._vocabulary), prompt_for(ask))


def prompt_for(ask: Ask) -> str:
    """Enough of the ask's phrases to show the model each answer and each word."""
    chosen: list[str] = []
    meanings: set[str] = set()
    seen: set[str] = set()
    own = [phrase for phrase in ask.phrases if not phrase.command]
    for phrase in own:
        if phrase.meaning not in meanings:
            meanings.add(phrase.meaning)
            chosen.append(phrase.text)
    return " ".join(f"{text.capitalize()}." for text in chosen)
