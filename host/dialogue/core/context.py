"""What a script has to work with: the table, the game, and the means to say, ask and move."""

import random
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Final, Protocol

import engine
from host.contract.ask import Answer, Ask, Edit, Phrase, Seat, Ticket
from host.contract.conversation import Part
from host.contract.meaning import Meaning
from host.contract.scene import Chime, Line, Outcome, Receipt
from host.contract.waiting import TIME_UP, USUAL, Manner, Reply, Script, Wait
from host.dialogue.core.drafts import Drafts
from host.dialogue.core.fittings import Fittings
from host.dialogue.core.floor import Floor
from host.dialogue.core.hosted import Hosted
from host.dialogue.core.match import Match
from host.dialogue.core.outbox import Outbox
from host.dialogue.core.remembered import Memory
from host.dialogue.core.settings import GameSettings, overlaid
from host.dialogue.core.tonight import Opening, Tonight
from host.language.linebook import Narrator
from host.language.phrasebook import Terms, book, make_ask
from host.language.pronunciation import people as members_of
from host.store.journal import Journal


class Hosting(Protocol):
    """What the context needs to be told about the games."""

    def of(self, game: engine.Game) -> Hosted["Context", Any]:
        """How a game is hosted."""

    def narrate(self, ctx: "Context", events: Sequence[engine.Event]) -> None:
        """Say what has happened."""

    def question(self, ctx: "Context", suspected: Reply) -> Line | None:
        """How to ask back a doubtful sentence, if there is a better way than to quote it."""

    def conditions(self, ctx: "Context") -> Collection[str]:
        """Which of the things that answers may need hold now."""

    def phrases(self, ctx: "Context") -> Iterable[Phrase]:
        """Commands that name someone with no seat, and so are not in the phrase book."""


@dataclass
class Clock:
    """Seconds in which the host has not been talking."""

    listened: float = 0.0

    def advance(self, seconds: float) -> None:
        """Let time pass."""
        self.listened += seconds


