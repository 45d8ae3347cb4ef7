"""The roll call. Each question is chosen from the plan alone, so it can be begun again at any moment."""

from dataclasses import replace

from engine import MAX_SEATS, MIN_SEATS
from host.contract.ask import Answer
from host.contract.meaning import Meaning
from host.contract.waiting import MISSED, REFITTED, TIME_UP, Manner, Reply, Script
from host.dialogue.core.context import Context
from host.dialogue.core.tonight import Roll
from host.dialogue.people import naming, regulars, roll, roster
from host.dialogue.people.narration import line_up, say_teams
from host.dialogue.people.table import reseat
from host.language.names import is_host

ANY_MORE = 10.0  # seconds without a name before "Is that everyone?"
TO_CONFIRM = 12.0
FEWEST_PAIRED = 4  # people, when teams are among the options
_PLAIN = ("yes", "no", "done", "same players", "new players", "rematch", "other game", "finish")
_HOST_PLAYS = Reply(Meaning.of("host plays"))


def take_names(ctx: Context) -> Script[None]:
    """Fill `ctx.seats`, clockwise, for as long as the plan says that names are being taken."""
    checked = ctx.seats  # the list as it was last read back
    while ctx.tonight.plan.naming:
        now = ctx.tonight.plan.roll
        checked = ctx.seats if now.closed or _all_counted(ctx) else checked
        if now.doubts:
            yield from _settle_doubt(ctx)
        elif now.offered:
            yield from _same_players(ctx)
        elif now.closed or now.count == len(roster.everyone(ctx.seats)) == 1:
            yield from _close(ctx)
        elif _all_counted(ctx):
            yield from _is_everyone(ctx)
        else:
            yield from _names(ctx, checked)


def at_rematch(ctx: Context, other: str) -> Script[Reply]:
    """Ask what comes after a game, and take in any change of players: "same again, but Ben's out"."""
    while True:
        while ctx.tonight.plan.roll.doubts:
            yield from _settle_doubt(ctx)
        ctx.say("end.again", game=other.title())
        manner, ask_id, reply = Manner(patience=40, parts=True, takes=roll.COMMANDS), ctx.new_id(), REFITTED
        while reply is REFITTED:
            reply = yield from ctx.ask("rematch", manner, draft=roll.as_edits(ctx), ask_id=ask_id)
        choices = [edit.meaning for edit in reply.edits if _is_plain(edit.meaning)]
        if _has_edits(reply):
            familiar = any(roster.find(ctx.seats, name) for name in roll.names_in(reply))
            if afresh := _is_new_list(reply) and (familiar or _has(reply, "new players")):
                reseat(ctx, ())
            roll.take(ctx, reply, listed_next=afresh)
            if afresh:
                ctx.say("lobby.so-far", who=line_up(ctx, ctx.seats))
            if ctx.tonight.plan.roll.doubts or _has(reply, "new players", "unclear", "unknown", "which"):
                continue
        if choices:
            return Reply(Meaning("rematch") if choices[-1].means("same players") else choices[-1])


def _names(ctx: Context, checked: roster.Seats) -> Script[None]:
    """Take names until there is something else to ask."""
    begin = "lobby.names" if "voice" in ctx.inputs else "lobby.press-to-join"
    if not ctx.outbox.lines or not ctx.outbox.lines[-1].text.endswith("?"):
        ctx.say("lobby.more-names" if ctx.humans else begin)
    ask_id = ctx.new_id()
    while not ((now := ctx.tonight.plan.roll).doubts or now.closed or _all_counted(ctx)):
        waited = ANY_MORE if ctx.humans and checked != ctx.seats else None
        reply = yield from ctx.ask(
            "names",
            Manner(simpler=True, silence=waited, reminder=True, parts=True, takes=roll.COMMANDS),
            extra=lambda: _removals(ctx),
            phrases=lambda: regulars.expected(ctx),
            draft=roll.as_edits(ctx),
            ask_id=ask_id,
        )
        before = ctx.seats
        if reply is TIME_UP:
            roll.note(ctx, count=len(roster.everyone(ctx.seats)))
        elif reply is MISSED:
            ctx.say("lobby.offer-spelling")
        elif reply.means("spell it"):
            ctx.say("lobby.spell-it")
        elif reply.means("me"):
            ctx.say("host.say-name")
        elif reply.means("wait"):
            checked = ctx.seats
            ctx.say("lobby.no-hurry")
        elif reply.verb == "game":
            ctx.tonight.want(reply.meaning.topic)
            ctx.say("lobby.other-game", game=reply.meaning.topic.title())
            ctx.say("lobby.more-names" if ctx.humans else begin)
        elif reply.means("yes") and not reply.also:
            ctx.say("lobby.more-or-done" if ctx.humans else begin)
        elif reply is not REFITTED:
            roll.take(ctx, reply)
            if _has(reply, "done"):
                _say_done(ctx, reply)
            elif not ctx.seats and _has(reply, "new players"):
                ctx.say("lobby.afresh")
            elif ctx.tonight.plan.roll.pressed is not None and ctx.fittings.microphone:
                ctx.say("lobby.or-name")
            elif before != ctx.seats and not (ctx.tonight.plan.roll.doubts or _all_counted(ctx)):
                ctx.say("lobby.who-else")


