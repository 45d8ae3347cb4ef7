"""The `[sound]` table of the settings file."""

from typing import Literal

from pydantic import Field

from host.section import Section


class SoundSettings(Section):
    """Which microphone and loudspeaker to use, and how the host speaks."""

    microphone: str = Field(default="", max_length=200)  # part of its name; empty prefers a USB device
    speaker: str = Field(default="", max_length=200)
    voice: Literal["auto", "espeak"] = "auto"  # "auto" is Piper if it is installed
    rate: float = Field(default=1.0, ge=0.5, le=2.5)  # how fast the host talks
    interrupt: bool = True  # listen while the host talks
