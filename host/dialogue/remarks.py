"""What the host makes of the game. It rests on public events only, so it can give nothing away."""

import engine
from engine import facts, leg
from host.dialogue.context import Context
from host.dialogue.match import first
from host.language.script import script


def comment(ctx: Context, latest: engine.Events) -> None:
    """At most one remark a round, to keep the pace. Failing that, bets get who leads."""
    match, scored = ctx.game, first(latest, engine.Scored)
    earlier = tuple(event for move in match.moves[:-1] for event in move)
    if not earlier or match.state.over:
        return
    this_round = (match.id, sum(isinstance(event, engine.RoundStarted) for event in earlier))
    worded = (remark for remark in facts.remarks(earlier, latest) if f"remark.{remark.kind}" in script())
    remark = next(worded, None) if ctx.remarked != this_round else None
    if remark:
        ctx.remarked = this_round
        ctx.say(f"remark.{remark.kind}", who=ctx.seat(remark.seat), count=remark.count)
    elif scored and scored.why in (engine.Why.BETS, engine.Why.OVERRULE) and not _is_long_round(latest):
        (say_scores if this_round[1] == 1 else _say_leader)(ctx)


def say_scores(ctx: Context) -> None:
    """Every score, the highest first."""
    scores = ctx.game.state.scores
    ranked = sorted(ctx.seats, key=lambda seat: -scores[seat.id])
    ctx.say(
        "host.scores", scores=[ctx.line("host.one-score", who=seat, score=scores[seat.id]) for seat in ranked]
    )


def _is_long_round(latest: engine.Events) -> bool:
    revealed = first(latest, leg.Revealed)
    return bool(first(latest, leg.RescueNeeded) or (revealed and revealed.result.wilds))


def _say_leader(ctx: Context) -> None:
    """Who is ahead, in fewer words than the scores take."""
    state = ctx.game.state
    leaders = ctx.named(state.leaders)
    key = "host.leader" if len(leaders) == 1 else "host.leaders" if len(leaders) == 2 else "host.crowded"
    ctx.say(key, who=leaders, score=max(state.scores.values()))
