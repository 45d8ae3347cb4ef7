"""A whole game through the virtual sound card, over party noise, with hearing and voice slowed as on a Pi.

python -m benchmarks.slow_machine --slower 3     # a Pi 5, as far as we know
python -m benchmarks.slow_machine --slower 10    # a Pi 4

After each block of sound, the hearing thread sleeps until it has taken so many times its processor time. That
covers the echo canceller, the detector, Whisper and the reader. Each new sentence of the host is too.
It needs an idle machine. A delay is from the end of speech, as the listener has it, to the answer.
"""

import argparse
import json
import os
import statistics
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import CalledProcessError
from unittest.mock import patch

import numpy as np
import soundfile
import soxr

from host.contract.messages import Quit
from host.demo.plans import NAMES, PLANS
from host.demo.players import Players, Remark, Voices
from host.dialogue.core.settings import GameSettings
from host.dialogue.dialogue import Dialogue, Opening
from host.ears import choose
from host.language.names import seat_everyone
from host.run.loop import Loop
from host.settings import Settings
from host.sound.audio import VOICE_RATE
from host.sound.renderer import Renderer
from host.store.journal import Journal
from host.voice.device import Voice
from host.voice.echo_filter import Earshot
from host.voice.listener import Listener
from scripts.fitting.hearing.corpus import loudest_frame
from tests.rigs.party import murmur
from tests.rigs.soundcard import SoundCard, accent, until

LEVEL = 0.4  # of the players
PATIENCE = 600  # seconds for a game


class Watcher:
    """A device that keeps the latest scene, and the slowed hearing's figures."""

    called = ""

    def __init__(self, slower):
        self.slower, self.scene, self.spoken, self.answers, self.backlogs = slower, None, [], [], []

    def show(self, scene):
        self.scene = scene

    def start(self, post): ...
    def hush(self): ...
    def close(self): ...

    def slowed(self):
        feed, listen, timed, synthesise = (
            Earshot.feed,
            Listener.feed,
            choose.decision_seconds,
            Renderer._synthesise,
        )
        owed = [0.0]

        def slow_feed(earshot, block, behind):
            began, work = time.perf_counter(), time.thread_time()
            heard = feed(earshot, block, behind)
            owed[0] += (self.slower - 1) * (time.thread_time() - work)
            slept = time.perf_counter()
            time.sleep(max(owed[0], 0))
            owed[0] -= time.perf_counter() - slept
            self.backlogs.append(behind)
            for each in self.spoken:
                self.answers.append((each, each.at - each.end + behind + time.perf_counter() - began))
            self.spoken.clear()
            return heard

        def noted(listener, block):
            made = listen(listener, block)
            self.spoken += [each for each in made if each.heard.meaning]
            return made

        def slow_voice(renderer, sentence):
            began, audio = time.perf_counter(), synthesise(renderer, sentence)
            if threading.current_thread().name == "speaking" and getattr(renderer, "loaded", False):
                time.sleep((self.slower - 1) * (time.perf_counter() - began))
            renderer.loaded = True
            return audio

        stack = ExitStack()
        stack.enter_context(patch.object(Earshot, "feed", slow_feed))
        stack.enter_context(patch.object(Listener, "feed", noted))
        stack.enter_context(patch.object(Renderer, "_synthesise", slow_voice))
        stack.enter_context(patch.object(choose, "decision_seconds", lambda ears: self.slower * timed(ears)))
        return stack


def party(paths, snr, voice):
    """A minute of noise, so many decibels below a player."""
    beds = [
        soxr.resample(audio / audio.std(), rate, VOICE_RATE) for audio, rate in map(soundfile.read, paths)
    ]
    bed = np.resize(np.concatenate(beds) if beds else murmur(VOICE_RATE * 60), VOICE_RATE * 60)
    usual = np.median([loudest_frame(second) for second in bed.reshape(60, -1)])
    return bed * np.sqrt(loudest_frame(voice) / usual / 10 ** (snr / 10))


def play_out(card, watcher, players, voices):
    """How often a player spoke, and how many answers landed on a later ask than they were for."""
    deadline, remarks, late = time.monotonic() + PATIENCE, 0, 0
    while not until(lambda: watcher.scene).ask.traits.resting and time.monotonic() < deadline:
        scene = watcher.scene
        time.sleep(0.6)
        if scene.speaking or watcher.scene is not scene or not (said := players.answer(scene.ask)):
            continue
        before, remarks = len(watcher.answers), remarks + 1
        for remark in said:
            card.play(np.pad(voices.render(remark) * LEVEL, (0, 0 if remark is said[-1] else 2 * VOICE_RATE)))
        waited = time.monotonic() + 4
        while (
            len(watcher.answers) == before
            and watcher.scene.ask.id == scene.ask.id
            and time.monotonic() < waited
        ):
            time.sleep(0.02)
        for spoken, _ in watcher.answers[before:]:
            late += spoken.heard.ask != scene.ask.id
            players.understood(spoken.heard.meaning)
    return remarks, late


def figures(watcher, remarks, late):
    def median(calls):
        own = [delay for each, delay in watcher.answers if (len(each.heard.text.split()) <= 3) == calls]
        return round(1000 * statistics.median(own)) if own else None

    thirds = np.array_split(watcher.backlogs, 3)
    return {
        "finished": watcher.scene.ask.traits.resting,
        "remarks": remarks,
        "answers": len(watcher.answers),
        "on_a_later_question": late,
        "call_ms": median(True),
        "sentence_ms": median(False),
        "backlog_s_median_by_third": [round(float(np.median(third)), 2) for third in thirds],
        "backlog_s_worst_after_loading": round(max(watcher.backlogs[1500:]), 2),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--slower", type=float, default=10)
    parser.add_argument("--game", choices=PLANS, default="fib")
    parser.add_argument(
        "--noise", type=Path, nargs="*", default=[], help="recordings of a party; else a murmur"
    )
    parser.add_argument("--snr", type=float, default=15, help="decibels")
    args = parser.parse_args()
    plan, watcher, over = PLANS[args.game], Watcher(args.slower), threading.Event()
    rules = GameSettings.model_validate({f"{args.game}_target": plan.target, "wild": False})
    with ExitStack() as stack:
        card = stack.enter_context(SoundCard(stack.enter_context(tempfile.TemporaryDirectory()), echo=0.3))
        stack.enter_context(patch.dict(os.environ, card.variables))
        stack.enter_context(watcher.slowed())
        voices = stack.enter_context(Voices([accent("en_US-john-medium")]))
        print(choose.open_ears(Settings().ears, "whisper").reason, flush=True)
        opening = Opening(game=args.game, seats=seat_everyone(NAMES), seed=1)
        dialogue = Dialogue(stack.enter_context(Journal()), rules, opening)
        loop = Loop(dialogue, [Voice(Settings().sound, Settings().ears), watcher])
        voice = voices.render(Remark(NAMES[0], "Two on true.")) * LEVEL
        noise = party(args.noise, args.snr, voice)

        def chatter():
            with suppress(CalledProcessError):  # the card is taken away under it
                while not over.is_set():
                    card.play(noise)

        def table():
            try:
                print(json.dumps(figures(watcher, *play_out(card, watcher, Players(plan.steps), voices))))
            finally:
                over.set()
                loop.post(Quit())

        for job in (chatter, table):
            threading.Thread(target=job, daemon=True).start()
        loop.run()


if __name__ == "__main__":
    main()
