"""Undo, which names what it takes back."""

import engine
from engine import fib, leg
from host.dialogue.context import Context

# A move is named for the first of its events that is here. What a bet was is never said.
_NAMES: dict[type[engine.Event], str] = {
    engine.Told: "story",
    engine.Adjusted: "correction",
    engine.Joined: "seating",
    engine.Left: "seating",
    engine.SteppedOut: "seating",
    engine.SteppedIn: "seating",
    engine.TargetSet: "target",
    engine.Voided: "void",
    engine.GameOver: "end",
    fib.Laid: "cards",
    fib.Repeated: "again",
    fib.Passed: "pass",
    fib.Accused: "card",
    fib.Claimed: "claim",
    fib.ClaimStood: "no-thief",
    fib.ThiefCalled: "loot",
    leg.WildPlayed: "question",
    leg.Asked: "question",
    leg.Locked: "lock",
    leg.QuestionDropped: "dropped",
    leg.BetPlaced: "bet",
    leg.Revealed: "reveal",
    leg.Voted: "vote",
    leg.Overruled: "vote",
    leg.Gave: "gift",
}


def undo(ctx: Context) -> None:
    """Take back the last move, unless that would reopen a choice made before a secret was shown."""
    match = ctx.game
    if not match.can_undo:
        ctx.say("undo.nothing" if len(match.moves) == 1 else "undo.too-late")
        return
    before, seats = match.state, {seat.id: seat for seat in match.seats}
    events = engine.public(match.undo())
    ctx.changed()
    kind = next((type(event) for event in events if type(event) in _NAMES), engine.Adjusted)
    who = [seats[event.seat] for event in events if type(event) is kind and hasattr(event, "seat")]
    ctx.say(f"undo.{_NAMES[kind]}", who=who)
    changed = [seat for seat in ctx.seats if before.scores.get(seat.id) != match.state.scores[seat.id]]
    if changed:
        scores = [ctx.line("host.one-score", who=seat, score=match.state.scores[seat.id]) for seat in changed]
        ctx.say("undo.scores", scores=scores)
