"""`talltale pack`: check, add, list, remove and export card packs."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.cards import WILDS, StoryCard
from host.cards.export import to_csv
from host.cards.pack import PackCard, summary
from host.cards.reader import BadRows, Reading, read_file
from host.cards.shelf import ADULTS, BUILT_IN, Shelf, built_in, pack_name
from host.cards.tales.file import to_toml
from host.cards.tales.tale import Tale
from host.cli import new_app
from host.cli.options import StateDir
from host.cli.output import show, write_file
from host.errors import UserError

app = new_app()

File = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="A list, Markdown, CSV, an .xlsx or .ods workbook, or tales in TOML."
    ),
]
Name = Annotated[str, typer.Argument(metavar="NAME", help="A name from `talltale pack list`.")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="For an old file, such as cp1251.")]
Kids = Annotated[bool, typer.Option("--kids", help="Cards are fit for kids unless their row says no.")]
SkipBad = Annotated[
    bool, typer.Option("--skip-bad", help="Leave out the rows with a problem, and take the rest.")
]


@app.callback()
def pack() -> None:
    """Your own cards, and tales for the host. The host offers an added pack when a game begins."""


@app.command()
def check(
    file: File,
    encoding: Encoding = None,
    kids: Kids = False,
    skip_bad: SkipBad = False,
    state_dir: StateDir = None,
) -> None:
    """Print a file's cards as understood, or the row and cause of each problem. Nothing is stored."""
    reading = _read(file, encoding, kids, skip_bad)
    show("\n".join([*map(_describe, reading.pack), summary(reading.pack)]))


@app.command()
def add(
    file: File,
    name: Annotated[str | None, typer.Option(help="What to call it, if not the file's name.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a pack of that name.")] = False,
    encoding: Encoding = None,
    kids: Kids = False,
    skip_bad: SkipBad = False,
    state_dir: StateDir = None,
) -> None:
    """Copy a file's cards into the decks."""
    reading = _read(file, encoding, kids, skip_bad)
    name = pack_name(file.stem if name is None else name)
    Shelf(state_dir).add(name, reading.pack, replace=replace)
    show(f"Added {name}: {summary(reading.pack)}")


@app.command("list")
def list_packs(state_dir: StateDir = None) -> None:
    """Show every pack and its size."""
    packs, damaged = Shelf(state_dir).survey()
    rows = [(name, summary(cards) + " (built in)" * (name in BUILT_IN)) for name, cards in packs.items()]
    rows.insert(len(BUILT_IN), (ADULTS, f"{summary(built_in(ADULTS))} (built in; off unless chosen)"))
    width = max(len(name) for name, _ in rows)
    show("\n".join(f"{name:{width}}  {about}" for name, about in rows))
    for message in damaged:
        print(message, file=sys.stderr)


@app.command()
def remove(name: Name, state_dir: StateDir = None) -> None:
    """Take a pack out of new games. A saved game keeps its cards."""
    Shelf(state_dir).remove(name)
    show(f"Removed {name}")


@app.command()
def export(
    name: Name,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="In place of standard output.")
    ] = None,
    state_dir: StateDir = None,
) -> None:
    """Write a pack as CSV, or one of tales as TOML."""
    cards = Shelf(state_dir).get(name)
    tales = [each.card for each in cards if isinstance(each.card, Tale)]
    data = to_toml(tales) if tales else to_csv(cards)
    if output is None:
        show(data)
    else:
        write_file(output, data)


def _read(file: Path, encoding: str | None, kids: bool, skip_bad: bool) -> Reading:
    try:
        reading = read_file(file, encoding=encoding, kids=kids)
    except BadRows as error:
        reading = error.rest
        if not reading.pack:
            raise
        if not skip_bad:
            offer = f"To take the rest as it is ({summary(reading.pack)}), add --skip-bad."
            raise UserError(f"{error}\n{offer}") from error
        print("\n".join(f"Left out: {problem}" for problem in reading.problems), file=sys.stderr)
    for note in reading.notes:
        print(f"Note: {note}.", file=sys.stderr)
    return reading


def _describe(each: PackCard) -> str:
    card = each.card
    tags = ["kids"] * each.kids
    if isinstance(card, StoryCard):
        kind, lines = "story", [card.text]
    elif isinstance(card, Tale):
        kind, lines = "true" if card.true else "invented", [card.text, *filter(None, [card.reveal])]
        lines += [f"{question.ask} {question.answer}" for question in card.questions]
    else:
        kind, lines = ("question", list(card.questions)) if card.questions else ("own", ["Create your own"])
        tags += [f"wild: {WILDS[card.wild].title}"] if card.wild else []
    lines[0] += f"  ({', '.join(tags)})" if tags else ""
    return f"{kind:10}" + f"\n{'':10}".join(lines)
