"""`talltale hear`: what a live game would have made of a recording."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from host.cli import new_app
from host.cli.options import Config

app = new_app()


@app.command()
def hear(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A WAV, FLAC, Ogg or MP3 recording.")],
    ask: Annotated[
        str, typer.Option(help="What the host is asking: yes-no, card, player, call, thief, bet, story, ...")
    ],
    players: Annotated[str, typer.Option(metavar="A,B", help="Who is at the table.")] = "Ana,Ben,Cy",
    ears: Annotated[str | None, typer.Option(metavar="NAME", help="auto, whisper or vosk.")] = None,
    config: Config = None,
) -> None:
    """Listen to a recording as a live game would, and print a JSON line for each utterance."""
    from contextlib import closing

    from host.ears.choose import open_ears
    from host.ears.recording import blocks, decisions
    from host.language.phrasebook import sample_ask
    from host.settings import load_settings

    question = sample_ask(ask, players.split(","))
    names = [name.strip() for name in players.split(",")]
    audio = blocks(file)
    chosen = open_ears(load_settings(config).ears, ears)
    if chosen.notice:
        print(chosen.reason, file=sys.stderr)
    with closing(chosen.recogniser) as recogniser:
        for decision in decisions(audio, recogniser, question):
            heard = decision.heard
            line = {
                "at": round(decision.at, 2),
                "meaning": heard.meaning,
                "maybe": heard.maybe,
                "ms": round(decision.ms, 1),
                "who": None if heard.who is None else names[heard.who],
                "text": heard.text,
                "start": round(decision.start, 2),
                "end": round(decision.end, 2),
                "confidence": round(decision.confidence, 3),
                "why": decision.why,
            }
            print(json.dumps(line), flush=True)
