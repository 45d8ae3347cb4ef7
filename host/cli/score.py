"""`talltale score`: play a record through the rules and print the result."""

import codecs
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.record import RecordError, play_record
from host.cli import new_app
from host.errors import UserError

MAX_BYTES = 1_000_000

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}

app = new_app()


@app.command()
def score(file: Annotated[str, typer.Argument(help="A game record, or - for standard input.")]) -> None:
    """Play a record through the rules, and print the scores and winners as JSON."""
    try:
        state = play_record(_decode(_read(file)))
    except RecordError as error:
        raise UserError(str(error)) from None
    result = {
        "scores": {state.name(seat): points for seat, points in state.scores.items()},
        "winners": [state.name(seat) for seat in state.winners],
    }
    print(json.dumps(result, ensure_ascii=codecs.lookup(sys.stdout.encoding or "ascii").name != "utf-8"))


def _read(file: str) -> bytes:
    try:
        if file == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise UserError(f"That is too big for a record: the limit is {MAX_BYTES:,} bytes.")
    return data


def _decode(data: bytes) -> str:
    """The text of a file as editors save it: Unicode with or without a mark, or Windows-1252."""
    encodings = [encoding for mark, encoding in _MARKS.items() if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    line = 1
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            line = data[: error.start].count(b"\n") + 1
    raise RecordError("This is not text that I can read. Save the record as UTF-8.", line)
