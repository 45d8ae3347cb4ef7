"""The `[game]` table of the settings."""

from typing import Literal

from pydantic import Field

from host.section import Section


class GameSettings(Section):
    """How games are played. What the table changes by voice is laid over these."""

    fib_target: int = Field(default=11, ge=1, le=39)
    leg_target: int = Field(default=21, ge=8, le=39)
    timer: Literal["off", "begin", "finish"] = "off"
    wild: bool = True
    teams: bool = False
    kids: bool = False
    own_kit: bool = False  # the table has its own `leg` cards, die and tokens, and the host keeps score
    die: Literal["auto", "real"] = "auto"  # "auto" is the hood, else the storyteller's phone, else a cup
    volume: int = Field(default=7, ge=1, le=10)
