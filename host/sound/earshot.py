"""From the sound card's blocks to what the players said, without the host's own voice. It has no clock."""

from host.ears.listener import Listener
from host.language.ask import Ask, Heard
from host.sound.echo import Canceller
from host.sound.guard import Guard
from host.sound.messages import Block


class Earshot:
    """Listens through the host's speech while the canceller works, and between its lines otherwise."""

    def __init__(self, listener: Listener, *, interrupt: bool = True) -> None:
        self._listener = listener
        self._interrupt = interrupt
        self._canceller = Canceller()
        self._guard = Guard()
        self._deaf = False

    @property
    def interruptible(self) -> bool:
        """Whether a player who talks over the host is listened to just now."""
        return self._interrupt and self._guard.trusted

    def listen_for(self, ask: Ask) -> None:
        """Open an ask for what is said from now on."""
        self._listener.listen_for(ask)

    def feed(self, block: Block) -> list[Heard]:
        """Take the next 20 ms."""
        if block.gap:
            self._listener.reset()
        echoing = self._guard.is_echoing(block)
        gently, firmly = self._canceller.clean(block.heard, block.played)
        cleaned = firmly if echoing else gently  # a chime is no word, and a call may follow hard on it
        self._guard.watch(cleaned)
        was_deaf, self._deaf = self._deaf, echoing and not self.interruptible
        if self._deaf:
            return []
        if was_deaf:
            self._listener.reset()
        return [
            decision.heard
            for decision in self._listener.feed(cleaned)
            if not self._guard.is_own(decision.at - decision.start, decision.at - decision.end)
        ]
