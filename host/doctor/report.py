"""What a check found. Its JSON is public: fields may be added, but none changes its meaning."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal

VERSION = 1

# "skipped": there is no such part. "busy": a running host has it, so it could not be tried.
Status = Literal["ok", "fault", "busy", "skipped"]


@dataclass(frozen=True)
class Check:
    """One part, and how it is."""

    name: str
    status: Status
    detail: str
    mend: str = ""


def is_well(checks: Sequence[Check]) -> bool:
    """Whether nothing needs mending."""
    return all(check.status != "fault" for check in checks)


def as_json(checks: Sequence[Check]) -> str:
    """The report for a program."""
    report = {"version": VERSION, "ok": is_well(checks), "checks": [asdict(check) for check in checks]}
    return json.dumps(report, indent=2)


def as_text(check: Check) -> str:
    """One check for a person."""
    status = check.status.upper() if check.status == "fault" else check.status
    first, *rest = [*check.detail.splitlines(), *check.mend.splitlines()]
    return "\n".join([f"{status:8}{check.name:12}{first}", *(f"{'':20}{line}" for line in rest)])
