"""Remake the weights that hearing ships with. docs/hearing-weights.md names the inputs.

Each step leaves its work in WORK, and one that has finished is not done again. Run it again to go on.
"""

import argparse
import shutil
from collections.abc import Callable
from functools import cache
from math import ceil
from pathlib import Path

import models
from host.ears.whisper.recogniser import WhisperRecogniser
from host.ears.whisper.weights import TUNING
from scripts.fitting.hearing.actors import unpack
from scripts.fitting.hearing.clips import Part
from scripts.fitting.hearing.count_trigrams import count_trigrams
from scripts.fitting.hearing.fit_clarity import examples, fit_clarity
from scripts.fitting.hearing.fit_detector import fit_detector
from scripts.fitting.hearing.prepare import align, prepare
from scripts.fitting.hearing.speech import Speech
from scripts.fitting.hearing.trials import Trials, read_trials

STEPS = ("speech", "trial-speech", "trigrams", "detector", "tuning", "trials", "clarity")
_ROUNDS, _MINUTES = 8, 40  # of tuning
_BATCHES = 40  # of trials


def steps(work: Path, corpora: list[Path], talk: list[Path], scale: float) -> dict[str, Callable[[], None]]:
    """Each of `STEPS`."""
    made, actors, trials = work / "made", work / "actors", work / "trials"

    @cache
    def speech(part: Part) -> Speech:
        return Speech(made, [*corpora, actors], part)

    def make_speech(part: Part, acted: int) -> None:
        prepare(made, part, talk, scale)
        unpack(actors, part, round(acted * scale))

    def tune() -> None:
        from scripts.fitting.hearing.fit_tuning import fit_tuning  # only this needs PyTorch

        align(made, corpora)
        for seed in range(_ROUNDS):
            if not (done := work / f"tuning-{seed}.done").exists():
                fit_tuning(speech("networks"), speech("judges"), work / TUNING.name, _MINUTES * scale, seed)
                done.touch()
        shutil.copyfile(work / TUNING.name, TUNING)

    def gather() -> None:
        Trials(speech("judges"), WhisperRecogniser(models.whisper())).gather(
            trials, range(ceil(_BATCHES * scale))
        )

    return {
        "speech": lambda: make_speech("networks", 1800),
        "trial-speech": lambda: make_speech("judges", 450),
        "trigrams": lambda: count_trigrams(talk),
        "detector": lambda: fit_detector(speech("networks"), round(1100 * scale), round(12_000 * scale)),
        "tuning": tune,
        "trials": gather,
        "clarity": lambda: fit_clarity([*examples(read_trials(trials))]),
    }


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(prog="python -m scripts.fitting.hearing", description=__doc__)
    parser.add_argument("work", type=Path, metavar="WORK")
    parser.add_argument(
        "corpora", type=Path, nargs="+", help="folders of recordings, each with a manifest.tsv"
    )
    parser.add_argument("--talk", type=Path, nargs="+", required=True, help="table talk, a sentence a line")
    parser.add_argument("--only", nargs="+", choices=STEPS, help="these steps, even if they have been done")
    parser.add_argument("--scale", type=float, default=1, help="of every step's size")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    for name, step in steps(args.work, args.corpora, args.talk, args.scale).items():
        done = args.work / f"{name}.done"
        if name in args.only if args.only else not done.exists():
            print(name, flush=True)
            step()
            done.touch()


if __name__ == "__main__":
    main()
