"""The program that turns sentences into samples. It is sent an `Accent`, and then one sentence at a time."""

import json
import tempfile
import wave
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from host.sound.child import parent

WORDS_A_MINUTE = 170
Render = Callable[[str], tuple[bytes, int]]  # 16-bit samples and their rate


@dataclass(frozen=True)
class Accent:
    """One synthetic voice at one speed."""

    name: str  # eSpeak's name for it, or Piper's
    model: Path | None = None  # Piper's .onnx file
    rate: float = 1.0


def _espeak(accent: Accent) -> Render:
    import pyttsx3

    engine = pyttsx3.init("espeak")
    engine.setProperty("voice", accent.name)
    engine.setProperty("rate", round(WORDS_A_MINUTE * accent.rate))
    engine.runAndWait()

    def render(sentence: str) -> tuple[bytes, int]:
        with tempfile.TemporaryDirectory(prefix="talltale-") as folder:
            path = f"{folder}/sentence.wav"
            engine.save_to_file(sentence, path)
            engine.runAndWait()
            with wave.open(path) as file:
                return file.readframes(file.getnframes()), file.getframerate()

    return render


def _piper(accent: Accent) -> Render:
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False  # or the longest sentence's memory is kept for good
    options.intra_op_num_threads = 2  # the other cores are for hearing
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    config = PiperConfig.from_dict(json.loads(Path(f"{accent.model}.json").read_bytes()))
    voice = PiperVoice(onnxruntime.InferenceSession(str(accent.model), options), config)
    style = SynthesisConfig(length_scale=config.length_scale / accent.rate)

    def render(sentence: str) -> tuple[bytes, int]:
        chunks = voice.synthesize(sentence, style)
        return b"".join(chunk.audio_int16_bytes for chunk in chunks), config.sample_rate

    return render


def main() -> None:
    """Answer each sentence with its samples. A failure is answered with its reason, and ends the program."""
    pipe = parent()
    try:
        accent = pipe.recv()
        render = _piper(accent) if accent.model else _espeak(accent)
        while True:
            pipe.send(render(pipe.recv()))
    except Exception as error:
        pipe.send(str(error) or type(error).__name__)


if __name__ == "__main__":
    main()
