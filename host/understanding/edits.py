"""Put a clause's label and the roles of its words together, as edits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from host.contract.ask import Edit
from host.contract.meaning import Meaning
from host.language.normalise import NUMBERS
from host.understanding.lexicon import lexicon
from host.understanding.mentions import Mention
from host.understanding.sense.weights import Role
from host.understanding.sentence import Word

Edits = tuple[Edit, ...]
TEAM, ALONE = Edit(Meaning("team")), Edit(Meaning("alone"))
_MOST_COUNTED = 3  # a stake, card or claim
_PLACINGS = {Role.AFTER: "after", Role.BEFORE: "before"}
_PEOPLE = frozenset({Role.WHO, Role.NAME, Role.MATE, Role.EXCEPT, *_PLACINGS})


class Unaccounted(Exception):
    """The words do not give what the label needs, or give something that it has no place for."""


@dataclass(frozen=True)
class Form:
    """A label: a meaning, and the parts of it that the words must give."""

    meaning: Meaning
    named: bool = False
    sign: int = 0  # 1 or -1 if it takes an amount

    @staticmethod
    @cache
    def of(label: str) -> "Form":
        """Read one such as "fix by -{amount}"."""
        fixed = " ".join(word for word in label.split() if "{" not in word)
        return Form(Meaning.of(fixed), "{name}" in label, -1 if "-{" in label else int("{amount}" in label))


@dataclass
class _Person:
    role: Role
    text: str
    mention: Mention | None = None
    spelling: str = ""  # given letter by letter
    placings: list[Edit] = field(default_factory=list)

    @property
    def seated(self) -> Mention | None:
        """A new name may well sound like a player's."""
        return self.mention if self.mention and self.mention.spelt and not self.spelling else None

    def meaning(self, verb: str) -> Meaning:
        if self.mention:
            return Meaning(verb, name=self.mention.person, seat=self.mention.seat.id)
        return Meaning(verb, name=self.text)

    def new_name(self) -> Edit:
        return Edit(Meaning("name" if self.text else "spell", name=self.spelling or self.text))


