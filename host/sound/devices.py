"""The machine's sound devices, and which of them to try first."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from host.sound.settings import SoundSettings

Role = Literal["microphone", "speaker"]
ADDRESS = re.compile(r"\s*\((?:plug)?hw:(\d+),\d+\)\s*$")  # card numbers change from boot to boot


@dataclass(frozen=True)
class SoundDevice:
    """A device as PortAudio lists it now."""

    name: str  # without its card number
    inputs: int
    outputs: int
    rate: int
    index: int = 0
    usb: bool = False
    card: bool = False  # real hardware, not one of ALSA's plug-ins
    default: frozenset[Role] = frozenset()

    def channels(self, role: Role) -> int:
        """How many channels it has for the role."""
        return self.inputs if role == "microphone" else self.outputs

    def is_called(self, wanted: str) -> bool:
        """Whether the owner's words are part of its name."""
        return bool(wanted.strip()) and ADDRESS.sub("", wanted).strip().casefold() in self.name.casefold()


def list_devices() -> list[SoundDevice]:
    """Every device that was free when this process first asked; none without PortAudio."""
    try:
        import sounddevice

        listed = sounddevice.query_devices()
        defaults: dict[Role, int] = dict(
            zip(("microphone", "speaker"), sounddevice.default.device, strict=True)
        )
    except Exception:  # a missing library, or PortAudio's own error type, which a failed import cannot name
        return []
    devices = []
    for index, entry in enumerate(listed):
        address = ADDRESS.search(entry["name"])
        on_usb = address is not None and Path(f"/proc/asound/card{address[1]}/usbid").exists()
        devices.append(
            SoundDevice(
                name=ADDRESS.sub("", entry["name"]),
                inputs=entry["max_input_channels"],
                outputs=entry["max_output_channels"],
                rate=round(entry["default_samplerate"]),
                index=index,
                usb=on_usb or "usb" in entry["name"].casefold(),
                card=address is not None,
                default=frozenset(role for role, chosen in defaults.items() if chosen == index),
            )
        )
    return devices


def candidates(devices: list[SoundDevice], role: Role, wanted: str) -> list[SoundDevice]:
    """The devices to try, in order: the one named, USB ones, the system's default, any other card."""

    def merits(device: SoundDevice) -> tuple[bool, ...]:
        exact = device.name.casefold() == wanted.casefold()
        return exact, device.is_called(wanted), device.usb, role in device.default, device.card

    able = [device for device in devices if device.channels(role) and any(merits(device))]
    return sorted(able, key=lambda device: (merits(device), device.inputs > 0), reverse=True)


def has_sound_card(settings: SoundSettings) -> bool:
    """Whether there is a microphone to play by."""
    return bool(candidates(list_devices(), "microphone", settings.microphone))


def plugged_in(folder: Path = Path("/dev/snd")) -> frozenset[tuple[str, int]]:
    """A value that changes whenever a card comes or goes. It is cheap, and opens no device."""
    try:
        return frozenset((node.name, node.stat().st_ctime_ns) for node in folder.glob("pcm*"))
    except OSError:
        return frozenset()