class Context:
    """One table's evening. Most of its state has an owner, and is changed through that."""

    def __init__(self, journal: Journal, settings: GameSettings, opening: Opening, hosting: Hosting) -> None:
        self.journal: Final = journal
        self.opening: Final = opening
        self.hosting: Final = hosting
        self.rng: Final = random.SystemRandom() if opening.seed is None else random.Random(opening.seed)
        self.narrator: Final = Narrator(random.Random(opening.seed))
        self.preferences: Final = journal.preferences(opening.table)
        self.tonight: Final = Tonight(journal, opening)
        self.fittings: Final = Fittings(turns=opening.turns)
        self.outbox: Final = Outbox()
        self.floor: Final = Floor()
        self.clock: Final = Clock()
        self.memory: Final = Memory()
        self._settings = settings
        self._run = f"{random.SystemRandom().getrandbits(32):08x}"  # no id comes again after a restart
        self._ask_numbers = count(1)
        self._synonyms_taught: set[str] = set()

    # The table

    @property
    def settings(self) -> GameSettings:
        """The owner's settings, with what the table has changed laid over them."""
        return overlaid(self._settings, self.preferences)

    def prefer(self, name: str, value: object) -> None:
        """Change a setting at the table, and remember it."""
        self.preferences[name] = value
        self.journal.prefer(self.opening.table, name, value)

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Who is playing, clockwise."""
        return self.tonight.seats

    @property
    def match(self) -> Match | None:
        """The game on the table, if there is one."""
        return self.tonight.match

    @property
    def hosted(self) -> Hosted["Context", Any]:
        """How the game on the table is hosted."""
        return self.hosting.of(self.game.state.game)

    @property
    def game(self) -> Match:
        """The game that a script knows to be there."""
        if self.match is None:
            raise LookupError("No game is open.")
        return self.match

    @property
    def drafts(self) -> Drafts:
        """What the host has taken in that game, and not yet played."""
        return Drafts(self.game)

    @property
    def humans(self) -> tuple[Seat, ...]:
        """The seats that the host does not play."""
        return tuple(seat for seat in self.seats if not seat.bot)

    def seat(self, seat_id: int) -> Seat:
        """A seat by its id, even one that has left this game."""
        known = (*self.seats, *(self.match.seats if self.match else ()))
        return next(seat for seat in known if seat.id == seat_id)

    def named(self, ids: Iterable[int]) -> list[Seat]:
        """Seats by their ids."""
        return [self.seat(seat_id) for seat_id in ids]

    @property
    def teller(self) -> Seat:
        """The storyteller: of a team, the member whose turn it is."""
        seat, member = self.seat(self.game.state.teller), self.game.state.member
        return next((each for each in members_of(seat) if member in (each.name, each.spoken)), seat)

    @property
    def parts(self) -> frozenset[Part]:
        """What the table has now."""
        return self.fittings.parts

    @property
    def phones(self) -> frozenset[int]:
        """The seats that have one."""
        return self.fittings.phones

    def has_screen(self, seat_id: int) -> bool:
        """Whether this seat can be shown a hand: on its own phone, or on the one that is passed round."""
        return seat_id in self.phones or "passed phone" in self.parts

    def has_buttons(self, seat_id: int) -> bool:
        """Whether this seat can answer by buttons of its own."""
        seat = self.seat(seat_id)
        return "buttons" in self.parts and not seat.bot and seat.place in range(self.fittings.places)

    def can_press(self, seat_id: int) -> bool:
        """Whether this seat can answer in secret, on a phone or buttons of its own."""
        return seat_id in self.phones or self.has_buttons(seat_id)

    @property
    def inputs(self) -> set[str]:
        """Which of a line's forms suit this table."""
        return self.fittings.inputs

    # Saying

    def line(self, key: str, /, **slots: object) -> Line | None:
        """Word a line without saying it, to go in a slot of another."""
        manner = self.inputs - {"voice"} | {"taps"} if self.fittings.taps_only else self.inputs
        return self.narrator.line(key, slots, manner)

    def say(self, key: str, /, **slots: object) -> None:
        """Say a line from the line book. The last one said before an ask is its question."""
        self.add(self.line(key, **slots), free=str(slots.get("question", "")))

    def add(self, cue: Line | Chime | None, free: str = "") -> None:
        """Say a line that has been worded already."""
        self.outbox.add(cue, free)

    def say_softly(self, key: str, /, **slots: object) -> None:
        """Say a secret to one player, while the others cover their ears."""
        if line := self.line(key, **slots):
            self.outbox.add_aside([replace(line, text="", soft=True)])

    def add_if_time(self, line: Line | None) -> bool:
        """Say a line that the round could do without, if it is not running long."""
        fits = line is not None and self.outbox.pace.has_time(line)
        if fits:
            self.add(line)
        return fits

    def chime(self, sound: Chime) -> None:
        """Play a short sound."""
        self.add(sound)

    def refuse(self, sentence: str) -> None:
        """Explain a refusal in the words of whoever refused."""
        spoken = {seat.name: seat.spoken for seat in self.seats}
        names = "|".join(map(re.escape, sorted(spoken, key=len, reverse=True))) or "(?!)"
        speech = re.sub(rf"\b(?:{names})\b", lambda found: spoken[found[0]], sentence)
        self.outbox.add_aside([Line("refused", sentence, speech)])

    def receipt(self, ticket: Ticket | None, outcome: Outcome, key: str) -> None:
        """Tell a phone, in a line that is not said aloud, what became of its tap."""
        if ticket and (line := self.line(key)):
            self.outbox.acknowledge(Receipt(ticket, outcome, line.text))

    # Asking

    def new_id(self) -> str:
        """An id for an ask, to be used again for as long as it is the same question."""
        return f"{self._run}.{next(self._ask_numbers)}"

    def ask(
        self,
        kind: str,
        manner: Manner = USUAL,
        *,
        waiting: Iterable[int] | None = None,
        people: Iterable[int] | None = None,
        numbers: Iterable[int] = (1, 2, 3),
        limits: Mapping[int, Iterable[int]] | None = None,
        holds: Iterable[str] = (),
        extra: Sequence[Answer] | Callable[[], Sequence[Answer]] = (),
        current: Iterable[str] = (),
        labels: Mapping[str, str] | None = None,
        ask_id: str | None = None,
        phrases: Callable[[], Iterable[Phrase]] = tuple,
        draft: Iterable[Edit] = (),
    ) -> Script[Reply]:
        """Open an ask and wait. `Terms` explains most of the named arguments.

        `extra` answers are added to the book's; give a function if they hold names, which may change.
        The meanings in `current` are marked on screens, and `labels` replaces some answers' labels.
        `phrases` gives more to listen for, and `draft` is what the table has said aloud so far.
        """
        terms = Terms(
            seats=self.seats,
            waiting=None if waiting is None else frozenset(waiting),
            people=None if people is None else frozenset(people),
            numbers=tuple(numbers),
            limits=tuple((seat, tuple(allowed)) for seat, allowed in (limits or {}).items()),
            holds=frozenset(holds),
        )
        same_id, marked, relabelled = ask_id or self.new_id(), {*map(Meaning.of, current)}, labels or {}
        so_far = tuple(draft)

        def rebuild() -> Ask:
            ask = self._build(kind, same_id, terms, extra() if callable(extra) else extra)
            ask = replace(ask, phrases=(*ask.phrases, *phrases(), *self.hosting.phrases(self)), draft=so_far)
            answers = (
                replace(
                    a, current=a.current or a.meaning in marked, label=relabelled.get(str(a.meaning), a.label)
                )
                for a in ask.answers
            )
            return replace(ask, answers=tuple(answers)) if marked or relabelled else ask

        wait = Wait(rebuild(), manner, rebuild)
        self._teach_synonyms(wait.ask, terms)
        if manner.floor:
            self.floor.open(wait.ask)
        if manner.beat and self.opening.turns:
            return TIME_UP
        return (yield wait)

    def confirm(self, key: str, /, **slots: object) -> Script[bool]:
        """Ask a yes-or-no question. Silence is a no."""
        self.say(key, **slots)
        reply = yield from self.ask("yes-no", Manner(silence=12))
        return reply.means("yes")

    def ask_who(self, people: Iterable[int] | None = None, *, silence: float = 15) -> Script[int | None]:
        """After a question that wants a player's name: that seat, or None for nobody or no answer."""
        return self.chosen((yield from self.ask_player(people, silence=silence)))

    def ask_player(
        self, people: Iterable[int] | None = None, *, silence: float, nobody: str = "Nobody"
    ) -> Script[Reply]:
        """The same, for a script that tells silence from `nobody`, which is that answer's label."""
        ids = None if people is None else list(people)

        def anyone() -> list[Answer]:
            """A button can only say "me", but a phone can name anyone, even someone who has gone."""
            known = {seat.id: seat for seat in (*(self.match.seats if self.match else ()), *self.seats)}
            seats = self.seats if ids is None else [known[seat] for seat in ids if seat in known]
            return [
                Answer(Meaning.of(f"player {seat.name}"), seat.name) for seat in seats if "web" in self.parts
            ]

        while True:
            manner, labels = Manner(silence=silence), {"nobody": nobody}
            reply = yield from self.ask(
                "player", manner, people=ids, holds=["cancel"], extra=anyone, labels=labels
            )
            if not reply.means("me"):
                return reply
            if (
                len(alone := [seat for seat in self.humans if ids is None or seat.id in ids])
                == len(self.humans)
                == 1
            ):
                return replace(reply, meaning=Meaning("player", name=alone[0].name))
            self.say("host.say-name")

    def ask_number(self, numbers: Iterable[int], *, now: int | None = None) -> Script[int | None]:
        """One of these numbers, or None for no answer. With what it is `now`, "add three" will do."""
        offered = tuple(numbers)
        holds = ["cancel", *["zero"] * (0 in offered), *["amounts"] * (now is not None)]
        reply = yield from self.ask("number", Manner(silence=25), numbers=filter(None, offered), holds=holds)
        if now is not None and reply.numbers and reply.meaning.topic == "by":
            return max(now + reply.numbers[0], 0)
        return reply.numbers[0] if reply.numbers else None

    def chosen(self, reply: Reply) -> int | None:
        """The seat that a "player Ben" names."""
        return next(
            (seat.id for seat in self.seats if reply.meaning == Meaning("player", name=seat.name)), None
        )

    def _teach_synonyms(self, ask: Ask, terms: Terms) -> None:
        """Lines teach the usual phrases. Where one cannot be heard, say once what to use in its place."""
        usual = make_ask(ask.kind, ask.id, terms).answers if self.fittings.unheard else ()
        taught = {answer.meaning: answer.say for answer in ask.answers if not answer.command}
        for answer in usual:
            lacking = self.fittings.unheard.intersection(answer.say.split()) - self._synonyms_taught
            if lacking and taught.get(answer.meaning, answer.say) != answer.say:
                self._synonyms_taught |= lacking
                self.say("host.unheard", usual=answer.say, other=taught[answer.meaning])

    def _build(self, kind: str, ask_id: str, terms: Terms, extra: Sequence[Answer]) -> Ask:
        holds = terms.holds.union(self.fittings.conditions, self.hosting.conditions(self))
        holds |= {"seats"} if self.seats else set()
        holds |= {"room"} if self.seats or book()[kind].get("roll_call") else set()
        ask = make_ask(
            kind, ask_id, replace(terms, seats=self.seats, holds=holds, unheard=self.fittings.unheard)
        )
        if self.fittings.taps_only:
            ask = replace(ask, prompt=book()[kind].get("taps", ask.prompt))
        if not extra:
            return ask
        phrases = (Phrase(answer.say, answer.meaning) for answer in extra if answer.say)
        return replace(ask, answers=(*ask.answers, *extra), phrases=(*ask.phrases, *phrases))

    # Moving

    @property
    def table_moves(self) -> int:
        """How many moves there are, less those at the end that the host made unasked and would make again."""
        moves = self.game.moves
        return next((n for n in range(len(moves), 1, -1) if not self.hosted.is_own(self, moves[n - 1])), 1)

    def allows(self, move: engine.Move) -> bool:
        """Whether the rules allow a move. If not, the table is told why."""
        try:
            engine.play(self.game.state, move)
        except engine.Refused as refusal:
            self.refuse(refusal.sentence)
            return False
        return True

    def play(self, *moves: engine.Move) -> bool:
        """Make the moves as one: journal first, then narration. If one is refused, none is made."""
        try:
            events = self.game.play(moves)
        except engine.Refused as refusal:
            self.refuse(refusal.sentence)
            return False
        self.tonight.changed()
        self.announce(events)
        return True

    def announce(self, events: Sequence[engine.Event]) -> None:
        """Narrate what is public of these events."""
        public = engine.public(events)
        self.outbox.publish(public)
        self.hosting.narrate(self, public)
