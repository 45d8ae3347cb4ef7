"""Batches for tuning Whisper: noisy utterances with their words, in groups that share an ask's prompt."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from host.contract.ask import Ask, Phrase
from host.contract.meaning import Meaning
from host.ears.recogniser import RATE, Audio
from host.ears.whisper.prompt import prompt_for
from host.ears.whisper.spectrum import SILENCE, log_mel
from host.ears.whisper.trigrams import spelt as words
from host.ears.whisper.vocabulary import Vocabulary
from host.language.sample import sample_ask
from scripts.fitting.hearing.lines import kinds, seated
from scripts.fitting.hearing.party import Party
from scripts.fitting.hearing.speech import Said, Speech, pick
from scripts.fitting.hearing.training import Batch

GROUP = 16  # utterances after one prompt
_END, _UNASKED = 0, -1  # columns
_LOOSE = 0.15  # the share that are cut with much of the room around them


class Lessons:
    """Half of a group suits its prompt, so the model learns to use a prompt and not to be led by it."""

    def __init__(self, speech: Speech, vocabulary: Vocabulary, size: int) -> None:
        self._speech, self._vocabulary, self._size = speech, vocabulary, size
        self._party = Party(speech, np.random.default_rng(0))
        self._columns = {int(token): column for column, token in enumerate(vocabulary.tokens)}
        self._phrases = [said for said in speech.phrases if said.text]
        self._likely = {
            kind: [said for said in speech.synthetic if said.ask == kind] for kind in set(kinds())
        }
        self._kinds = [kind for kind in kinds() if self._likely[kind]]
        self._real = {kind: self._real_answers(kind) for kind in self._likely}

    def batch(self, seed: int) -> Batch:
        """Noisy and clean spectra, prompts, tokens and what should follow them, as `Tutor` takes them."""
        rng = self._party.rng = np.random.default_rng(seed)
        groups = [
            self._made_up(rng) if rng.random() < 0.35 else self._game(rng) for _ in range(self._size // GROUP)
        ]
        prompts = [self._vocabulary.prompt(prompt_for(ask)) for ask, _ in groups]
        noisy, clean, texts = zip(
            *(self._mix(rng, said, some) for _, some in groups for said in some), strict=True
        )
        targets = [self._vocabulary.prompt(text)[1:] if text else [] for text in texts]
        targets = [[token for token in target if token in self._columns] for target in targets]
        tokens = _padded([self._vocabulary.opening + target for target in targets], 0)
        skipped = [_UNASKED] * (len(self._vocabulary.opening) - 1)
        wanted = _padded(
            [[*skipped, *(self._columns[t] for t in target), _END] for target in targets], _UNASKED
        )
        mels = [_padded([log_mel(a).astype(np.float16) for a in side], SILENCE) for side in (noisy, clean)]
        rows = np.array([1 + len(audio) // 160 for audio in noisy])
        spoken = np.array([bool(text) for text in texts])
        sizes = np.array([len(prompt) for prompt in prompts])
        return (*mels, rows, spoken, _padded(prompts, 0), sizes, tokens, wanted)

    def _real_answers(self, kind: str) -> list[list[Said]]:
        texts = {phrase.text for phrase in sample_ask(kind, ["Ana", "Ben"]).phrases if not phrase.command}
        return [group for text, group in self._speech.words.items() if text in texts and len(group) > 1]

    def _game(self, rng: np.random.Generator) -> tuple[Ask, list[Said]]:
        kind = pick(rng, self._kinds)
        real = 0.12 * min(len(self._real[kind]), 4)
        group = [
            pick(rng, pick(rng, self._real[kind]) if rng.random() < real else self._likely[kind])
            for _ in range(GROUP // 2)
        ]
        ask = sample_ask(kind, seated(rng, kind, [said.text for said in group]))
        return ask, group + [self._anything(rng) for _ in range(GROUP // 2)]

    def _made_up(self, rng: np.random.Generator) -> tuple[Ask, list[Said]]:
        group = [self._anything(rng) for _ in range(GROUP)]
        texts = [" ".join(words(said.text)) for said in group]
        listed = [text for text in texts[: GROUP // 2 + 1] if 0 < len(text.split()) < 4] or ["ready"]
        listed += [
            pick(rng, self._speech.spelt_like(text)) for text in texts[GROUP // 2 + 1 :] if " " not in text
        ]
        listed = [str(text) for text in rng.permutation(listed)]
        return Ask("", "", phrases=tuple(Phrase(text, Meaning(text)) for text in listed)), group

    def _anything(self, rng: np.random.Generator) -> Said:
        speech, draw = self._speech, rng.random()
        if draw < 0.12:
            return speech.stretch(rng)
        among = speech.acted if draw < 0.7 else self._phrases if draw < 0.82 else speech.synthetic
        said = speech.word(rng) if draw < 0.28 else pick(rng, among)
        return speech.went_on(rng, said) if rng.random() < 0.1 else said

    def _mix(self, rng: np.random.Generator, said: Said, group: list[Said]) -> tuple[Audio, Audio, str]:
        """As the listener would cut it from the party, the same with no party, and its words."""
        party, draw = self._party, rng.random()
        wordless = draw < 0.04
        dry = party.clatter() if wordless else party.voice(said.audio)
        if draw > 0.98:  # of two people at once, there is no telling which is meant
            other = party.voice(pick(rng, group).audio)[: len(dry)]
            dry = dry + np.pad(other, (0, len(dry) - len(other)))
        loose = len(dry) < 2.5 * RATE and rng.random() < _LOOSE
        lead, trail = (int(rng.uniform(0.01, most) * RATE) for most in ((1.2, 0.8) if loose else (0.4, 0.3)))
        clean = np.pad(dry, (lead, trail))
        bed = party.bed(len(clean), pick(rng, ("crowd", "music")) if wordless else "")
        heard = party.heard(clean, echo=rng.random() < (0.4 if bed.kind == "quiet" else 0.93))
        snr = party.snr(bed) - (rng.uniform(0, 20) if wordless else 0)
        noisy = party.recorded(bed.audio + party.above(heard, bed.audio, slice(lead, lead + len(dry)), snr))
        return (
            noisy,
            clean + 0.005 * rng.standard_normal(len(clean), np.float32),
            "" if wordless else said.text,
        )


def _padded(rows: Sequence[Any], filling: float) -> NDArray[Any]:
    first = np.asarray(rows[0])
    out = np.full((len(rows), max(map(len, rows)), *first.shape[1:]), filling, first.dtype)
    for into, row in zip(out, rows, strict=True):
        into[: len(row)] = row
    return out
