import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from hardware.pins import PRESETS, USABLE, PinMap
from hardware.wiring import DIE_MILLIAMPS, HEADER, diagram

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_guide_shows_the_present_pin_map(preset):
    assert (ROOT / f"docs/images/wiring-{preset}.svg").read_text("utf-8") == diagram(PRESETS[preset])


def test_a_diagram_shows_only_the_parts_that_are_there():
    words = " ".join(ElementTree.fromstring(diagram(PinMap(host_button=5), dispenser=False)).itertext())
    assert "host button" in words
    assert not re.search("seat|Nano|74HC595|LED", words)


def test_the_header_has_each_pin_once_and_the_die_is_within_a_pi_4s_drive():
    assert len(HEADER) == 40
    assert sorted(pin for pin in HEADER if isinstance(pin, int)) == list(USABLE)
    assert 3 <= DIE_MILLIAMPS <= 4


@pytest.mark.parametrize(("model", "part"), [("hood", "lid"), ("hood", "stencil"), ("panel", "hub")])
def test_a_part_renders_as_one_solid(tmp_path, model, part):
    source = ROOT / f"hardware/enclosure/{model}.scad"
    command = [
        "openscad",
        "--hardwarnings",
        "-D",
        f'part="{part}"',
        "-D",
        "$fn=8",
        "-o",
        tmp_path / "part.stl",
    ]
    log = subprocess.run([*command, source], capture_output=True, text=True, check=True).stderr
    assert (tmp_path / "part.stl").stat().st_size > 1000
    assert re.findall(r"Volumes: +(\d+)", log) in ([], ["2"])  # the solid, and the space around it
