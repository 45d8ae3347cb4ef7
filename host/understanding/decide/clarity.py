"""The chance that words with a candidate's meaning were really said, by Whisper's scores and the room.

It comes from a few thousand coefficients, which `scripts.fitting.hearing` fits. No figure tells which meaning
a candidate has, so a new phrase needs no refit.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, log
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from host.contract.ask import Ask
from host.contract.evidence import Evidence
from host.language.normalise import words
from host.understanding import bars
from host.understanding.decide.candidates import Candidate
from host.understanding.mentions import address, mentions

FILE, FORMAT = Path(__file__).with_name("clarity.json"), 1
_LAST_WORDS = 4
_RIVAL = 0.05  # a chance
QUIET = 26  # decibels above the room


def figures(
    candidate: Candidate, among: Sequence[Candidate], evidence: Evidence, ask: Ask
) -> dict[str, float]:
    """What the chance is worked out from, with the bends that so small a model would not find by itself."""
    best, room, own = candidate.best, evidence.room, candidate.supports
    scores, text = best.transcript.scores, best.transcript.text
    assert scores
    # Of a story that runs on into its ending, only the share that its last words have counts.
    judged = min(_LAST_WORDS / len(text.split()), 1) if (ending := candidate.ends(ask)) else 1
    count, letters = judged * len(text.split()), judged * sum(map(str.isalnum, text))
    # How far each transcript is for it. Doubt about the sense of the words is no doubt that they were said.
    says = {each: min(2 * candidate.sense_of(each) / candidate.sense, 1) for each in evidence.transcripts}
    share = sum(each.chance * favour for each, favour in says.items())
    rivals = [other.weight for other in among if other.best not in own]
    found = {
        "share": share,
        "share odds": _log_odds(share),
        "transcript": best.transcript.chance,
        "rival": max(rivals, default=0),
        "by sound": best.reading.by_sound and not ending,
        "ending": ending,
        "phrase": best.phrase is not None,
        "part": candidate.part,
        "edits": min(len(candidate.gist), 3),
        "chatty": ask.chatty,
        "names": ask.names,
        "named": min(len(mentions(words(text), ask.players)), 2),
        "pointed": min(max(scores.as_answer - scores.as_talk, -4), 14),
        "usual": judged * scores.as_answer / (count + 1),
        "rare": judged * scores.as_words / count,
        "words": log(count),
        "one word": count == 1,
        "pace": log((judged * room.seconds + 0.1) / (0.3 + 0.06 * letters)),
        "wordy": _log_odds(evidence.wordy),
        "rise": min(room.rise, 30),
        "near": room.near,
        "pause": log(min(max(room.pause, 0.2), 2.5)),
        "talk": room.talk,
        "tail": room.tail,
        "sense": _log_odds(1 if best.phrase else candidate.sense),
        "first": best.transcript is evidence.transcripts[0],
        "ways": len(evidence.transcripts),
        "numbered": any(edit.meaning.numbers for edit in candidate.gist),
        "hailed": address(text)[0],
        "question": text.endswith("?"),
        "prompted gain": min(max(judged * (scores.prompted - scores.plain), -3), 6),
        "mass": log(sum(exp(each.scores.plain) for each in evidence.transcripts if each.scores) + 1e-9) / 5,
    }
    found["odd pace"] = abs(found["pace"])
    for place, name in enumerate(("prompted", "plain")):
        heard = [(exp(each.scores[place]), favour) for each, favour in says.items() if each.scores]
        meant = log(sum(chance * favour for chance, favour in heard) + 1e-9)
        otherwise = log(sum(chance * (1 - favour) for chance, favour in heard) + 1e-9)
        lead, meant = min(max(meant - otherwise, -5), 5), judged * meant
        found |= {
            f"{name} doubt": log(0.05 - min(meant, 0)),
            f"root {name}": exp(min(meant, 0) / 2),
            f"{name} a word": max(meant / (count + 1), -4),
            f"{name} lead": lead,
            f"{name} in quiet": max(meant, -3) * (room.rise > QUIET) / count,
        }
    lone_call = count == 1 and best.phrase is not None and ask.chatty  # which has the most sound-alikes
    found["lone call"] = lone_call
    found |= {f"lone call's {name}": lone_call * found[name] for name in ("plain doubt", "plain lead")}
    found["torn"] = room.rise > QUIET and count > 2 and found["rival"] > _RIVAL  # as two voices are
    return found


def chance(candidate: Candidate, among: Sequence[Candidate], evidence: Evidence, ask: Ask) -> float:
    """The judge's. What most transcripts deny is at most asked back, unless it will be read back anyway."""
    known = figures(candidate, among, evidence, ask)
    judged = judge().chance(known)
    return min(judged, bars.ONLY_ASKED) if known["share"] < bars.OUTVOTED and not ask.names else judged


@dataclass(frozen=True)
class Judge:
    """A logistic model with one small hidden layer."""

    names: list[str]  # of its figures
    hidden: NDArray[np.float64]  # a row for each figure, then the bias
    output: NDArray[np.float64]  # for each figure, then each hidden unit, then the bias

    def chance(self, known: dict[str, float]) -> float:
        """For one candidate."""
        values = [known[name] for name in self.names]
        units = np.tanh(np.array([*values, 1]) @ self.hidden)
        return float(0.5 + 0.5 * np.tanh(np.array([*values, *units, 1]) @ self.output / 2))


@cache
def judge() -> Judge:
    """The one that comes with the program."""
    stored = json.loads(FILE.read_bytes())
    assert stored["format"] == FORMAT
    return Judge(stored["figures"], np.array(stored["hidden"]), np.array(stored["output"]))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 0.005), 0.995)
    return log(chance / (1 - chance))
