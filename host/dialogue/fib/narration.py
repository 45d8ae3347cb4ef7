"""What the host says about `fib`. It is given public events only."""

from collections import Counter

import engine
from engine import fib
from engine.fib import FibState
from host.cards.markup import plain
from host.dialogue.context import Context
from host.dialogue.remarks import Remark

STREAK = 3


def narrate(ctx: Context, before: FibState, event: engine.Event) -> None:
    """Say one event."""
    scores = ctx.game.state.scores
    match event:
        case fib.Passed():
            if "tick" not in ctx.cues:
                ctx.chime("tick")
        case fib.Repeated():
            ctx.say("fib.again", teller=ctx.teller)
        case fib.Accused(was_fib=was_fib, scorer=scorer):
            if was_fib:
                ctx.chime("caught")
            ctx.say("fib.was-fib" if was_fib else "fib.was-story", who=ctx.seat(scorer), score=scores[scorer])
        case fib.Claimed(seat, 0):
            ctx.say("fib.claimed-none", who=ctx.seat(seat))
        case fib.Claimed(seat, count):
            ctx.say("fib.claimed", who=ctx.seat(seat), count=count, score=scores[seat])
        case fib.ThiefCalled(claimant=thief, caught=True):
            ctx.chime("caught")
            lost = before.scores[thief]
            key = "fib.caught-high" if lost >= max(before.target - 3, STREAK) else "fib.caught"
            ctx.say(key, who=ctx.seat(thief), lost=lost)
        case fib.ThiefCalled(seat, claimant):
            key = "fib.honest-end" if ctx.game.state.over else "fib.honest"
            ctx.say(key, who=ctx.seat(claimant), caller=ctx.seat(seat))
        case fib.TurnLost(seat):
            ctx.say("fib.turn-lost", who=ctx.seat(seat))
        case fib.Confessed(thefts):
            ctx.say("fib.confessions")
            for seat in dict.fromkeys(theft.seat for theft in thefts):
                cards = [card for theft in thefts if theft.seat == seat for card in theft.cards]
                ctx.say("fib.confession", who=ctx.seat(seat), count=len(cards), card=plain(cards[0].text))


def remark(ctx: Context, before: FibState, events: engine.Events) -> Remark | None:
    """Something worth noticing in these events."""
    for event in events:
        if (
            isinstance(event, fib.ThiefCalled)
            and not event.caught
            and before.claimed == len(before.open_cards) == 3
        ):
            return Remark("remark.triple-fib", event.claimant)
        if isinstance(event, fib.Accused) and event.was_fib:
            if sum(accused.was_fib for accused in before.accused.values()) == 2:
                return Remark("remark.triple-fib", event.teller)
            calls = [call.was_fib for call in ctx.game.history(fib.Accused) if call.seat == event.seat]
            if calls[-STREAK:] == [True] * STREAK and calls[-STREAK - 1 :] != [True] * (STREAK + 1):
                return Remark("remark.streak", event.seat)
    return None


def tallies(ctx: Context) -> tuple[Counter[int], Counter[int]]:
    """For the awards: how often each seat fooled the table, and how often it saw through someone."""
    fooled, saw_through = Counter[int](), Counter[int]()
    for accused in ctx.game.history(fib.Accused):
        (saw_through if accused.was_fib else fooled)[accused.scorer] += 1
    for stood in ctx.game.history(fib.ClaimStood):
        fooled[stood.seat] += stood.count
    for call in ctx.game.history(fib.ThiefCalled):
        (saw_through if call.caught else fooled)[call.seat if call.caught else call.claimant] += 1
    return fooled, saw_through


def recap(ctx: Context, state: FibState) -> None:
    """Where the round stands, after a break."""
    if state.claimant is not None:
        ctx.say("fib.recap-claim", who=ctx.seat(state.claimant), count=state.claimed)
    elif state.phase is fib.Phase.CALLS and state.passed:
        ctx.say("fib.recap-passed", who=ctx.named(state.passed))
