"""Everything that the installer asks pip for has a wheel for a 64-bit Pi, at the pinned version."""

import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
PURE_PYTHON_SOURCES = ["srt"]  # published with no wheel, but they need no compiler


@pytest.mark.parametrize(
    ("python", "glibc"), [("3.11", "2_36"), ("3.13", "2_40")], ids=["bookworm", "trixie"]
)
def test_every_dependency_resolves_for_aarch64(python, glibc):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "systemd/lgpio.txt"]
    command += [
        "--extra=piper",
        "--constraint=constraints.txt",
        "--no-header",
        "--no-annotate",
        "--native-tls",
    ]
    command += [f"--python-version={python}", f"--python-platform=aarch64-manylinux_{glibc}"]
    command += ["--only-binary=:all:", *(f"--no-binary={name}" for name in PURE_PYTHON_SOURCES)]
    result = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    resolved = result.stdout.split()
    assert "vosk==0.3.45" in resolved
    assert sum(pin.endswith("lgpio==0.2.2.0") for pin in resolved) == 1
