"""The dialogue as the loop sees it: messages and the time go in, scenes come out."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from host.dialogue import evening, games, repair, typed
from host.dialogue.commands import command
from host.dialogue.context import Context
from host.dialogue.context import Opening as Opening
from host.dialogue.settings import GameSettings
from host.dialogue.stack import Interruption, Stack
from host.dialogue.starting import put_away
from host.dialogue.waiting import MISSED, REFITTED, TIME_UP, TOO_LATE, Reply
from host.language.ask import Answer, Ask, Heard
from host.language.understand import understand
from host.store.journal import Journal
from host.table.scene import Command, Errand, Fitted, Line, Message, Notice, Scene, Speaking, Talking, Typed

ABANDONED_AFTER = 20 * 60  # seconds with no answer, on a kiosk
DOUBT_GAP = 8  # seconds between askings-back, so that chatter cannot make the host babble
LONGEST_MISS = 6  # words; anything longer was not an attempt to answer
STORY_PAUSE = 12  # seconds
MID_WORD = 2  # seconds more for someone who began in time; no longer, as a party is never quiet
MOST_HELD = 16
LONGEST_CAPTION = 200


class Dialogue:
    """One table's host."""

    def __init__(self, journal: Journal, settings: GameSettings, opening: Opening) -> None:
        self._ctx = Context(journal, settings, opening, games.Games())
        self._stack = Stack(self._ctx, evening.evening)
        self._commands: dict[str, Interruption] = {
            "repeat": self._repeat,
            "help": self._help,
            "turn": self._turn,
        }
        self._held: list[Heard] = []  # pressed for the floor while it was interrupted
        self._last_said: list[Line] = []
        self._speaking = self._talking = False
        self._now = self._answered_at = 0.0
        self._answered = False
        self._saved = True
        self._shown: tuple[object, ...] = ()

    def start(self, now: float, parts: Iterable[Fitted] = ()) -> Scene:
        """Open the evening."""
        self._now = self._answered_at = now
        for part in parts:
            self._fit(part)
        self._stack.restart(evening.open_up)
        return self._scene("")

    def handle(self, message: Message, now: float) -> Scene | None:
        """Take one message. Returns a scene if anything has changed."""
        self._pass_time(now)
        words = ""
        match message:
            case Heard():
                words = message.text if message.source in ("voice", "typed") else ""
                self._hear(message)
            case Typed(text):
                words = text.strip()[:LONGEST_CAPTION]
                self._read(text)
            case Speaking(busy):
                self._speaking = busy
            case Talking(busy):
                self._talking = busy
            case Fitted():
                if self._fit(message):
                    self._stack.rebuild()
                    if self._stack.top.wait.manner.parts:
                        self._stack.send(REFITTED)
            case Notice(key, slots):
                self._ctx.say(key, **slots)
                last_said = self._last_said  # "repeat" is for the game's last line, not a device's aside
                scene = self._scene("")
                self._last_said = last_said
                return scene
            case Errand(script):
                self._stack.interrupt(f"errand {id(script)}", script, lasting=True)
            case Command(meaning, script):
                self._commands[meaning] = script
                self._ctx.extras.add(meaning)
                self._stack.rebuild()
        return self._scene_if_changed(words)

    def tick(self, now: float) -> Scene | None:
        """Let time pass. A smart speaker never calls this: its timers are judged at the next turn."""
        self._pass_time(now)
        ctx, top = self._ctx, self._stack.top
        manner, progress = top.wait.manner, top.progress
        give_up = manner.beat or manner.silence
        if ctx.opening.kiosk and not ctx.idle and now - self._answered_at > ABANDONED_AFTER:
            put_away(ctx)
            self._stack.restart()
        elif self._is_late():
            self._stack.send(TOO_LATE)
        elif give_up and progress.quiet >= give_up + (MID_WORD if self._talking else 0):
            self._stack.send(TIME_UP)
        elif progress.talked and progress.quiet >= STORY_PAUSE and progress.misses < 3:
            progress.talked, progress.nudged, progress.misses = False, True, progress.misses + 1
            self._stack.interrupt(
                "doubt", partial(repair.ask_back, ask=top.wait.ask, suspected=Reply("told"))
            )
        elif not give_up and manner.patience and progress.quiet >= manner.patience and not progress.nudged:
            progress.nudged = True
            repair.nudge(ctx, top.wait.ask)
        else:
            return None
        return self._scene_if_changed("")

    @property
    def ask(self) -> Ask:
        """The open ask."""
        ask, floor = self._stack.top.wait.ask, self._ctx.floor
        if floor and floor.id != ask.id:
            return replace(ask, floor=floor)
        return ask

    def _pass_time(self, now: float) -> None:
        if not self._speaking:
            progress = self._stack.top.progress
            progress.quiet += now - self._now
            progress.elapsed += now - self._now
            self._ctx.listened += now - self._now
        self._now = now

    def _is_late(self) -> bool:
        top = self._stack.top
        return top.wait.manner.timer is not None and top.progress.elapsed >= top.wait.manner.timer

    def _fit(self, part: Fitted) -> bool:
        ctx = self._ctx
        before = (set(ctx.parts), set(ctx.phones))
        if part.part == "buttons":
            ctx.places = part.places
        if part.seat is not None:
            (ctx.phones.add if part.present else ctx.phones.discard)(part.seat)
        else:
            (ctx.parts.add if part.present else ctx.parts.discard)(part.part)
        return before != (ctx.parts, ctx.phones)

    def _read(self, text: str) -> None:
        if self._ctx.opening.turns and self._is_late():
            self._stack.send(TOO_LATE)
            return
        if not self._ctx.opening.turns and typed.is_record_line(text, self._ctx, self.ask):
            self._note_answer()
            self._stack.interrupt("record", partial(typed.play_line, line=text))
            return
        heard = understand(text, self.ask)
        while not heard.meaning and self._stack.top.wait.manner.beat:  # the typist has moved on
            self._stack.send(TIME_UP)
            heard = understand(text, self.ask)
        self._hear(heard)

    def _hear(self, heard: Heard) -> None:
        ask, manner = self.ask, self._stack.top.wait.manner
        reply = Reply(heard.meaning or heard.maybe or "", heard.who, heard.source, heard.place)
        answer = _offered(ask, reply)
        if heard.ask != ask.id:
            for_floor = ask.floor is not None and heard.ask == ask.floor.id
            if for_floor and ask.floor and reply.pressed and _offered(ask.floor, reply):
                self._held = [*self._held, heard][:MOST_HELD]
            elif for_floor and heard.meaning and manner.late and reply.word == "fib":
                self._stack.send(reply)
            elif heard.meaning and answer and answer.command and not reply.pressed:
                self._act(answer, reply)
        elif heard.meaning and answer:
            self._act(answer, reply)
        elif heard.meaning and manner.late and not reply.pressed:
            self._stack.send(reply)
        elif heard.maybe and answer:
            self._doubt(answer, reply)
        elif not reply.pressed:
            self._miss(heard)

    def _act(self, answer: Answer, reply: Reply) -> None:
        self._note_answer()
        if answer.command:
            self._stack.interrupt(reply.meaning, self._commands.get(reply.meaning) or command(reply.meaning))
        else:
            self._stack.send(reply)

    def _note_answer(self) -> None:
        self._answered, self._answered_at = True, self._now

    def _doubt(self, answer: Answer, reply: Reply) -> None:
        top, now = self._stack.top, self._now
        if top.wait.manner.story:
            top.progress.quiet = 0.0
        recent = top.progress.doubted_at is not None and now - top.progress.doubted_at < DOUBT_GAP
        if reply.source == "voice" and (recent or top.wait.manner.checking or self._ctx.idle):
            return
        top.progress.doubted_at = now
        if answer.command:
            self._ctx.say("doubt.command", words=answer.say)
        elif reply.meaning in ("yes", "no"):
            self._miss(Heard(top.wait.ask.id, None, reply.source, text=reply.meaning))
        else:
            self._stack.interrupt("doubt", partial(repair.ask_back, ask=top.wait.ask, suspected=reply))

    def _miss(self, heard: Heard) -> None:
        top = self._stack.top
        ask, manner, progress = top.wait.ask, top.wait.manner, top.progress
        if manner.story and heard.source == "voice":
            progress.quiet, progress.talked = 0.0, True
        if heard.source == "voice":
            attempt = 0 < len(heard.text.split()) <= LONGEST_MISS and (progress.nudged or not ask.chatty)
            if not attempt or manner.floor or manner.beat or manner.checking or progress.misses >= 2:
                return
        progress.misses += 1
        progress.quiet = 0.0
        simplify = progress.misses == 2 and (heard.source == "voice" or self._ctx.opening.turns)
        if simplify and manner.simpler:
            self._stack.send(MISSED)
        elif simplify and ask.kind != "yes-no" and not (manner.floor or manner.checking):
            self._stack.interrupt("doubt", partial(repair.guess, ask=ask))
        else:
            self._ctx.say("host.missed")
            repair.suggest(self._ctx, ask, most=3)

    def _repeat(self, ctx: Context) -> None:
        ctx.cues += self._last_said

    def _help(self, ctx: Context) -> None:
        repair.suggest(ctx, self.ask)
        ctx.say("host.commands" if "voice" in ctx.inputs else "host.button-commands")

    def _turn(self, ctx: Context) -> None:
        ctx.say("host.over" if ctx.game.state.over else "host.turn", teller=ctx.teller)
        if self.ask.seats - {ctx.game.state.teller}:
            ctx.say("host.waiting", who=ctx.named(sorted(self.ask.seats)))

    def _release_held(self) -> None:
        while self._held and self._held[0].ask == self.ask.id:
            self._hear(self._held.pop(0))
        floor = self.ask.floor
        self._held = [heard for heard in self._held if floor and heard.ask == floor.id]

    def _scene_if_changed(self, words: str) -> Scene | None:
        self._release_held()
        changed = words or self._ctx.cues or self._ctx.events or self._picture() != self._shown
        return self._scene(words) if changed else None

    def _picture(self) -> tuple[object, ...]:
        return (
            self._stack.top.wait,
            self._ctx.revision,
            self._ctx.seats,
            set(self._ctx.phones),
            self._timer() and self._speaking,
        )

    def _timer(self) -> float | None:
        top = self._stack.top
        return (
            None if top.wait.manner.timer is None else max(0.0, top.wait.manner.timer - top.progress.elapsed)
        )

    def _scene(self, words: str) -> Scene:
        ctx = self._ctx
        if self._saved != ctx.journal.saved:
            self._saved = ctx.journal.saved
            ctx.cues.insert(0, ctx.line("host.saving" if self._saved else "host.not-saving") or "tick")
        scene = Scene(
            ask=self.ask,
            cues=tuple(ctx.cues),
            seats=ctx.seats,
            phones=frozenset(ctx.phones),
            game=ctx.match.id if ctx.match else None,
            views=ctx.match.views if ctx.match else {},
            events=tuple(ctx.events),
            heard=words,
            answered=self._answered,
            timer=self._timer(),
            speaking=self._speaking,
            idle=ctx.idle,
            volume=ctx.settings.volume,
            voice=ctx.preferences.get("voice", 0),
        )
        self._last_said = [cue for cue in ctx.cues if isinstance(cue, Line)] or self._last_said
        ctx.cues, ctx.events, self._answered, self._shown = [], [], False, self._picture()
        return scene


def _offered(ask: Ask, reply: Reply) -> Answer | None:
    """The answer that a reply gives, if the ask has it and its sender may give it."""
    if ask.names and reply.word == "name":
        return Answer(reply.meaning, "")
    answers = (answer for answer in ask.answers if answer.meaning == reply.meaning)
    return next((answer for answer in answers if not reply.pressed or answer.open_to(reply.who)), None)
