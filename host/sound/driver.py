"""The program that holds the sound card. It ends at any fault; a fresh one sees the devices afresh."""

import os
import queue
import threading
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from host.sound.audio import HEARING_RATE
from host.sound.child import parent
from host.sound.devices import SoundDevice, candidates, list_devices
from host.sound.messages import Alive, Clip, Flush, Opened, Played, Volume, Wanted
from host.sound.pairing import Pairing
from host.sound.streams import Microphone, Speaker, Stream, Traffic

S = TypeVar("S", bound=Stream)
PULSE = 25  # the speaker's blocks between signs of life, with no microphone


def _open(
    kind: type[S], devices: list[SoundDevice], wanted: Wanted, traffic: Traffic, trouble: list[str]
) -> S | None:
    name = getattr(wanted, kind.role)
    ranked = [] if name is None else candidates(devices, kind.role, name)
    for device in sorted(ranked, key=lambda device: device.name in wanted.shaky):
        try:
            return kind(device, traffic)
        except Exception as error:
            trouble.append(f"{device.name}: {error}")
    return None


def _obey(pipe: "Connection[Any, Any]", speaker: Speaker | None) -> None:
    try:
        while True:
            match pipe.recv():
                case Clip() as clip if speaker:
                    speaker.play(clip)
                case Flush() if speaker:
                    speaker.flush()
                case Volume(gain) if speaker:
                    speaker.gain = gain
    finally:
        os._exit(0)


def _report(
    pipe: "Connection[Any, Any]", traffic: Traffic, microphone: Microphone | None, speaker: Speaker | None
) -> None:
    pairing = Pairing(*(stream.device.rate if stream else HEARING_RATE for stream in (microphone, speaker)))
    count = 0
    while not any(stream.stalled for stream in (microphone, speaker) if stream):
        try:
            item = traffic.get(timeout=0.5)
        except queue.Empty:
            pipe.send(Alive())
            continue
        count += 1
        if isinstance(item, Played):
            pipe.send(item)
        elif item[0] is microphone:
            for block in pairing.heard(*item[1:]):
                pipe.send(block)
        elif microphone:
            pairing.played(*item[1:])
        elif count % PULSE == 0:
            pipe.send(Alive())


def main() -> None:
    """Open the devices, then move sound until one of them or the host goes."""
    pipe = parent()
    wanted = pipe.recv()
    devices = list_devices()
    traffic = Traffic()
    trouble: list[str] = []
    speaker = _open(Speaker, devices, wanted, traffic, trouble)
    microphone = _open(Microphone, devices, wanted, traffic, trouble)
    hearing, speaking = (stream.device if stream else None for stream in (microphone, speaker))
    pipe.send(Opened(hearing, speaking, "; ".join(trouble)))
    threading.Thread(target=_obey, args=(pipe, speaker), daemon=True).start()
    _report(pipe, traffic, microphone, speaker)


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(0)  # closing a stream whose device has gone can hang
