"""Players' names: which are allowed, and what each is called aloud."""

import unicodedata
from collections.abc import Sequence
from functools import cache

from anyascii import anyascii
from jellyfish import metaphone

from host.errors import UserError
from host.language.ask import Seat
from host.language.phrasebook import WAKE_WORD, book, entries, expand, number_word

FEWEST_SEATS, MOST_SEATS = 2, 8
LONGEST_NAME = 24
NICKNAMES = (
    "Otter Penguin Giraffe Walrus Flamingo Badger Koala Dolphin "
    "Llama Hedgehog Tiger Zebra Raccoon Pelican Buffalo Squirrel"
)
_MARKS = " '’-."


class BadName(UserError):
    """A name that cannot be used. The message can be read aloud."""


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return unicodedata.normalize("NFKC", name).casefold()


def check_name(text: str, taken: Sequence[str] = ()) -> str:
    """Tidy a name, or say why it cannot be one."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name:
        raise BadName("A name is empty.")
    if len(name) > LONGEST_NAME:
        raise BadName(f"The name starting {name[:12]!r} is too long: {LONGEST_NAME} characters at most.")
    for character in name:
        joiner = character in "\u200c\u200d"
        if unicodedata.category(character)[0] not in "LMN" and character not in _MARKS and not joiner:
            raise BadName(f"The name {name!r} has {character!r} in it. Use letters, digits and spaces.")
    if not any(character.isalpha() for character in name):
        raise BadName(f"The name {name!r} needs a letter in it.")
    if fold(name).strip(_MARKS) in _reserved():
        raise BadName(f"The name {name!r} is something that players say to the host. Pick another.")
    if fold(name) in map(fold, taken):
        raise BadName(f"Two players are called {name!r}. Add an initial to one.")
    return name


def nickname(taken: Sequence[str]) -> str:
    """An animal that nobody is called yet."""
    return next(animal for animal in NICKNAMES.split() if not sounds_taken(animal, taken))


def sounds_taken(name: str, taken: Sequence[str]) -> bool:
    """Whether a name could not be told from one of these by ear."""
    return _sound(name) in map(_sound, taken)


def sayable(name: str, taken: Sequence[str]) -> str:
    """What an English voice calls this player: the name in Latin letters, or a nickname if that clashes."""
    spoken = " ".join("".join(c if c.isalnum() or c == "'" else " " for c in anyascii(name)).split())
    if not spoken or spoken.lower() in _reserved() or sounds_taken(spoken, taken):
        return nickname(taken)
    return spoken


def seat_everyone(names: Sequence[str]) -> tuple[Seat, ...]:
    """Seats for these names in order. `Ana+Ben` is a team."""
    if not FEWEST_SEATS <= len(names) <= MOST_SEATS:
        raise BadName(f"A game takes {FEWEST_SEATS} to {MOST_SEATS} players, not {len(names)}.")
    shown: list[str] = []
    said: list[str] = []
    seats = []
    for place, entry in enumerate(names):
        first = len(shown)
        for member in entry.split("+"):
            shown.append(check_name(member, shown))
            said.append(sayable(shown[-1], said))
        members = tuple(said[first:]) if len(said) - first > 1 else ()
        seats.append(Seat(place, " and ".join(shown[first:]), " and ".join(said[first:]), place, members))
    return tuple(seats)


def _sound(name: str) -> tuple[str, str]:
    """The consonants as they sound, and the first vowel: Jon is John, but Jan is neither."""
    letters = anyascii(name).lower()
    vowel = next((letter for letter in letters.replace("y", "i") if letter in "aeiou"), "")
    return metaphone(letters), vowel + "".join(filter(str.isdigit, letters))


@cache
def _reserved() -> frozenset[str]:
    """Words that mean something wherever a name might be said, or that begin a line of a record."""
    kinds = {"commands", "yes-no", "player", "call", "thief", "story", "names", "side"} & set(book())
    phrases = {
        text for kind in kinds for entry in entries(kind).values() for p in entry.say for text in expand(p)
    }
    return frozenset(phrases | {WAKE_WORD, "stop", "again", "everyone", *map(number_word, range(9))})