def _say_done(ctx: Context, reply: Reply) -> None:
    """The list is read back first if it is short of the count, or if some of the sentence was lost."""
    listed, counted = len(roster.everyone(ctx.seats)), ctx.tonight.plan.roll.count
    if 0 < listed < counted:
        ctx.say("lobby.short", count=counted)
    if listed and (listed < counted or _has(reply, "unclear", "unknown", "which")):
        roll.note(ctx, count=listed)
    else:
        roll.note(ctx, closed=True)


def _is_everyone(ctx: Context) -> Script[None]:
    ctx.say("lobby.everyone", who=line_up(ctx, ctx.seats))
    reply = yield from _ask_about_list(ctx, "is-that-everyone", TO_CONFIRM)
    more_to_come = reply.means("join") or (roll.names_in(reply) and not _has(reply, "yes", "after", "before"))
    roll.note(ctx, count=0)
    if _has(reply, "new players"):
        roll.take(ctx, reply)
        return
    if _has_edits(reply):
        roll.take(ctx, reply, listed_next=not more_to_come and not _has(reply, "yes", "done"))
    if _has_edits(reply) and not (more_to_come or ctx.tonight.plan.roll.count):
        roll.note(ctx, count=len(roster.everyone(ctx.seats)))
    if _has(reply, "done") or (_has(reply, "yes") and not roll.names_in(reply)):
        _say_done(ctx, reply)


def _same_players(ctx: Context) -> Script[None]:
    ctx.say("lobby.same-players", who=line_up(ctx, ctx.seats))
    reply = yield from _ask_about_list(ctx, "same-players", None)
    if reply is REFITTED:
        return
    if _is_new_list(reply) or (_has(reply, "no") and not _has_edits(reply)):
        ctx.tonight.choose(seats=(), roll=Roll())
    else:
        roll.note(ctx, offered=False, ordered=True)
    unsure = bool(roll.names_in(reply)) or _has(reply, "unclear", "unknown", "which")
    if _has_edits(reply):
        roll.take(ctx, reply, listed_next=unsure)
    if unsure:  # a new name may need putting right
        roll.note(ctx, count=max(len(roster.everyone(ctx.seats)), ctx.tonight.plan.roll.count))
    elif ctx.seats:
        roll.note(ctx, closed=True)


def _settle_doubt(ctx: Context) -> Script[None]:
    """Ask about a name that could be the host, a repeat, or the spelling of the last one."""
    name, other = doubt = ctx.tonight.plan.roll.doubts[0]
    twin = roster.find(ctx.seats, other)
    repeat = twin is not None and naming.namesake([twin], name, by_ear=True) is not None
    ctx.say(
        "lobby.is-second" if repeat else "lobby.is-instead" if twin else "lobby.is-host", who=twin, name=name
    )
    reply = yield from _ask_about_list(ctx, "seating-offer", TO_CONFIRM)
    if reply is REFITTED:
        return
    roll.note(ctx, doubts=tuple(each for each in ctx.tonight.plan.roll.doubts if each != doubt))
    yes, no = _has(reply, "yes"), _has(reply, "no")
    if yes and twin and not repeat:
        roll.take(ctx, Reply(Meaning("spell", name=name), twin.id))
    elif yes and is_host(name) and not twin:
        roll.take(ctx, _HOST_PLAYS)
    elif (yes and not roll.names_in(reply)) if repeat else no:
        if person := naming.second(ctx, name, ctx.seats):
            reseat(ctx, (*ctx.seats, person))
            roll.note(ctx, latest=(person.name,))
    elif not (repeat or roll.names_in(reply)):
        ctx.say("lobby.left-out", name=name)
    if _has_edits(reply):
        roll.take(ctx, reply)
    if _has(reply, "done") and repeat:
        _say_done(ctx, reply)


