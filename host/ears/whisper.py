"""The Whisper recogniser: score the open ask's phrases, and judge whether the best was really said."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
import soxr

from host.ears.evidence import Candidate, candidates, spoken
from host.ears.grammar import Grammar
from host.ears.judge import Judge, bars, verdict
from host.ears.network import Network
from host.ears.recogniser import RATE, Utterance, Verdict
from host.ears.search import PLAIN, Search
from host.ears.spectrum import log_mel
from host.ears.vocabulary import Vocabulary
from host.ears.weights import read_weights
from host.language.ask import Ask, Phrase
from host.language.introductions import names_in
from host.language.wording import words

LONGEST = 6 * RATE
_CLOSE, _SLOWER = 1.5, 1.08
_WORDY = -0.5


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
        self._search_for = lru_cache(maxsize=24)(self._prepare)

    def decide(self, utterance: Utterance, ask: Ask) -> Verdict:
        """Which of the ask's phrases was said, if any."""
        examined = self.examine(utterance, ask)
        ranked = self._judge.weigh(examined.candidates)
        if ranked and abs(ranked[0].odds - bars(ranked[0].candidate, chatty=ask.chatty)[0]) < _CLOSE:
            # The model's slips change with the voice, so a close call is heard again, slower and deeper.
            slower = replace(utterance, audio=soxr.resample(utterance.audio, RATE, RATE * _SLOWER))
            ranked = self._judge.weigh(examined.candidates, self.examine(slower, ask).candidates)
        judged = verdict(ranked, examined.transcript, chatty=ask.chatty)
        return judged if judged.sure or not ask.names else _introduction(examined, ask) or judged

    def examine(self, utterance: Utterance, ask: Ask) -> Examined:
        """Gather the evidence."""
        search = self._search_for(replace(ask, id="", seats=frozenset(), floor=None))
        audio = utterance.audio[-LONGEST:]
        whole = not utterance.tail and len(audio) == len(utterance.audio)
        if len(audio) < RATE // 10 or not audio.any() or not (whole or search.grammar.has_tails):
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

    def _prepare(self, ask: Ask) -> Search:
        return Search(self._network, self._vocabulary, Grammar(ask, self._vocabulary), prompt_for(ask))


def _introduction(examined: Examined, ask: Ask) -> Verdict | None:
    """First names in the transcript. The host reads them back, so this need only keep out noise and talk."""
    names = names_in(examined.transcript, {words(phrase.text) for phrase in ask.phrases}, spoken=True)
    if not names or examined.wordy < _WORDY or not all(name[0].isupper() for name in names):
        return None
    listed = ", ".join(name.rstrip(".") for name in names)
    return Verdict(Phrase(listed.lower(), f"name {listed}"), True, listed, float(np.exp(examined.fluency)))


def prompt_for(ask: Ask) -> str:
    """The ask's answers, as if they had just been called out a few times in no order.

    Whisper expects what it has seen most, so every first word is shown equally often.
    """
    own = [phrase for phrase in ask.phrases if not phrase.command and phrase.who is None]
    taught = list({phrase.meaning: phrase.text for phrase in reversed(own)}.values())[::-1]
    rng = np.random.RandomState(0)
    # Once each: every player giving their name, the wake word, and a filler.
    shown = list({p.who: p.text for p in reversed(ask.phrases) if p.who is not None}.values())
    shown += [phrase.text for phrase in ask.phrases if phrase.command][:1]
    shown += [f"um, {text}" for text in taught[-1:]]
    for texts, rounds in (([phrase.text for phrase in own], 1), (taught, 4)):
        groups: dict[str, list[str]] = {}
        for text in texts:
            groups.setdefault(text.partition(" ")[0], []).append(text)
        for turn in range(rounds):
            picks = [group[turn % len(group)] for group in groups.values()]
            shown += [picks[index] for index in rng.permutation(len(picks))]
    return " ".join(f"{text.capitalize()}." for text in shown)
