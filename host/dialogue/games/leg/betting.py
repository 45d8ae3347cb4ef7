"""The questioning and the bets of `leg`.

Buttons and phones bet in secret, and each press is a move. Spoken bets stay on the slate until their
read-back has gone unchallenged. What the host asks next is read from the slate, and any answer may edit it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.leg import Bet, LegState, Phase
from host.contract.ask import Edit, Heard
from host.contract.meaning import Meaning
from host.contract.waiting import MISSED, TAKE_BACK, TIME_UP, Manner, Reply, Script
from host.dialogue.core.context import Context
from host.dialogue.games.leg import bookmaker, narration, read_back, revealing, seat, tales
from host.dialogue.games.leg.slate import Book, Entry
from host.language.normalise import words

OBJECTION = 2.5  # seconds to object to the read-back
QUESTIONING = 45.0  # seconds with no bet before the one reminder
DAWDLING = 20.0  # the same once the betting has begun
FAMILIAR = 2  # rounds, after which the host may open the questioning with its own question
GIVE_UP = 12.0  # on the missing part of a bet, or its owner


def take_bets(ctx: Context, state: LegState) -> Script[None]:
    """Invite questions for the storyteller, and go on at the first bet or "let's bet"."""
    seat.place_bet(ctx)
    return _Betting(ctx).run()


class _Betting:
    """It remembers only what the host has said, so as not to repeat itself."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.ask_id = ctx.new_id()  # one throughout, as people call theirs before they are asked
        self.asked: object = None  # the question that was last put
        self.reminded = False

    def run(self) -> Script[None]:
        invited = False
        while (book := Book(self.ctx)).state.phase is Phase.BETS or book.in_doubt:
            if not (invited or book.in_doubt):
                self._invite(book)
                invited, book = True, Book(self.ctx)
            checking = bool(book.called) and not (book.in_doubt or book.half or book.callers)
            if book.in_doubt:
                reply = yield from self._ask_whose(book)
            elif book.half:
                reply = yield from self._ask_half(book, book.half)
            else:
                reply = yield from (self._check(book) if checking else self._listen(book))
            self._take(Book(self.ctx), reply, checking=checking)

    # Asking

    def _put(self, question: object, key: str, /, **slots: object) -> None:
        if question != self.asked:
            self.asked = question
            self.ctx.say(key, **slots)

    def _invite(self, book: Book) -> None:
        ctx, stakes = self.ctx, narration.stakes(self.ctx, book.state)
        if book.begun or book.slate.sealed:
            if waited_for := [seat for seat in book.missing if book.presses(seat)]:
                ctx.say("leg.bets-missing", who=ctx.named(waited_for))
        elif ctx.teller.bot:
            tales.invite(ctx, book, stakes)
            if ctx.opening.turns and book.callers[1:] and book.callers == book.missing:
                self._begin(book)
        elif book.state.round > FAMILIAR and (question := seat.nosy_question(ctx)):
            ctx.add(question)
        elif book.callers != book.missing:
            ctx.say("leg.hidden-bets", teller=ctx.teller, stakes=stakes)
        elif ctx.opening.turns:  # the questions came before "the end", to save a wake word
            self._begin(book)
        elif len(book.callers) == 1:
            ctx.say("leg.quiz-alone", teller=ctx.teller, who=ctx.named(book.callers), stakes=stakes)
        else:
            ctx.say("leg.quiz", teller=ctx.teller)

    def _begin(self, book: Book) -> None:
        """The questioning is over. Fingers are shown together, once the secret bets are in."""
        ctx, callers, self.asked = self.ctx, book.callers, None
        if callers != book.missing:
            ctx.say("leg.bets-missing", who=ctx.named(seat for seat in book.missing if seat not in callers))
            return
        if len(callers) > 1 and not book.begun:
            ctx.say("leg.show-hands", stakes=narration.stakes(ctx, book.state))
            ctx.say("leg.call-together" if len(callers) > 2 else "leg.call-in-turn", who=ctx.seat(callers[0]))
        elif callers and ctx.opening.turns:
            ctx.say("leg.call-in-turn")
        book.keep(calling=True, latest=book.slate.latest[-1:])

    def _listen(self, book: Book) -> Script[Reply]:
        ctx = self.ctx
        if book.slate.sealed and book.callers == book.missing and not book.begun:
            self._begin(book)
            book = Book(ctx)
        if book.callers != book.missing or not book.begun:
            wait = DAWDLING if book.slate.sealed or book.begun else QUESTIONING
            silence = None if self.reminded else wait
            return self._ask(
                book, Manner(floor=True, parts=True, silence=silence, reminder=True, patience=None)
            )
        if book.prompted is None:
            ctx.chime("tick")
        else:
            self._put(book.prompted, "leg.call-bet", who=ctx.seat(book.prompted))
        manner = Manner(floor=any(map(book.presses, book.stakes)), simpler=True, patience=10)
        return self._ask(book, manner, waiting=book.callers[:1])

    def _ask(
        self, book: Book, manner: Manner, waiting: list[int] | None = None, holds: tuple[str, ...] = ()
    ) -> Script[Reply]:
        ctx = self.ctx
        can = {
            "hidden bets": any(map(book.presses, book.missing)),
            "tale": ctx.teller.bot,
            "in turn": book.begun and book.callers[1:],
        }
        return ctx.ask(
            "bet",
            replace(
                manner, provisional=bool(book.called), overhear=partial(_overhear, book, tales.listener(ctx))
            ),
            waiting=waiting or book.missing,
            people=book.stakes,
            limits=book.stakes,
            holds=[*holds, *(name for name, held in can.items() if held)],
            extra=tales.questions(ctx),
            ask_id=self.ask_id,
            draft=book.draft,
        )

    def _ask_half(self, book: Book, half: Entry) -> Script[Reply]:
        ctx, stakes = self.ctx, book.stakes[half.seat]
        key = "leg.which-side" if half.side is None else "leg.which-stake"
        self._put((key, half.seat), key, who=ctx.seat(half.seat), stakes=list(stakes))
        manner, kind = Manner(silence=GIVE_UP, provisional=True), "side" if half.side is None else "stake"
        return ctx.ask(kind, manner, waiting=[half.seat], numbers=stakes, draft=book.draft)

    def _ask_whose(self, book: Book) -> Script[Reply]:
        stray = book.slate.strays[0] if book.slate.strays else None
        if stray is None:
            key = "leg.whose-wrong"
        elif book.may_be_for_all:
            key = "leg.for-all"
        else:
            key = "leg.which-one" if stray.shared else "leg.who-is" if stray.name else "leg.whose-bet"
        self._put((key, stray), key, name=stray.name if stray else "")
        manner, holds = Manner(silence=GIVE_UP), ["for all"] * book.may_be_for_all
        return self.ctx.ask("whose-bet", manner, people=book.stakes, holds=holds, draft=book.draft)

    def _check(self, book: Book) -> Script[Reply]:
        """The read-back. Of a long list, it leaves out what the host has said already."""
        ctx, entries = self.ctx, list(book.called.values())
        unread = [entry for entry in entries if not entry.read]
        if unread or self.asked != "read back":
            wanted = unread if unread and len(entries) > read_back.SHORT_LIST else entries
            if read_back.SHORT_LIST < len(wanted) < len(entries):  # or it would sound like them all
                ctx.say("leg.also")
            read_back.say(ctx, wanted)
            ctx.say("host.right" if book.slate.doubtful else "leg.all-right")
        self.asked = "read back"
        beat = None if ctx.opening.turns or book.slate.doubtful else OBJECTION
        if any(map(ctx.can_press, book.stakes)):
            return self._ask(book, Manner(beat=beat, floor=True), holds=("read back",))
        manner = Manner(beat=beat, provisional=True, overhear=revealing.early(ctx))
        return ctx.ask("read-back", manner, people=book.stakes, draft=book.draft)

    # Answers

    def _take(self, book: Book, reply: Reply, *, checking: bool) -> None:
        ctx, edits = self.ctx, bookmaker.about_bets(reply.edits)
        if reply.pressed and reply.verb == "bet" and reply.who is not None:
            book.keep(sealed=sorted({*book.slate.sealed, reply.who}))
            ctx.play(Bet(reply.who, reply.numbers[0], bool(reply.meaning.side)))
            return
        if reply.said or reply is TAKE_BACK or book.half or book.in_doubt:
            self.asked = None
        if book.slate.heckle and reply.said:
            book.keep(heckle="")
            heckle = Edit(Meaning.of(book.slate.heckle))
            if _is_heckle(book, edits, checking=checking) and heckle.meaning.verb != edits[0].meaning.verb:
                edits = [heckle, *edits]
        if book.in_doubt:
            self._settle_doubt(book, reply)
        elif book.half and (reply is TIME_UP or reply.means("never mind", "bets")):
            book.keep(entries=[entry for entry in book.slate.entries if entry.seat != book.half.seat])
            self._move_on(reply)
        elif reply is TAKE_BACK or reply.means("never mind"):
            bookmaker.take_back_breath(ctx)
        elif _is_heckle(book, edits, checking=checking):
            self._let_pass(book, reply, checking=checking)
        elif edits:
            if reply.verb == "player":
                self._give_turn(book, reply)
            self._hear(reply, edits)
        elif reply.verb in ("player", "later"):
            self._give_turn(book, reply)
        elif checking and (reply is TIME_UP or reply.means("yes", "bets")):
            _place(ctx)
        elif reply.verb == "reveal":
            _place(ctx)
            revealing.take_early(ctx, reply)
        elif checking and reply.means("no"):
            book.keep(objected=True)
            if len(book.called) == 1 or (reply.who is not None and not reply.pressed):
                self._owner_is(book, next(iter(book.called)) if reply.who is None else reply.who)
        elif reply is MISSED and book.prompted is not None:
            blank = Entry(seat=book.prompted, after=book.times_placed[book.prompted])
            book.keep(entries=[*book.called.values(), blank])
        elif reply.means("bets", "show hands"):
            book.keep(by_hand=book.slate.by_hand or reply.means("show hands"))
            self._begin(Book(ctx))
        elif reply.verb in ("quiz", "retell"):
            tales.answer(ctx, reply)
        elif reply is TIME_UP:
            book.keep(heckle="")
            self._remind(book)

    def _hear(self, reply: Reply, edits: list[Edit]) -> None:
        ctx, begun = self.ctx, Book(self.ctx).begun
        bookmaker.write_down(ctx, edits)
        book = Book(ctx)
        afresh = any(edit.meaning.verb == "afresh" for edit in edits)
        if begun and not book.begun and (afresh or ctx.opening.turns):  # so that the next bet is asked for
            book.keep(calling=True)
            self.asked, book = None, Book(ctx)
        alone = ctx.teller.bot and len(book.stakes) == 1 and reply.source == "typed" and not ctx.opening.turns
        if alone and book.called and not (book.half or book.in_doubt or book.slate.doubtful):
            read_back.say(ctx, list(book.called.values()))  # nobody could type an objection in time
            _place(ctx)

    def _give_turn(self, book: Book, reply: Reply) -> None:
        """To someone who has said their name, or to the next after one who is not ready."""
        seat = next(iter(book.callers[1:]), None) if reply.verb == "later" else self.ctx.chosen(reply)
        if seat in book.callers:
            book.keep(turn=seat, latest=book.slate.latest[-1:])
        elif seat in book.known:
            read_back.say(self.ctx, [book.known[seat]])

    def _let_pass(self, book: Book, reply: Reply, *, checking: bool) -> None:
        if checking:  # the storyteller is ahead of the host
            _place(self.ctx)
            return
        book.keep(heckle=str(reply.meaning))
        if reply.source == "typed" and book.callers == book.missing:
            self.ctx.say("leg.not-a-bet")

    def _settle_doubt(self, book: Book, reply: Reply) -> None:
        """Any answer but a name drops what was in doubt. A nameless bet means they are calling in turn."""
        ctx, strays, edits = self.ctx, book.slate.strays, bookmaker.about_bets(reply.edits)
        said = [Edit(Meaning.of(text)) for stray in strays[:1] for text in stray.said]
        named = reply.verb in ("player", "move") and (reply.verb == "player" or strays)
        who = next((seat.id for seat in ctx.seats if named and seat.name == reply.meaning.name), None)
        if who is not None:
            self._owner_is(book, who)
            if more := bookmaker.about_bets(reply.also):
                bookmaker.write_down(ctx, [replace(e, who=who) if e.who is None else e for e in more])
        elif reply.means("yes") and book.may_be_for_all:
            for_all = [replace(edit, who=seat) for seat in book.slate.latest for edit in said]
            bookmaker.write_down(ctx, for_all, strays[1:])
        elif reply.means("me"):
            ctx.say("host.say-name")
            self.asked = None
        elif reply.verb == "bet" and reply.who is None and strays and not strays[0].name and book.callers[1:]:
            book.keep(calling=True, latest=())
            bookmaker.write_down(ctx, [*said, *edits], strays[1:])
        elif reply.verb == "change" and reply.who is None and strays:
            bookmaker.write_down(ctx, [*_renamed(strays[0].name), *said, *edits], strays[1:])
        elif _is_heckle(book, edits, checking=False):
            book.keep(strays=(), objected=False)
        elif edits and not (reply.verb == "withdraw" and reply.who is None and strays):
            bookmaker.write_down(ctx, edits)
        else:
            book.keep(strays=strays[1:] if reply.said else (), objected=False)
            self._move_on(reply)

    def _owner_is(self, book: Book, who: int) -> None:
        """With nothing in doubt but whose bet is wrong, that bet is asked for again."""
        said = book.slate.strays[0].said if book.slate.strays else ("withdraw",)
        book.keep(struck=None if book.slate.strays else book.known.get(who))
        bookmaker.write_down(self.ctx, [Edit(Meaning.of(text), who) for text in said], book.slate.strays[1:])

    def _move_on(self, reply: Reply) -> None:
        """A question has been waved off, or has lapsed."""
        if reply.means("bets") and (book := Book(self.ctx)).missing:
            self._begin(book)
        elif reply.said:
            self.ctx.say("host.waved-off")

    def _remind(self, book: Book) -> None:
        self.reminded = True
        if book.slate.sealed or book.begun or len(book.callers) < 2:
            self.ctx.say("leg.bets-missing", who=self.ctx.named(book.missing))
        else:
            self.ctx.say("leg.heard-enough")


