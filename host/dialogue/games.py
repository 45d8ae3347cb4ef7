"""The games that the host knows, and the narration that they share."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import engine
from host.dialogue import remarks
from host.dialogue.context import Context
from host.dialogue.fib import narration as fib_narration
from host.dialogue.fib import steps as fib_steps
from host.dialogue.leg import narration as leg_narration
from host.dialogue.leg import steps as leg_steps
from host.dialogue.match import first
from host.dialogue.waiting import Script


@dataclass(frozen=True)
class Hosted:
    """How one game is hosted. Each function is given the context and that game's own state."""

    step: Callable[[Context, Any], Script[None]]
    conditions: Callable[[Context, Any], set[str]]
    narrate: Callable[[Context, Any, engine.Event], None]
    remark: Callable[[Context, Any, engine.Events], remarks.Remark | None]
    recap: Callable[[Context, Any], None]
    tallies: Callable[[Context], tuple[Counter[int], Counter[int]]]
    reach: int  # so near the winning score is match point
    deck_size: int  # so many cards are brought to one game
    before_stop: Callable[[Context, Any], Script[None]] | None = None


GAMES: dict[engine.Game, Hosted] = {
    "fib": Hosted(
        fib_steps.step,
        fib_steps.conditions,
        fib_narration.narrate,
        fib_narration.remark,
        fib_narration.recap,
        fib_narration.tallies,
        reach=1,
        deck_size=150,
        before_stop=fib_steps.before_stop,
    ),
    "leg": Hosted(
        leg_steps.step,
        leg_steps.conditions,
        leg_narration.narrate,
        leg_narration.remark,
        leg_narration.recap,
        leg_narration.tallies,
        reach=3,
        deck_size=60,
    ),
}


def hosted(ctx: Context) -> Hosted:
    """How the game on the table is hosted."""
    return GAMES[ctx.game.state.game]


class Games:
    """Narrates whichever game is on."""

    def conditions(self, ctx: Context) -> set[str]:
        """What the phrase book's answers may need."""
        held = set() if ctx.idle else {"awake"}
        if ctx.match:
            state = ctx.match.state
            held |= {"game", state.game, *hosted(ctx).conditions(ctx, state)}
            held |= {"away"} if len(state.present) < len(state.scores) else set()
        return held

    def narrate(self, ctx: Context, before: engine.State, events: Sequence[engine.Event]) -> None:
        """Say what has happened, then perhaps what the host makes of it."""
        for event in events:
            hosted(ctx).narrate(ctx, before, event)
            _narrate_shared(ctx, event)
        scored = first(events, engine.Scored)
        if scored and not ctx.game.state.over and scored.why not in (engine.Why.CORRECTION, engine.Why.VOID):
            _comment(ctx, before, tuple(events), scored.why)


def _comment(ctx: Context, before: engine.State, events: engine.Events, why: engine.Why) -> None:
    """At most one remark a round, to keep the pace. Bets move many scores, so they also get the leader."""
    game = hosted(ctx)
    remark = remarks.on_scores(ctx, before, game.reach) or game.remark(ctx, before, events)
    if remark and ctx.remarked != (ctx.game.id, before.round):
        ctx.remarked = (ctx.game.id, before.round)
        ctx.say(remark.key, who=ctx.seat(remark.seat), score=ctx.game.state.scores[remark.seat])
    elif why in (engine.Why.BETS, engine.Why.OVERRULE):
        (remarks.say_scores if before.round == 1 else remarks.say_leader)(ctx)


def _narrate_shared(ctx: Context, event: engine.Event) -> None:
    match event:
        case engine.Adjusted(seat, score):
            ctx.say("party.adjusted", who=ctx.seat(seat), score=score)
        case engine.Joined(player, _, score, waits):
            ctx.say("party.joined-next" if waits else "party.joined", who=ctx.seat(player.id), score=score)
        case engine.Left(seat):
            ctx.say("party.left", who=ctx.seat(seat))
        case engine.SteppedOut(seat):
            ctx.say("party.stepped-out", who=ctx.seat(seat))
        case engine.SteppedIn(seat, recalled=recalled):
            ctx.say("party.recalled" if recalled else "party.stepped-in", who=ctx.seat(seat))
        case engine.TargetSet(target):
            ctx.say("party.target", target=target)
        case engine.Voided():
            ctx.say("party.voided")
            remarks.say_scores(ctx)
        case engine.GameOver(_, winners) if not ctx.game.notes.get("practice"):
            ctx.chime("win")
            score = ctx.game.state.scores[winners[0]]
            ctx.say("end.winner" if len(winners) == 1 else "end.winners", who=ctx.named(winners), score=score)
            remarks.say_scores(ctx)
