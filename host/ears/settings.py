"""The `[ears]` table of the settings file."""

from pathlib import Path
from typing import Literal

from host.section import Section


class EarsSettings(Section):
    """Which recogniser listens, and where its model is."""

    recogniser: Literal["auto", "whisper", "vosk"] = "auto"
    whisper_size: Literal["tiny", "base"] = "tiny"
    whisper_folder: Path | None = None  # a model that the owner already has, in place of a download
    vosk_folder: Path | None = None
    fetch: bool = True  # whether a missing model may be downloaded
