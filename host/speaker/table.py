"""One speaker's evening: the box's own dialogue, taken a turn at a time."""

import random
from collections.abc import Iterable
from functools import cache

from wyoming.handle import Handled, NotHandled

from host.dialogue.dialogue import ABANDONED_AFTER, Dialogue, Opening
from host.dialogue.settings import GameSettings
from host.language.ask import Ask, Heard
from host.language.phrasebook import WAKE_WORD, Terms, make_ask
from host.language.script import Line, Narrator
from host.language.understand import understand
from host.language.wording import words
from host.store.journal import Journal
from host.table.scene import Device, Fitted, Message, Scene, Typed

# These last longer than the 15 s that a speaker listens for, or are full of talk that it would cut short.
NO_ANSWER_DUE = frozenset({"idle", "paused", "story", "begin", "lay", "take", "die", "phones", "made"})
MOST_MISSES = 3  # in a row, before the microphone is left closed so that a noisy room cannot keep it talking
_SPEAKERS_OWN = ("louder", "quieter", "voice")

_narrator = Narrator(random.Random())


def say(key: str) -> str:
    """One of the speaker's own lines."""
    return _speech([_narrator.line(f"speaker.{key}", {})])


class Table:
    """Replies to what one speaker hears. It goes on with that speaker's stored game, if there is one."""

    def __init__(
        self, journal: Journal, settings: GameSettings, table: str, now: float, parts: Iterable[Fitted] = ()
    ) -> None:
        self._dialogue = Dialogue(journal, settings, Opening(table=table, turns=True, resume=True))
        self.scene = self._dialogue.start(now, parts)
        self.phones: Device | None = None
        self.answered_at = now
        self.answers = 0
        self._unsaid = _speech(self.scene.cues)  # a speaker cannot speak first, so this waits for a turn
        self._misses = 0

    @property
    def playing(self) -> bool:
        """Whether a game is under way."""
        return None in self.scene.views and self.scene.views[None].ending is None

    @property
    def asleep(self) -> bool:
        """Whether nothing is going on, not even setting up."""
        return self.scene.ask.kind == "idle"

    def abandoned(self, now: float) -> bool:
        """Whether the players seem to have gone."""
        return now - self.answered_at > ABANDONED_AFTER

    def hear(self, text: str, now: float) -> Handled | NotHandled:
        """Take one turn."""
        ask = self._dialogue.ask
        heard = understand(text, ask, "voice")
        named = ask.names and (heard.meaning or "").startswith("name ")
        if self.asleep:
            if not _wakes(heard, ask):
                return NotHandled(say("not-for-me"))
        elif (named or not heard.meaning) and understand(text, _idle_ask()).meaning in _openers():
            self.answered_at = now
            return self._reply(f"{say('under-way') if self.playing else ''} {self._where_we_are(now)}")
        elif not (heard.meaning or heard.maybe) and (
            ask.kind in ("paused", "rematch") or self.abandoned(now)
        ):
            return NotHandled(say("not-now" if self.playing else "not-for-me"))
        if heard.meaning in _SPEAKERS_OWN:
            return self._reply(say("own-controls"))
        if self._unsaid and (not heard.meaning or _needs_its_question(heard)):
            return self._reply(self._unsaid)
        scene = self._step(heard if named else Typed(text), now)
        self._misses = 0 if scene and scene.answered else self._misses + 1
        return self._reply(_speech(scene.cues if scene else ()) or say("okay"))

    def take(self, message: Message, now: float) -> None:
        """Take a message from the phones. They show the host's reply, which the speaker says if asked."""
        if scene := self._step(message, now):
            self._unsaid = _speech(scene.cues) or self._unsaid

    def _step(self, message: Message, now: float) -> Scene | None:
        scene = self._dialogue.handle(message, now)
        if scene:
            self.scene = scene
            if scene.answered:
                self.answered_at, self.answers = now, self.answers + 1
            if self.phones:
                self.phones.show(scene)
        return scene

    def _where_we_are(self, now: float) -> str:
        if self._unsaid:
            return self._unsaid
        scene = self._step(Heard(self._dialogue.ask.id, "repeat"), now)
        return _speech(scene.cues if scene else ())

    def _reply(self, text: str) -> Handled:
        self._unsaid = ""
        due = self.scene.ask.kind not in NO_ANSWER_DUE
        if due and self._misses >= MOST_MISSES:
            due, text = False, f"{text} {say('wake-me')}"
        return Handled(text.strip(), continue_conversation=due)


def _wakes(heard: Heard, ask: Ask) -> bool:
    """With no game running, "help" and "resume" are someone else's unless they mention the host or a game."""
    command = any(answer.command and answer.meaning == heard.meaning for answer in ask.answers)
    return bool(heard.meaning) and not (command and {WAKE_WORD, "game"}.isdisjoint(words(heard.text)))


def _needs_its_question(heard: Heard) -> bool:
    """Whether an answer could land on the wrong question or player, if the open one has not been heard."""
    return words(heard.text) in (("yes",), ("no",)) or (
        str(heard.meaning).startswith("bet ") and heard.who is None
    )


@cache
def _idle_ask() -> Ask:
    return make_ask("idle", "idle", Terms())


def _openers() -> set[str]:
    return {answer.meaning for answer in _idle_ask().answers if not answer.command}


def _speech(cues: Iterable[object]) -> str:
    """Lines as plain text. Some of Home Assistant's voices read angle brackets as markup."""
    text = " ".join(cue.speech for cue in cues if isinstance(cue, Line))
    return " ".join(text.replace("&", " and ").replace("<", " ").replace(">", " ").split())
