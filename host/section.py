"""The base of every table in the settings file."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A table of settings. A misspelt key is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True)
