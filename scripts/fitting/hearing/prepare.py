"""Make what the corpora lack: a corpus of synthetic lines, and where each word of the others' talk lies.

A line that is already in the folder is kept, so a run that was stopped goes on where it was.
"""

import csv
import json
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import soundfile

from host.ears.recogniser import RATE
from host.ears.whisper.trigrams import spelt as words
from scripts.fitting.hearing.clips import Clip, Part, read_clips
from scripts.fitting.hearing.lines import Line, Lines, dictionary, everyday_words, read_talk
from scripts.fitting.hearing.speech import LEXICON, TIMED, Timed
from scripts.fitting.hearing.voices import speak

# No voice is in both parts, and those that the measurements use are in neither.
_KOKORO = {
    "networks": "af_alloy af_aoede af_bella af_jessica af_nicole af_sky am_adam am_echo am_fenrir am_santa "
    "bf_emma bm_fable em_alex hf_alpha im_nicola pf_dora ff_siwis jm_kumo zm_yunxi",
    "judges": "af_heart af_kore af_sarah am_michael am_puck bf_isabella bm_george hm_omega if_sara pm_alex",
}
_QUICK = {"flite:slt": 30, "flite:rms": 40, "piper:en_US-ljspeech-medium": 14}
_ACCENTS = ["us", "us", "gb", "gb-scotland", "gb-x-rp", "029", "us-nyc"]
_TIMBRES = ["m1", "m2", "m3", "m7", "f2", "f3", "f4", "f5", "klatt", "klatt2"]
# Of any line, of calls and of names: how many are in Kokoro's voices, and how many in the quick ones.
_COUNTS: dict[Part, tuple[tuple[int, int], ...]] = {
    "networks": ((380, 3600), (170, 300), (60, 1200)),
    "judges": ((220, 1500), (70, 200), (70, 100)),
}
_STEP = RATE // 100  # of the aligner


def timed_words(clip: Clip) -> list[Timed]:
    """Where each word of a transcript lies, in samples. None, if the transcript does not fit the sound."""
    decoder, said, audio = dictionary(), words(clip.text), clip.read()
    for word in said:
        if not decoder.lookup_word(word):
            decoder.add_word(word, " ".join(["AH", "N"] * (1 + len(word) // 3)), False)
    decoder.set_align_text(" ".join(said))
    decoder.start_utt()
    decoder.process_raw((audio / np.abs(audio).max() * 16000).astype(np.int16).tobytes(), full_utt=True)
    decoder.end_utt()
    found = [(s.word.partition("(")[0], s.start_frame, s.end_frame + 1) for s in decoder.seg() or ()]
    return [(word, start * _STEP, end * _STEP) for word, start, end in found if word[0].isalpha()]


def voiced(part: Part, talk: Sequence[Path], scale: float) -> Iterator[tuple[Line, str]]:
    """The lines of one part, each with its voice. Half of Kokoro's are blends of two."""
    rng, spare = random.Random(part), part == "judges"
    supply = Lines(int(spare), read_talk(talk, spare=spare), unseen=spare)
    kinds = iter(supply), supply.calls(), supply.introductions()
    for lines, (few, many) in zip(kinds, _COUNTS[part], strict=True):
        for line in islice(lines, round(few * scale)):
            yield line, "kokoro:" + "+".join(rng.sample(_KOKORO[part].split(), rng.randint(1, 2)))
        for line in islice(lines, round(many * scale)):
            espeak = f"espeak:en-{rng.choice(_ACCENTS)}+{rng.choice(_TIMBRES)}"
            yield line, rng.choices([*_QUICK, espeak], [*_QUICK.values(), 12])[0]


def synthesise(folder: Path, part: Part, lines: Iterator[tuple[Line, str]]) -> None:
    """Add lines to a corpus."""
    with (folder / "manifest.tsv").open("a+", newline="", encoding="utf-8", buffering=1) as file:
        manifest = csv.writer(file, delimiter="\t")
        if not file.tell():
            manifest.writerow(["path", "kind", "text", "speaker", "source", "ask", "part"])
        file.seek(0)
        done = {row[0] for row in csv.reader(file, delimiter="\t")}
        for index, (line, voice) in enumerate(lines):
            if (name := f"{part}-{index}.flac") not in done:
                rng = random.Random(index)
                audio = speak(line.text, voice, drawl=rng.uniform(0.8, 1.15), pitch=rng.uniform(0.75, 1.35))
                soundfile.write(folder / name, audio * 0.7 / np.abs(audio).max(), RATE)
                manifest.writerow([name, "phrase", line.text, voice, "synthetic", line.ask, part])


def prepare(made: Path, part: Part, talk: Sequence[Path], scale: float = 1) -> None:
    """Add one part's lines to the folder `made`."""
    made.mkdir(parents=True, exist_ok=True)
    (made / LEXICON).write_text(json.dumps([*everyday_words()]))
    synthesise(made, part, voiced(part, talk, scale))


def align(made: Path, corpora: Sequence[Path]) -> None:
    """Note in the folder `made` where each word of the corpora's talk lies. Only the tuning needs that."""
    if not (made / TIMED).exists():
        clips = [c for c in read_clips(corpora) if c.kind == "talk" and c.text and c.part != "held out"]
        (made / TIMED).write_text(json.dumps({clip.path.name: timed_words(clip) for clip in clips}))
