"""Putting scores right, and questions about them."""

from dataclasses import replace

import engine
from host.contract.ask import Edit
from host.contract.meaning import Meaning
from host.contract.waiting import Reply, Script
from host.dialogue.core.context import Context
from host.dialogue.people.lengths import HIGHEST_SAYABLE
from host.dialogue.people.narration import line_up
from host.dialogue.people.table import detail, subject


def fix(ctx: Context, request: Reply) -> Script[Reply | None]:
    """Set scores or move them by an amount, all as one move. Whatever was not said is asked for."""
    fixes: list[Edit] = []
    for edit in request.edits:
        if edit.meaning.verb == "fix":
            if (whole := (yield from _filled_in(ctx, request, edit))) is None:
                ctx.say("host.scores-stand")
                return None
            fixes.append(whole)
    scores, changed = dict(ctx.game.state.scores), {}
    for edit in fixes:
        if edit.who in scores and edit.who is not None:
            start = scores[edit.who] if edit.meaning.topic else 0
            scores[edit.who] = changed[edit.who] = max(0, start + edit.meaning.numbers[0])
    if not changed or not ctx.play(*(engine.Adjust(seat, score) for seat, score in changed.items())):
        return None
    if request.edits[-1].meaning.means("unclear"):
        ctx.say("party.missed-rest")
    return replace(request, meaning=fixes[0].meaning, who=fixes[0].who, also=tuple(fixes[1:]))


def say_score(ctx: Context, request: Reply) -> None:
    """One seat's score, or all of them if it is not known whose is wanted."""
    scores = ctx.game.state.scores
    if (seat := subject(ctx, request)) and seat.id in scores:
        ctx.say("party.has", who=seat, score=scores[seat.id])
    else:
        rows = [ctx.line("host.one-score", who=ctx.seat(each), score=score) for each, score in scores.items()]
        ctx.say("host.scores", scores=rows)


def say_needs(ctx: Context, request: Reply) -> None:
    """How far a seat is from winning: the one that is named, or else the leaders."""
    state, seat = ctx.game.state, subject(ctx, request)
    seats = [seat.id] if seat and seat.id in state.scores else list(state.leaders)
    score, best = state.scores[seats[0]], max(state.scores.values())
    if state.over:
        ctx.say("host.over")
        return
    key = "party.needs" if len(seats) == 1 else "party.need"
    ctx.say(key, who=ctx.named(seats), more=state.target - score, target=state.target)
    if state.laps:
        ctx.say("party.or-top", best=best)


def say_leader(ctx: Context, request: Reply) -> None:
    """Who is ahead."""
    state = ctx.game.state
    level, one = len(state.leaders) == len(state.scores), len(state.leaders) == 1
    key = "party.level" if level else "party.leader" if one else "party.leaders"
    ctx.say(key, who=ctx.named(state.leaders), score=max(state.scores.values()))


def say_players(ctx: Context, request: Reply) -> None:
    """Who is at the table, and with whom."""
    ctx.say("party.players" if ctx.seats else "lobby.nobody", who=line_up(ctx, ctx.seats))


def say_teller(ctx: Context, request: Reply) -> None:
    """Whose story it is."""
    state = ctx.game.state
    ctx.say("host.over" if state.over else "host.turn", teller=ctx.teller)


def say_next(ctx: Context, request: Reply, seat: int | None = None) -> None:
    """Whose story comes after this one: that `seat`, if the game does not simply go round."""
    state = ctx.game.state
    if state.over or state.last_round:
        ctx.say("host.over" if state.over else "party.last-story")
        return
    in_turn = next(state.around(state.teller, clockwise=state.clockwise), state.teller)
    ctx.say("party.next", who=ctx.seat(in_turn if seat is None else seat))


def _filled_in(ctx: Context, request: Reply, edit: Edit) -> Script[Edit | None]:
    """One fix, with its seat and its number."""
    who = None if request.pressed else edit.who
    if who not in ctx.game.state.scores:
        if name := detail(request, "unknown"):
            ctx.say("people.unknown", name=name)
        ctx.say("party.whose-score")
        who = yield from ctx.ask_who([seat.id for seat in ctx.game.seated])
    if who is None or who not in (state := ctx.game.state).scores:
        return None
    if edit.meaning.numbers:
        return Edit(edit.meaning, who)
    ctx.say("party.what-score", who=ctx.seat(who), score=state.scores[who])
    score = yield from ctx.ask_number(
        range(min(state.target + 6, HIGHEST_SAYABLE + 1)), now=state.scores[who]
    )
    if score is None or (
        request.pressed and not (yield from ctx.confirm("party.set-score", who=ctx.seat(who), score=score))
    ):
        return None
    return Edit(Meaning("fix", numbers=(score,)), who)
