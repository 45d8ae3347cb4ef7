"""How likely it is that a candidate was really said.

A few hundred coefficients over the figures in `evidence`, fitted by `benchmarks.hearing.train`.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import NDArray

from host.ears.evidence import Candidate
from host.ears.recogniser import Verdict

FORMAT = 1
# The log odds needed to act, and to ask back. Where people chat, most of what is heard is not for the host.
_DIRECT = (0.0, -1.5)
_CHATTY = (1.0, 0.0)
_COMMAND = (1.5, 0.5)
_LEAD = 1.0  # over the next meaning


@dataclass(frozen=True)
class Judge:
    """A logistic model with one small hidden layer."""

    figures: list[str]
    hidden: NDArray[np.float64]  # a row for each figure, then the bias
    output: NDArray[np.float64]  # for each figure, then each hidden unit, then the bias

    @classmethod
    def load(cls) -> "Judge":
        """The coefficients that come with the program."""
        stored: dict[str, Any] = json.loads((resources.files(__package__) / "judge.json").read_bytes())
        assert stored["format"] == FORMAT
        return cls(stored["figures"], np.array(stored["hidden"]), np.array(stored["output"]))

    def log_odds(self, figures: Mapping[str, float]) -> float:
        """Above 0, the candidate is more likely right than wrong."""
        values = [figures[name] for name in self.figures]
        units = np.tanh(np.array([*values, 1]) @ self.hidden)
        return float(np.array([*values, *units, 1]) @ self.output)

    def verdict(self, candidates: Sequence[Candidate], transcript: str, *, chatty: bool) -> Verdict:
        """Act, ask back or set aside."""
        ranked = sorted(((self.log_odds(c.figures), c) for c in candidates), key=lambda pair: -pair[0])
        if not ranked:
            return Verdict(text=transcript, why="not one of the phrases")
        (odds, best), *others = ranked
        act, ask_back = _COMMAND if best.phrase.command else _CHATTY if chatty else _DIRECT
        confidence = float(1 / (1 + np.exp(-odds)))
        if odds < ask_back:
            return Verdict(None, False, transcript, confidence, f"too unlike {best.phrase.text!r}")
        rival = next((other for rival_odds, other in others if rival_odds > odds - _LEAD), None)
        if best.contested:
            why = "two answers together"
        elif rival:
            why = f"as much like {rival.phrase.text!r}"
        elif odds < act:
            why = "not clear enough"
        else:
            return Verdict(best.phrase, True, best.phrase.text, confidence)
        return Verdict(best.phrase, False, transcript, confidence, why)
