"""Kokoro's voices, for speech that is nearer to people's than Flite's. A sentence takes seconds of a core.

The model is fetched from Hugging Face. Its voices are in its makers' npm package: unpack `npm pack
kokoro-js`, and name its `voices` folder in KOKORO_VOICES.
"""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from host.ears.recogniser import Audio

RATE = 24_000
_REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"


@cache
def _engine() -> tuple[Any, dict[str, int], Any]:
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from piper.phonemize_espeak import EspeakPhonemizer

    model = hf_hub_download(_REPOSITORY, "onnx/model.onnx")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    sounds = json.loads(Path(hf_hub_download(_REPOSITORY, "tokenizer.json")).read_bytes())["model"]["vocab"]
    return onnxruntime.InferenceSession(model, options), sounds, EspeakPhonemizer()


def speak(text: str, voice: str, drawl: float) -> Audio:
    """`voice` is a name such as am_puck, or several joined by "+" for a blend of them."""
    session, sounds, phonemizer = _engine()
    sentences = phonemizer.phonemize("en" if voice.startswith("b") else "en-us", text)
    ids = [sounds[sound] for sound in " ".join(map("".join, sentences)) if sound in sounds]
    files = (Path(os.environ["KOKORO_VOICES"], f"{name}.bin") for name in voice.split("+"))
    style = np.mean([np.fromfile(file, np.float32).reshape(-1, 1, 256)[len(ids)] for file in files], axis=0)
    feed = {"input_ids": np.array([[0, *ids, 0]]), "style": style, "speed": np.array([1 / drawl], np.float32)}
    return np.asarray(session.run(None, feed)[0], np.float32).ravel()
