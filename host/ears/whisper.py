"""The Whisper recogniser: score the open ask's phrases, and judge whether the best was really said."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import exp
from pathlib import Path

import numpy as np
import soxr

from host.ears.evidence import Candidate, candidates, spoken
from host.ears.grammar import Grammar
from host.ears.judge import Judge, bars, verdict
from host.ears.network import Network
from host.ears.prompt import prompt_for
from host.ears.recogniser import RATE, Utterance, Verdict
from host.ears.search import PLAIN, Search
from host.ears.spectrum import log_mel
from host.ears.vocabulary import Vocabulary
from host.ears.vosk_words import FIRST_NAMES
from host.ears.weights import read_weights
from host.language.ask import Ask, Phrase
from host.language.introductions import names_in
from host.language.wording import words

LONGEST = 6 * RATE
_CLOSE = 1.5  # log odds either side of the bar, within which a second look is taken
_SLOWER = 1.08
_WORDY = -0.5  # the log odds that a name was speech at all


@dataclass(frozen=True)
class Examined:
    """What the model made of an utterance, before any judgement."""

    candidates: list[Candidate]
    transcript: str = ""
    fluency: float = -99.0  # the log odds of the transcript
    wordy: float = -99.0  # and that there were words at all


class WhisperRecogniser:
    """Runs the int8 model in `folder`, as `models.whisper` prepares it."""

    name = "whisper"

    def __init__(self, folder: Path, threads: int = 1) -> None:
        weights = read_weights(folder / "model.bin")
        self._vocabulary = Vocabulary(folder / "tokenizer.json")
        self._network = Network(weights, self._vocabulary.tokens, threads)
        self._judge = Judge.load()
        self._search_for = lru_cache(maxsize=16)(self._prepare)

    def decide(self, utterance: Utterance, ask: Ask) -> Verdict:
        """Which of the ask's phrases was said, if any."""
        examined = self.examine(utterance, ask)
        ranked = self._judge.weigh(examined.candidates)
        if ranked and abs(ranked[0].odds - bars(ranked[0].candidate, ask)[0]) < _CLOSE:
            # The model's slips change with the voice, so a close call is heard again, slower and deeper.
            slower = replace(utterance, audio=soxr.resample(utterance.audio, RATE, RATE * _SLOWER))
            ranked = self._judge.weigh(examined.candidates, self.examine(slower, ask).candidates)
        judged = verdict(ranked, examined.transcript, ask)
        return judged if judged.sure or not ask.names else self._introduction(examined, ask) or judged

    def examine(self, utterance: Utterance, ask: Ask) -> Examined:
        """Gather the evidence."""
        wording = Ask("", "", phrases=ask.phrases, decoys=ask.decoys, names=ask.names)
        search = self._search_for(wording, prompt_for(ask))
        audio = utterance.audio[-LONGEST:]
        whole = not utterance.tail and len(audio) == len(utterance.audio)
        if len(audio) < RATE // 10 or not np.ptp(audio) or not (whole or search.grammar.has_tails):
            return Examined([])
        found = search.run(self._network.encode(log_mel(audio)), len(audio) / RATE, whole=whole)
        return Examined(
            candidates(found, search, self._vocabulary, utterance, ask),
            spoken(self._vocabulary, found.free.columns),
            float(found.free.score[PLAIN]),
            float(found.wordy[PLAIN]),
        )

    def close(self) -> None:
        """Free the model."""
        self._search_for.cache_clear()
        self.__dict__.pop("_network", None)

    def _prepare(self, ask: Ask, prompt: str) -> Search:
        return Search(self._network, self._vocabulary, Grammar(ask, self._vocabulary), prompt)

    def _introduction(self, examined: Examined, ask: Ask) -> Verdict | None:
        """First names in the transcript. They are read back, so this need only keep out noise and talk."""
        said = examined.transcript
        names = names_in(said, {words(phrase.text) for phrase in ask.phrases}, spoken=True)
        names = [name.rstrip(".") for name in names]
        if not names or examined.wordy < _WORDY or not all(name[:1].isupper() for name in names):
            return None
        first = names[0].lower()  # a capital at the start of a sentence proves nothing
        if said.startswith(names[0]) and first not in FIRST_NAMES and self._vocabulary.is_everyday(first):
            return None
        listed = ", ".join(names)
        return Verdict(Phrase(listed.lower(), f"name {listed}"), True, listed, exp(examined.fluency))
