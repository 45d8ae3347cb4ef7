"""Settling the calls in the queue. A microphone cannot tell who spoke, so the host asks what is missing."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from host.contract.meaning import Meaning
from host.contract.waiting import USUAL, Manner, Reply, Script
from host.dialogue.core.context import Context
from host.dialogue.games.fib import calls, edits, moves, pointing
from host.dialogue.games.fib.calls import Call, now
from host.dialogue.games.story import drum_roll

AFTERTHOUGHT = 1.0  # seconds in which more words complete a call
OBJECTION = 2.0  # seconds to object to a read-back
GIVE_UP = 12.0
_YES = Meaning("yes")


def settle(ctx: Context, *, fresh: bool) -> Script[None]:
    """Go on until the queue is empty. A `fresh` call has only just been made, so more words may follow."""
    ask_id = ctx.new_id()  # one throughout: an answer may begin under one question and end under the next
    read_back: tuple[object, ...] = ()
    unnamed = False  # the caller has said only "me"
    while call := _with_the_obvious(ctx):
        queue = tuple((each.who, each.card) for each in calls.read(ctx).queue)
        if not moves.is_whole(ctx, call):
            if fresh and call.source == "voice" and not call.name:
                reply = yield from _ask(ctx, "objection", Manner(beat=AFTERTHOUGHT), ask_id)
            elif not (reply := (yield from _ask_what_is_missing(ctx, call, ask_id, unnamed=unnamed))).said:
                calls.put(ctx, 0, None)
                ctx.say("fib.withdrawn")
        else:
            if read_back != queue:
                _read_back(ctx, call)
                read_back = queue
            if not call.checked:
                reply = yield from _check(ctx, call, ask_id)
            elif moves.host_judges(ctx):
                moves.settle(ctx, call)
                return
            else:
                reply = yield from _ask_the_storyteller(ctx, call)
        fresh, unnamed = False, reply.means("me")
        if reply.said:
            before = len(ctx.game.moves), now(ctx).round
            edits.take(ctx, reply)
            if before != (len(ctx.game.moves), now(ctx).round) and calls.front(ctx) != call:
                return


def _with_the_obvious(ctx: Context) -> Call | None:
    """The call at the front. With one possible caller or one card left, there is nothing to ask."""
    call, state, people = calls.front(ctx), now(ctx), calls.callers(ctx)
    if call is None:
        return None
    if call.who is None and len(people) == 1:
        call = replace(call, who=people[0])
    if call.card is None and state.claimant is None and len(state.open_cards) == 1:
        call = replace(call, card=state.open_cards[0])
    calls.put(ctx, 0, call)
    return call


def _ask_what_is_missing(ctx: Context, call: Call, ask_id: str, *, unnamed: bool) -> Script[Reply]:
    manner, people = Manner(silence=GIVE_UP), ctx.named(calls.callers(ctx))
    if call.who is not None:
        ctx.say("fib.which-card", who=ctx.seat(call.who))
        return (yield from _ask(ctx, "card", manner, ask_id, [call.who]))
    alike = get_close_matches(call.name, [seat.name for seat in people], n=2)
    if unnamed:
        ctx.say("host.say-name")
    elif len(alike) == 2:
        numbered = ((seat, number) for number, seat in enumerate(ctx.seats, 1) if seat.name in alike)
        ctx.say("fib.which-player", seats=[ctx.line("fib.seat", who=seat, number=n) for seat, n in numbered])
    elif call.name:
        ctx.say("fib.who-is", name=call.name)
    elif now(ctx).claimant is not None:
        ctx.say("fib.who-thief", who=people[-1:])
    else:
        ctx.say("fib.who-fib" if call.card else "fib.who-and-which", who=people[-1:], card=call.card)
    return (yield from _ask(ctx, "caller", manner, ask_id))


def _read_back(ctx: Context, call: Call) -> None:
    assert call.who is not None
    key = "fib.called-fib" if call.card else "fib.called-thief"
    ctx.say(key, who=ctx.seat(call.who), card=call.card, teller=ctx.teller)
    for later in calls.read(ctx).queue[1:]:
        if later.who is not None and later.card:
            ctx.say("fib.then", who=ctx.seat(later.who), card=later.card)


def _check(ctx: Context, call: Call, ask_id: str) -> Script[Reply]:
    """A moment to object, if the call could have been misheard or the host is about to show the cards."""
    judged = moves.host_judges(ctx)
    reply = Reply(_YES)
    if not call.pressed and (judged or call.source == "voice"):
        must_ask = ctx.opening.turns and judged  # a smart speaker has no beats
        if must_ask:
            ctx.say("fib.check")
        due = [] if judged else ["card due" if call.card else "loot due"]
        reply = yield from _ask(
            ctx, "objection", Manner(beat=None if must_ask else OBJECTION), ask_id, None, due
        )
    return reply if reply.said else Reply(_YES)


def _ask_the_storyteller(ctx: Context, call: Call) -> Script[Reply]:
    if call.card:
        ctx.say("fib.turn-over", teller=ctx.teller, card=call.card)
    else:
        ctx.say("fib.show-loot", teller=ctx.teller)
        drum_roll(ctx)
    return _ask(ctx, "shown" if call.card else "loot", USUAL, None, [now(ctx).teller])


def _ask(
    ctx: Context,
    kind: str,
    manner: Manner,
    ask_id: str | None,
    waiting: Sequence[int] | None = None,
    holds: Sequence[str] = (),
) -> Script[Reply]:
    state, call, people = now(ctx), calls.front(ctx), calls.callers(ctx)
    assert call is not None
    if call.who is not None:  # others' presses wait their turn, but the caller's own are only mashing
        ctx.floor.shut_out(call.who)
    on_a_card = state.claimant is None
    stands = call.shown or calls.is_hosts(ctx, call)
    by_words = pointing.listener(ctx, asked_which=kind == "card") if on_a_card and ask_id else None
    return ctx.ask(
        kind,
        replace(manner, late=("fib",) if ask_id else (), overhear=by_words),
        waiting=waiting,
        people=people,
        numbers=(1, 2, 3) if on_a_card else (),
        limits=dict.fromkeys(people, state.open_cards),
        holds=[*holds, *([] if stands else ["cancel"]), *(["calls"] if on_a_card else [])],
        ask_id=ask_id,
        draft=calls.entries(ctx),
    )
