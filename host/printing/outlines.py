"""Draw text as shapes placed by HarfBuzz, for scripts whose letters join, stack or run right to left.

The PDF library's own fallback fonts drop and misplace such letters.
"""

import io
from collections.abc import Callable
from pathlib import Path

import uharfbuzz as hb  # type: ignore[import-untyped]
from fpdf import FPDF

from host.printing.paper import Colour


class OutlineFont:
    """A font file. One that cannot be read has no `characters`."""

    def __init__(self, file: Path) -> None:
        try:
            blob = hb.Blob.from_file_path(file) if file.is_file() else hb.Blob()
        except hb.HarfBuzzError:
            blob = hb.Blob()
        face = hb.Face(blob)
        # A font of painted emoji has neither outlines nor pictures, and would print as gaps.
        self.characters = frozenset(map(chr, () if face.has_color_paint else face.unicodes))
        self._font = hb.Font(face)
        self._units = int(face.upem)

    def width(self, text: str, backwards: bool) -> float:
        """In multiples of the font size."""
        return (
            sum(int(place.x_advance) for place in self._shape(text, backwards).glyph_positions) / self._units
        )

    def draw(self, pdf: FPDF, x: float, baseline: float, text: str, backwards: bool, colour: Colour) -> None:
        """Draw text at the PDF's current font size, with its left end at `x`."""
        scale = pdf.font_size / self._units
        shaped = self._shape(text, backwards)
        for glyph, place in zip(shaped.glyph_infos, shaped.glyph_positions, strict=True):
            left, bottom = x + place.x_offset * scale, baseline - place.y_offset * scale
            if picture := self._font.get_glyph_color_png(glyph.codepoint).data:
                size = self._font.get_glyph_extents(glyph.codepoint)
                pdf.image(io.BytesIO(picture), left, bottom - size.y_bearing * scale, size.width * scale)
            else:
                self._outline(pdf, glyph.codepoint, left, bottom, colour)
            x += place.x_advance * scale

    def _shape(self, text: str, backwards: bool) -> hb.Buffer:
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.direction = "rtl" if backwards else "ltr"
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer)
        return buffer

    def _outline(self, pdf: FPDF, glyph: int, left: float, bottom: float, colour: Colour) -> None:
        scale = pdf.font_size / self._units

        def on_page(step: Callable[..., object]) -> Callable[..., object]:
            """HarfBuzz gives x and y in font units with y upward, and a last argument that we do not use."""
            return lambda *numbers: step(
                *(bottom - n * scale if i % 2 else left + n * scale for i, n in enumerate(numbers[:-1]))
            )

        with pdf.new_path() as path:
            path.style.fill_color = "#" + bytes(colour).hex()
            path.style.stroke_color = None
            pen = hb.DrawFuncs()
            pen.set_move_to_func(on_page(path.move_to))
            pen.set_line_to_func(on_page(path.line_to))
            pen.set_quadratic_to_func(on_page(path.quadratic_curve_to))
            pen.set_cubic_to_func(on_page(path.curve_to))
            pen.set_close_path_func(on_page(path.close))
            self._font.draw_glyph(glyph, pen, None)
