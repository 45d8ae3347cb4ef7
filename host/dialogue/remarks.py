"""Noticing the game. Remarks rest on the scores and on public events, so they can give nothing away."""

from dataclasses import dataclass

import engine
from host.dialogue.context import Context

COMEBACK = 4  # points behind


@dataclass(frozen=True)
class Remark:
    """A line about one seat."""

    key: str
    seat: int


def on_scores(ctx: Context, before: engine.State, reach: int) -> Remark | None:
    """Match point, for a seat that has just come within `reach` of winning, or a comeback."""
    state = ctx.game.state
    for seat in state.leaders:
        if before.scores.get(seat, 0) < state.target - reach <= state.scores[seat] < state.target:
            return Remark("remark.match-point", seat)
    leader, *others = state.leaders
    if not others and leader not in before.leaders and _furthest_behind(ctx, leader) >= COMEBACK:
        return Remark("remark.comeback", leader)
    return None


def say_scores(ctx: Context) -> None:
    """Every score, the highest first."""
    scores = ctx.game.state.scores
    ranked = sorted(ctx.seats, key=lambda seat: -scores[seat.id])
    ctx.say(
        "host.scores", scores=[ctx.line("host.one-score", who=seat, score=scores[seat.id]) for seat in ranked]
    )


def say_leader(ctx: Context) -> None:
    """Who is ahead, in fewer words than the scores take."""
    state = ctx.game.state
    leaders = ctx.named(state.leaders)
    key = "host.leader" if len(leaders) == 1 else "host.leaders" if len(leaders) == 2 else "host.crowded"
    ctx.say(key, who=leaders, score=max(state.scores.values()))


def _furthest_behind(ctx: Context, seat: int) -> int:
    """The most that a seat has trailed by since it last led."""
    started = ctx.game.history(engine.Started)[0]
    scores = {player.id: started.score for player in started.players}
    gap = 0
    for scored in ctx.game.history(engine.Scored)[:-1]:
        scores |= {change.seat: change.score for change in scored.changes}
        behind = max(scores.values()) - scores.get(seat, max(scores.values()))
        gap = max(gap, behind) if behind else 0
    return gap
