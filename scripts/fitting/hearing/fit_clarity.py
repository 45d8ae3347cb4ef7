"""Fit the chance that a candidate's meaning was really said, and write clarity.json.

A candidate is right if the words that were really said, given as text, make it at least half as likely as
its transcripts do. So the labels are the reader's own, and words that were heard rightly are always right.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from host.contract.ask import Ask
from host.contract.evidence import Evidence
from host.ears.whisper.trigrams import spelt
from host.understanding import bars
from host.understanding.decide import clarity
from host.understanding.decide.candidates import Gist, candidates, parts, parts_of
from host.understanding.decide.clarity import Judge
from scripts.fitting.hearing.lines import sound_alikes
from scripts.fitting.hearing.trials import MADE_UP, TWO_VOICES, Trial, ask_at

UNITS, DECAY, MEMBERS = 12, 8.0, 6  # hidden units in each of so many networks, whose scores are averaged
# What a candidate counts for, where the trials have more or fewer of its kind than a table does.
STAGED = 0.4  # a sound-alike, or two voices at once, in noise that may hide the difference
SCARCE = 3.0  # a real person's stray word after a direct question; a story's ending
UNNOTICED = 2.5  # a slip in noise, where the table may not hear the host take it either
CLEARLY_ONE = 0.9  # the chance of a transcript that has followed one of two voices
Array = NDArray[np.float64]


class Example(NamedTuple):
    """One candidate of one trial."""

    figures: dict[str, float]
    right: bool
    speaker: str
    counts: float = 1.0


def meant(text: str, ask: Ask) -> dict[Gist, float]:
    """The chance of each meaning of a sentence, and of their parts. A sound-alike of an answer has none."""
    read = candidates(Evidence.of(text), ask)
    found = [each for each in read if each.ends(ask) or not each.best.reading.by_sound]
    lone, said = [phrase.text for phrase in ask.phrases if " " not in phrase.text], " ".join(spelt(text))
    if found and not found[0].best.phrase and " " not in said and any(said in sound_alikes(w) for w in lone):
        return {}
    return {gist: each.sense for each in reversed(found) for gist in (each.gist, *parts_of(each.gist))}


def examples(trials: Iterable[Trial]) -> Iterator[Example]:
    """Of the candidates that `decide` might take. Nothing in the background is an answer."""
    for trial in sorted(trials, key=lambda trial: trial.table):
        evidence, speaker = trial.evidence, trial.speaker if trial.said else str(trial.names)
        ask = ask_at(trial.table[0], *trial.table[1])
        if evidence.wordy < bars.WORDY or _unfair(trial) or not (found := candidates(evidence, ask)):
            continue
        for each in [*found[:2], *parts(found[0], found, ask)]:
            if each.sense >= bars.DIRECT.ask_back and (trial.kind != MADE_UP or each.best.phrase):
                truth = max((meant(text, ask).get(each.gist, 0) for text in trial.said), default=0)
                heard = spelt(each.best.transcript.text)
                right = truth >= each.sense / 2 or (len(heard) > 1 and heard in map(spelt, trial.said))
                counts = SCARCE ** each.ends(ask) if right else _counts(trial, each.best.transcript.text, ask)
                yield _priced(Example(clarity.figures(each, found, evidence, ask), right, speaker, counts))


def _priced(example: Example) -> Example:
    """A lone call has few other meanings to be taken for, and a new name is read back."""
    known = example.figures
    spared = example.right or known["rise"] > clarity.QUIET or known["lone call"] or known["names"]
    return example if spared else example._replace(counts=example.counts * UNNOTICED)


def _unfair(trial: Trial) -> bool:
    """Whether the ears did well, though they did not write all that was said.

    They may have followed one of two voices, or been given only the start of a sentence, which the listener
    joins to the rest. To count that as wrong would teach doubt of clear speech.
    """
    first = next(iter(trial.evidence.transcripts), None)
    if not (first and first.scores):
        return False
    if trial.said == [TWO_VOICES]:
        return first.chance > CLEARLY_ONE
    heard = spelt(first.text)
    return any(len(said) > len(heard) and said[: len(heard)] == heard for said in map(spelt, trial.said))


def _counts(trial: Trial, heard: str, ask: Ask) -> float:
    said, written, synthetic = spelt(" ".join(trial.said)), spelt(heard), ":" in trial.speaker
    near = synthetic and ask.chatty and len(said) == len(written) == 1 and said[0] in sound_alikes(written[0])
    if trial.said == [TWO_VOICES] or near:
        return STAGED if trial.evidence.room.rise <= clarity.QUIET else 1
    return SCARCE if len(said) == 1 and not (synthetic or ask.chatty or trial.kind == MADE_UP) else 1


def fit(values: Array, right: NDArray[np.bool_], figures: list[str], counts: Array | float = 1) -> Judge:
    """Penalised maximum likelihood on standardised figures, with the standardising folded back in."""
    mean, spread = values.mean(axis=0), values.std(axis=0) + 1e-3
    x = np.c_[(values - mean) / spread, np.ones(len(values))]
    size = x.shape[1] * UNITS

    def loss(flat: Array) -> tuple[float, Array]:
        hidden, output = flat[:size].reshape(-1, UNITS), flat[size:]
        units = np.tanh(x @ hidden)
        inputs = np.c_[x[:, :-1], units, x[:, -1]]
        scores = inputs @ output
        errors = (expit(scores) - right) * counts
        back = x.T @ (np.outer(errors, output[-1 - UNITS : -1]) * (1 - units**2))
        penalty = np.r_[np.full(size, 3 * DECAY), np.full(len(output), DECAY)]
        total = (np.logaddexp(0, np.where(right, -scores, scores)) * counts).sum() + penalty @ flat**2 / 2
        return total, np.r_[back.ravel(), inputs.T @ errors] + penalty * flat

    count, starts = (
        len(figures),
        np.random.default_rng(0).normal(0, 0.1, (MEMBERS, size + x.shape[1] + UNITS)),
    )
    flats = [minimize(loss, each, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x for each in starts]
    hidden = np.hstack([flat[:size].reshape(-1, UNITS) for flat in flats])
    outputs = np.array([flat[size:] for flat in flats]) / MEMBERS
    output = np.r_[outputs[:, :count].sum(axis=0), outputs[:, count:-1].ravel(), outputs[:, -1].sum()]
    hidden[:count] /= spread[:, None]
    hidden[-1] -= mean @ hidden[:count]
    output[:count] /= spread
    output[-1] -= mean @ output[:count]
    return Judge(figures, hidden, output)


def fit_on(some: Sequence[Example], without: str = "?") -> Judge:
    """A judge of these, which does not see the figures whose names have `without` in them."""
    names = [name for name in some[0].figures if without not in name]
    values = np.array([[each.figures[name] for name in names] for each in some], np.float64)
    return fit(
        values, np.array([each.right for each in some]), names, np.array([each.counts for each in some])
    )


def report(some: Sequence[Example], without: str = "?") -> str:
    """How a judge does on speakers that it was not fitted on, a third of them at a time."""
    thirds = np.array([zlib.crc32(each.speaker.encode()) % 3 for each in some])
    chances, right = np.zeros(len(some)), np.array([each.right for each in some])
    for third in range(3):
        judge = fit_on([some[n] for n in np.flatnonzero(thirds != third)], without)
        chances[thirds == third] = [judge.chance(some[n].figures) for n in np.flatnonzero(thirds == third)]
    loss, acted = -np.log(np.where(right, chances, 1 - chances) + 1e-9).mean(), chances >= bars.DIRECT.act
    taken = f"{(acted & right).sum()} of {right.sum()} right candidates taken"
    return f"log loss {loss:.4f}; {taken}, and {(acted & ~right).sum()} of {(~right).sum()} wrong ones"


def fit_clarity(some: Sequence[Example]) -> None:
    """Write the file."""
    print(report(some), flush=True)
    judge = fit_on(some)
    numbers = {"hidden": judge.hidden.round(4).tolist(), "output": judge.output.round(4).tolist()}
    text = json.dumps({"format": clarity.FORMAT, "figures": judge.names, **numbers})
    clarity.FILE.write_text(text.replace("], ", "],\n") + "\n")
    clarity.judge.cache_clear()
