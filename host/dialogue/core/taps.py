"""Presses that cannot be acted on at once. Each waits for its own question, and never lands on another."""

from dataclasses import replace

from host.contract.ask import Answer, Ask, Heard
from host.contract.meaning import Meaning
from host.contract.scene import Receipt
from host.contract.waiting import Reply
from host.dialogue.core.context import Context
from host.dialogue.core.stack import Stack

MOST_HELD = 32


def as_reply(heard: Heard) -> Reply:
    """What an input means, or is suspected to."""
    return Reply(
        heard.meaning or heard.maybe or Meaning(""), heard.who, heard.source, heard.place, heard.also
    )


def offered(ask: Ask, reply: Reply) -> Answer | None:
    """The answer that a reply gives, if the ask has it and its sender may give it."""
    if ask.names and reply.verb == "name":
        return Answer(reply.meaning, "")
    answers = (answer for answer in ask.answers if answer.takes(reply.meaning))
    return next((answer for answer in answers if not reply.pressed or _may_press(answer, reply.who)), None)


def _may_press(answer: Answer, seat: int | None) -> bool:
    """An answer that takes any parts is for sentences, as a press might lack the ones that it needs."""
    return answer.open_to(seat) and (answer.command or not answer.parts)


class HeldTaps:
    """The queue."""

    def __init__(self, ctx: Context, stack: Stack) -> None:
        self._ctx = ctx
        self._stack = stack
        self._held: list[Heard] = []

    def must_wait(self, heard: Heard) -> bool:
        """Whether a tap with the open ask's id would cut short an asking-back, or be taken for its answer."""
        beneath = self._stack.find(heard.ask) if self._stack.top.wait.manner.checking else None
        answer = offered(beneath, as_reply(heard)) if beneath and heard.ticket else None
        if not (beneath and answer) or answer.command:
            return False
        return beneath.traits.queues or answer.means("yes", "no")

    def hold(self, heard: Heard) -> None:
        """Keep a press if its question will be open again, or else refuse it."""
        ask = self._stack.find(heard.ask)
        answer = offered(ask, as_reply(heard)) if ask else None
        floor = self._stack.ask.floor
        may_wait = heard.ticket or (ask and floor and ask.id == floor.id)  # a button has no way to be told
        if answer and not answer.command and may_wait and len(self._held) < MOST_HELD:
            self._held.append(heard)
            self._ctx.receipt(heard.ticket, "waiting", "tap.waiting")
        else:
            self._ctx.receipt(heard.ticket, "refused", "tap.late")

    def next_due(self) -> Heard | None:
        """A press whose turn has come. Those whose question has closed are refused."""
        for heard in list(self._held):
            ask = self._stack.find(heard.ask)
            if ask is None:
                self._held.remove(heard)
                self._ctx.receipt(heard.ticket, "refused", "tap.late")
            elif ask.id == self._stack.ask.id and not self._stack.top.wait.manner.checking:
                self._held.remove(heard)
                for twin in [t for t in self._held if heard.who is not None and _gist(t) == _gist(heard)]:
                    self._held.remove(twin)
                    if twin.ticket:
                        self._ctx.outbox.acknowledge(Receipt(twin.ticket, "done"))
                return replace(heard, ask=ask.id)
        return None


def _gist(heard: Heard) -> tuple[object, ...]:
    return heard.ask, heard.meaning, heard.who
