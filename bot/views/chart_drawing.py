"""Drawing a chart with matplotlib, in a fixed layout: its own takes longer than the drawing.

Lengths are in inches, and places count from the top left corner.
"""

import io
import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from bot.views.charts import Chart

# Okabe and Ito's palette, with hatching so that colour is never the only cue.
STYLES = (("#0072B2", ""), ("#E69F00", "//"), ("#9BD3F0", ""))
LOOK: dict[Any, Any] = {
    "font.size": 16,
    "text.parse_math": False,  # an own ingredient's name may hold a dollar sign
    "hatch.color": "white",
    "text.hinting": "none",  # it takes a fifth of the time
}
SAVING: dict[str, dict[str, Any]] = {"jpeg": {"pil_kwargs": {"quality": 95, "subsampling": 0}}}
DOTS_PER_INCH = 100
WIDTH = 7.2
MARGIN = 0.2
GAP = 0.1
TITLE_LINE = 0.38
ROW = 0.56
BAR = 0.38
VALUE_WIDTH = 0.7
LEGEND_LINE = 0.32
SWATCH = (0.4, 0.2)
TITLE_LETTERS = 34  # in a line, like the next
NAME_LETTERS = 22

Box = tuple[float, float, float, float]  # left, middle, width, height


def draw(chart: Chart, file_type: str) -> bytes:
    picture = io.BytesIO()
    with rc_context(LOOK):
        _figure(chart).savefig(picture, format=file_type, **SAVING.get(file_type, {}))
    return picture.getvalue()


def _figure(chart: Chart) -> Figure:
    title = textwrap.wrap(chart.title, TITLE_LETTERS)
    top = 2 * MARGIN + TITLE_LINE * len(title)
    legend_top = top + ROW * len(chart.names) + MARGIN
    sheet = _Sheet(legend_top + LEGEND_LINE * (len(chart.legend) + 1) + MARGIN)
    sheet.write(WIDTH / 2, top / 2, "\n".join(title), ha="center", size=20, weight="bold")

    rows = [top + ROW * (place + 0.5) for place in range(len(chart.names))]
    names = [textwrap.fill(name, NAME_LETTERS) for name in chart.names]
    left = sheet.write_column(rows, names) + GAP
    scale = (WIDTH - MARGIN - VALUE_WIDTH - left) / (chart.full or max(map(sum, chart.parts)) or 1)
    for row, parts, value in zip(rows, chart.parts, chart.values, strict=True):
        sheet.write(left + scale * sum(parts) + GAP, row, value, size=14)

    sheet.write(MARGIN, legend_top + LEGEND_LINE / 2, chart.legend_title, size=14)
    for at, (label, style) in enumerate(zip(chart.legend, STYLES, strict=False)):
        line = legend_top + LEGEND_LINE * (at + 1.5)
        sheet.write(MARGIN + SWATCH[0] + GAP, line, label, size=14)
        bars = [
            (left + scale * sum(parts[:at]), row, scale * parts[at], BAR)
            for row, parts in zip(rows, chart.parts, strict=True)
        ]
        sheet.fill([(MARGIN, line, *SWATCH), *bars], *style)
    return sheet.figure


class _Sheet:
    def __init__(self, height: float) -> None:
        self.figure = Figure(figsize=(WIDTH, height), dpi=DOTS_PER_INCH)
        FigureCanvasAgg(self.figure)
        self._places = Affine2D().scale(1, -1).translate(0, height) + self.figure.dpi_scale_trans

    def write(self, x: float, y: float, text: str, **style: Any) -> Text:
        return self.figure.text(x, y, text, transform=self._places, va="center", **style)

    def write_column(self, rows: Sequence[float], texts: Sequence[str]) -> float:
        """Write texts flush right, as far left as they fit, and return their right edge."""
        written = [self.write(0, y, text, ha="right") for y, text in zip(rows, texts, strict=True)]
        edge = MARGIN + max(each.get_window_extent().width for each in written) / DOTS_PER_INCH
        for each in written:
            each.set_x(edge)
        return edge

    def fill(self, boxes: Sequence[Box], colour: str, hatch: str) -> None:
        corners = [
            [(x, y - h / 2), (x + w, y - h / 2), (x + w, y + h / 2), (x, y + h / 2)]
            for x, y, w, h in boxes
        ]
        self.figure.add_artist(
            PolyCollection(corners, facecolor=colour, hatch=hatch, lw=0, transform=self._places)
        )