class Clause:
    """Some words with their roles. `earlier` are the words of the sentence before them."""

    def __init__(
        self, words: Sequence[Word], roles: Sequence[Role], earlier: Sequence[Word], *, typed: bool
    ) -> None:
        self._typed = typed
        self._numbers = [word.plain for word, role in zip(words, roles, strict=True) if role == Role.NUMBER]
        self._people = list(_people(words, roles, earlier))

    def edits(self, form: Form) -> Edits:
        """What the clause comes to if it has this label."""
        meaning = self._counted(form)
        match meaning.verb, meaning.topic:
            case "name" | "seat", _:
                return self._seating()
            case "alone", _:
                return tuple(edit for person in self._some(Role.NAME) for edit in (ALONE, *_seat(person)))
            case "arrive", _:
                return (Edit(meaning), *(edit for person in self._placed() for edit in _seat(person)))
            case "team", "up":
                return self._team_up(meaning)
            case "transfer", _:
                amount, (giver,), (taker,) = (
                    meaning.numbers[0],
                    self._just(1, Role.WHO),
                    self._just(1, Role.NAME),
                )
                fixes = ((Meaning("fix", "by", (-amount,)), giver), (Meaning("fix", "by", (amount,)), taker))
                return tuple(edit for fix, person in fixes for edit in self._given(fix, person))
        details = [Edit(person.meaning("except")) for person in self._with(Role.EXCEPT)]
        if form.named:
            (person,) = self._just(1, Role.NAME)
            new = meaning.verb == "change"
            meaning = (
                replace(meaning, name=person.spelling or person.text) if new else self._about(meaning, person)
            )
        elif meaning.verb == "rename":
            meaning = meaning.bare
            details += [person.new_name() for person in self._with(Role.NAME)[-1:]]
        givers = self._with(Role.WHO, Role.SPEAKER) or [_Person(Role.SPEAKER, "")]
        givers.sort(
            key=lambda giver: (giver.role == Role.WHO) + (giver.role == Role.WHO and not giver.mention)
        )
        unique = dict.fromkeys(tuple(self._given(meaning, giver)) for giver in givers)
        return (*(edit for each in unique for edit in each), *details)

    def _with(self, *roles: Role) -> list[_Person]:
        return [person for person in self._people if person.role in roles]

    def _some(self, *roles: Role) -> list[_Person]:
        if not (found := self._with(*roles)):
            raise Unaccounted
        return found

    def _just(self, count: int, role: Role) -> list[_Person]:
        found = {person.text.casefold(): person for person in self._with(role)}
        if len(found) != count:
            raise Unaccounted
        return list(found.values())

    def _counted(self, form: Form) -> Meaning:
        numerals = [NUMBERS[word] for word in self._numbers if word in NUMBERS]
        if not form.sign:
            if form.meaning.number and not all(0 < each <= _MOST_COUNTED for each in numerals):
                raise Unaccounted  # "22 on true" is no bet of two
            return form.meaning
        amounts = lexicon().amounts
        if form.meaning.verb == "teams":  # "three pairs": their size comes last
            numerals = [NUMBERS[word] for word in self._numbers[-1:] if word in NUMBERS]
        match numerals or [amounts[word] for word in self._numbers if word in amounts][-1:]:
            case [20 | 30 as tens, units] if units < 10:
                return replace(form.meaning, numbers=(form.sign * (tens + units),))
            case [amount, *others] if amount >= 0 and set(others) <= {amount}:
                return replace(form.meaning, numbers=(form.sign * amount,))
        raise Unaccounted

    def _about(self, meaning: Meaning, person: _Person) -> Meaning:
        if not person.mention:
            raise Unaccounted
        if person.mention.twins and not self._typed:
            return person.meaning("which")
        name = person.mention.person if meaning.bare in lexicon().personal else person.mention.seat.name
        return replace(meaning, name=name, seat=person.mention.seat.id)

    def _given(self, meaning: Meaning, giver: _Person) -> list[Edit]:
        """The meaning as this person's. A name that is nobody's, or may be two people's, is passed on."""
        if giver.role == Role.SPEAKER:
            return [Edit(meaning)]
        if not giver.mention or (giver.mention.twins and not (self._typed and giver.mention.spelt)):
            return [Edit(Meaning("which" if giver.mention else "unknown", name=giver.text)), Edit(meaning)]
        in_team = giver.mention.person != giver.mention.seat.name and meaning.bare in lexicon().personal
        member = [Edit(giver.meaning("player"))] * (in_team and not meaning.numbers and meaning.side is None)
        return [Edit(meaning, giver.mention.seat.id), *member]

    def _placed(self) -> list[_Person]:
        """Those who are being seated, each with the neighbours that were given for them."""
        people = self._with(Role.NAME, Role.MATE)
        if not people:
            return []
        last = people[0]
        for person in self._people:
            if person.role in _PLACINGS:
                last.placings = list(
                    dict.fromkeys([*last.placings, Edit(person.meaning(_PLACINGS[person.role]))])
                )
            elif person.role in (Role.NAME, Role.MATE):
                last = person
        return people

    def _seating(self) -> Edits:
        people = self._placed()
        if not people:
            return tuple(Edit(person.meaning(_PLACINGS[person.role])) for person in self._some(*_PLACINGS))
        seats = [self._with(Role.WHO)[:1]]  # the player whose team is being joined
        for person in people:
            if person.role == Role.NAME and not self._with(Role.WHO):
                seats.append([])
            seats[-1].append(person)
        plain = all(len(seat) < 2 for seat in seats) and not self._with(*_PLACINGS)
        edits: list[Edit] = []
        for seat in seats:
            members = [edit for person in seat for edit in ([person.new_name()] if plain else _seat(person))]
            edits += [TEAM, *members, ALONE] if len(seat) > 1 else members
        return tuple(edits)

    def _team_up(self, meaning: Meaning) -> Edits:
        people = self._with(Role.NAME, Role.MATE)
        seated = [person for person in people if person.seated]
        owners = self._with(Role.WHO) or (seated if len(seated) == 1 < len(people) else [])
        if len(owners) > 1 or not all(owner.mention for owner in owners):
            raise Unaccounted
        who = next((owner.mention.seat.id for owner in owners if owner.mention), None)
        return (Edit(meaning, who), *(edit for each in people if each not in owners for edit in _seat(each)))


def _seat(person: _Person) -> list[Edit]:
    return [Edit(person.meaning("player")) if person.seated else person.new_name(), *person.placings]


def _people(words: Sequence[Word], roles: Sequence[Role], earlier: Sequence[Word]) -> Iterator[_Person]:
    """Everyone who has a role in the clause, in order."""
    found: list[_Person] = []
    before = Role.NONE
    for place, (word, role) in enumerate(zip(words, roles, strict=True)):
        if not word.text and before != Role.NONE:  # the rest of a word that was written as one
            continue
        if role == Role.MORE:
            if before not in (*_PEOPLE, Role.MORE):
                raise Unaccounted
            found[-1] = _Person(found[-1].role, f"{found[-1].text} {word.text}")
        elif role == Role.LETTER:
            if (
                not found
                or found[-1].role not in (Role.NAME, Role.MATE)
                or (found[-1].spelling and before != role)
            ):
                found.append(_Person(Role.NAME, ""))
            found[-1].spelling = (found[-1].spelling + _letter(words[place : place + 2])).capitalize()
        elif role == Role.AFORESAID:
            named = [each for each in (*earlier, *words[:place]) if each.mention and each.mention.spelt]
            meant = named if word.plain in lexicon().plural else named[-1:]
            found += [_Person(Role.WHO, each.text, each.mention) for each in meant]
        elif role in (*_PEOPLE, Role.SPEAKER):
            found.append(_Person(role, word.text, word.mention))
        before = role
    if any(len(person.spelling) == 1 for person in found):
        raise Unaccounted
    yield from found


def _letter(words: Sequence[Word]) -> str:
    word = words[-1 if words[0].plain == "double" else 0].text.lower()
    letter = lexicon().letters.get(word, word)
    if len(letter) != 1:
        raise Unaccounted
    return letter