def _close(ctx: Context) -> Script[None]:
    """End the roll call, once the table is one that can play."""
    now, seats = ctx.tonight.plan.roll, ctx.seats
    usual = ctx.settings.teams and len(ctx.humans) >= FEWEST_PAIRED and not any(s.members for s in seats)
    if now.team_size != 1 or usual:
        grouped = roster.grouped(seats, max(now.team_size, 2), now.alone, all_in=True)
        seats = (
            roster.divided(seats, now.teams, now.alone) if now.teams else roster.in_teams(grouped, now.alone)
        )
        say_teams(ctx, [seat for seat in seats if seat.members and seat not in ctx.seats])
        reseat(ctx, seats)
    if not ctx.humans:
        roll.note(ctx, closed=False, count=0)
        ctx.say("lobby.nobody")
    elif len(seats) < MIN_SEATS and ctx.tonight.wanted != "tales":
        ctx.say("lobby.just-you", who=line_up(ctx, seats))
        if (yield from _offer(ctx)):
            roll.take(ctx, _HOST_PLAYS)
    elif len(seats) > MAX_SEATS:
        ctx.say("lobby.pair-up", who=line_up(ctx, roster.in_teams(seats, now.alone)))
        if (yield from _offer(ctx)):
            reseat(ctx, roster.in_teams(ctx.seats, now.alone))
        elif ctx.seats == seats:
            ctx.say("lobby.who-with-whom")
    else:
        if "buttons" not in ctx.parts:
            seats = roster.renumbered(seats)
        elif not now.ordered:  # the buttons run clockwise
            seats = tuple(sorted(roster.with_places(seats), key=lambda seat: (seat.bot, seat.place)))
        ctx.tonight.choose(naming=False, roll=Roll())
        reseat(ctx, seats)


def _offer(ctx: Context) -> Script[bool]:
    """After an offer that would let the game start. Anything but yes opens the list again."""
    listed = ctx.seats
    reply = yield from _ask_about_list(ctx, "seating-offer", None)
    if _has(reply, "yes", "done") and not roll.names_in(reply):
        roll.note(ctx, closed=True)
        if _has_edits(reply):
            roll.take(ctx, reply)
        return ctx.seats == listed
    grown = len(roster.everyone(ctx.seats)) > len(roster.everyone(listed))
    roll.note(ctx, closed=reply is REFITTED and not grown, count=0)
    if _has_edits(reply):
        roll.take(ctx, reply)
    return False


def _ask_about_list(ctx: Context, kind: str, silence: float | None) -> Script[Reply]:
    """Returns `REFITTED` if an errand has changed the list meanwhile."""
    listed, ask_id, reply = ctx.seats, ctx.new_id(), REFITTED
    manner = Manner(silence=silence, parts=True, takes=roll.COMMANDS)
    while reply is REFITTED and ctx.seats == listed:
        reply = yield from ctx.ask(kind, manner, draft=roll.as_edits(ctx), ask_id=ask_id)
    places = {seat.place for seat in ctx.humans}
    stranger = reply.source == "button" and reply.place not in {None, *places} and None not in places
    if stranger and reply.means("yes") and kind != "same-players":  # who was only slow to join
        return replace(reply, meaning=Meaning("join"))
    return reply


def _all_counted(ctx: Context) -> bool:
    return 0 < ctx.tonight.plan.roll.count <= len(roster.everyone(ctx.seats))


def _has(reply: Reply, *meanings: str) -> bool:
    return any(edit.meaning.bare.means(*meanings) for edit in reply.edits)


def _has_edits(reply: Reply) -> bool:
    return reply.said and not all(_is_plain(edit.meaning) for edit in reply.edits)


def _is_plain(meaning: Meaning) -> bool:
    """Whether it leaves the list as it is."""
    return meaning.verb == "game" or meaning.means(*_PLAIN)


def _is_new_list(reply: Reply) -> bool:
    """Whether the people named take the place of the last table, rather than join it."""
    kept = _has(
        reply,
        "yes",
        "same players",
        "rematch",
        "other game",
        "withdraw",
        "leave",
        "change",
        "after",
        "before",
    )
    listing = len(roll.names_in(reply)) > 1 and not _has(reply, "team", "alone")
    return _has(reply, "new players") or (listing and not kept)


def _removals(ctx: Context) -> list[Answer]:
    """A phone can take off its own name, and the latest that has no phone. Each says whose it is."""
    single = [seat for seat in ctx.humans if not seat.members]
    own = [seat for seat in single if seat.id in ctx.phones]
    answers = [
        Answer(Meaning("remove", name=seat.name), "Take me off", seats=frozenset({seat.id})) for seat in own
    ]
    for seat in [seat for seat in single if seat not in own][-1:] if own else ():
        answers.append(Answer(Meaning("remove", name=seat.name), f"Take {seat.name} off", seats=ctx.phones))
    return answers