def _renamed(name: str) -> list[Edit]:
    return [Edit(Meaning("unknown", name=name))] if name else []


def _is_heckle(book: Book, edits: list[Edit], *, checking: bool) -> bool:
    """ "No way that's true" is no bet before the betting has begun, nor once they have all been called."""
    halves = ("side",) if checking else ("side", "stake")
    lone_half = len(edits) == 1 and edits[0].who is None and edits[0].meaning.verb in halves
    return lone_half and not book.half and (checking or (not book.begun and len(book.missing) > 1))


def _overhear(
    book: Book, about_tale: Callable[[Heard], Meaning | None] | None, heard: Heard
) -> Meaning | None:
    """Of too big a bet, the side is kept. What could at most be a heckle is not worth asking back."""
    sides = [side for side, word in read_back.SIDE.items() if word in words(heard.text)]
    if heard.means("too much") and len(sides) == 1 and not heard.also:
        return Meaning("too", "much", side=sides[0])
    doubted = [Edit(heard.maybe, heard.who), *heard.also] if heard.maybe else []
    heckle = heard.maybe if _is_heckle(book, doubted, checking=False) else None
    return (about_tale(heard) if about_tale else None) or heckle


def _place(ctx: Context) -> None:
    book = Book(ctx)
    ctx.play(*(entry.bet for entry in book.called.values() if entry.bet))
    book.keep(entries=(), earlier=(), calling=True, doubtful=False)
