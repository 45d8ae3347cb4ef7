"""What the host says about `leg`. It is given public events only."""

import engine
from engine import WILDS, leg
from engine.leg import Face, LegState, Result
from engine.tokens import Transfer
from host.dialogue.context import Context


def narrate(ctx: Context, event: engine.Event) -> None:
    """Say one event."""
    match event:
        case leg.WildPlayed(wild):
            ctx.say("leg.wild", title=WILDS[wild].title, instruction=WILDS[wild].instruction)
        case leg.KeyDrawn():
            say_key(ctx)
        case leg.BetPlaced() | leg.Locked():
            if "tick" not in ctx.cues:
                ctx.chime("tick")
        case leg.QuestionDropped(seat, excuse):
            ctx.say(f"leg.dropped-{excuse}", who=ctx.seat(seat))
        case leg.BetReturned(seat) if seat in ctx.game.state.present:
            ctx.say("leg.bet-returned", who=ctx.seat(seat))
        case leg.Revealed(result):
            _settlement(ctx, result)
        case leg.Voted(carried=False):
            ctx.say("leg.vote-lost")
        case leg.Overruled(result):
            ctx.say("leg.overruled")
            _settlement(ctx, result)
        case leg.Gave(seat, to, points):
            ctx.say("leg.gave", who=ctx.seat(seat), to=ctx.seat(to), points=points)
        case leg.Banked(transfers) if ctx.game.state.options.own_kit and "dispenser" not in ctx.parts:
            _banker(ctx, transfers)


def say_key(ctx: Context) -> None:
    """What the things under the cup mean this time."""
    state = ctx.game.state
    if isinstance(state, LegState) and state.key:
        words, meanings = (
            [ctx.line(f"leg.{form}-{face}") for face in state.key] for form in ("face", "means")
        )
        slots = zip(("one", "two", "three", "if_one", "if_two", "if_three"), words + meanings, strict=True)
        ctx.say("leg.key", **dict(slots))


def say_question(ctx: Context) -> None:
    """The question that is being answered."""
    state = ctx.game.state
    if isinstance(state, LegState) and state.question:
        ctx.say("leg.the-question", question=state.question)


def _settlement(ctx: Context, result: Result) -> None:
    teller = result.member or ctx.seat(result.teller)
    if result.face is Face.STAR and not result.overruled:
        ctx.say("leg.star")
    ctx.say("leg.was-true" if result.truth else "leg.was-false")
    fooled = ctx.named(result.fooled)
    if not fooled:
        ctx.chime("caught")
        ctx.say("leg.fooled-nobody", teller=teller)
    elif len(fooled) == len(result.bets) > 1:
        ctx.say("leg.fooled-all", teller=teller)
    elif len(fooled) > 3:
        ctx.say("leg.fooled-most", who=ctx.named(bet.seat for bet in result.bets if bet.side == result.truth))
    else:
        ctx.say("leg.fooled", teller=teller, who=fooled)
    ctx.say("leg.payout")


def _banker(ctx: Context, transfers: tuple[Transfer, ...]) -> None:
    if len(ctx.game.moves) == 1:
        ctx.say("leg.opening-tokens")
        return
    for transfer in transfers:
        heaps = (("blue", transfer.blue), ("red", transfer.red))
        taken = [f"{count} {colour}" for colour, count in heaps if count > 0]
        paid = [f"{-count} {colour}" for colour, count in heaps if count < 0]
        key = "leg.bank-change" if taken and paid else "leg.bank-takes" if taken else "leg.bank-pays"
        ctx.say(key, who=ctx.seat(transfer.seat), taken=taken, paid=paid)
        if transfer.owed:
            ctx.say("leg.bank-short", who=ctx.seat(transfer.seat), owed=transfer.owed)


def recap(ctx: Context, state: LegState) -> None:
    """Where the round stands, after a break."""
    say_question(ctx)
    if state.phase is leg.Phase.STORY:
        say_key(ctx)
    if state.bets:
        ctx.say("leg.recap-bets", who=ctx.named(seat for seat in state.listeners if seat in state.bets))
