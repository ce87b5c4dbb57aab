"""A list as horizontal bars. `draw` runs in another process, so a chart is plain data."""

import io
import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.views.locale import Locale
from bot.views.screen import shortened
from engine import Entry

# Okabe and Ito's palette, with hatching so that colour is never the only cue.
STYLES = (("#0072B2", ""), ("#E69F00", "//"), ("#9BD3F0", ""))
LOOK: dict[Any, Any] = {
    "font.size": 16,
    "text.parse_math": False,  # an own ingredient's name may hold a dollar sign
    "hatch.color": "white",
    "figure.constrained_layout.h_pad": 0.12,
    "figure.constrained_layout.w_pad": 0.18,
}


class Chart(NamedTuple):
    title: str
    legend: tuple[str, str, str]
    names: tuple[str, ...]
    parts: tuple[tuple[float, float, float], ...]


def chart(title: str, entries: Sequence[Entry], locale: Locale) -> Chart:
    legend = (
        locale._("Cooked together"),
        locale._("Tastes like one of its partners"),
        locale._("Goes with similar foods"),
    )
    # The font has no emoji.
    start = next((at for at, character in enumerate(title) if character.isalnum()), 0)
    return Chart(
        shortened(title[start:], 96),
        legend,
        tuple(shortened(locale.title(entry.ingredient), 44) for entry in entries),
        tuple(entry.parts for entry in entries),
    )


def draw(chart: Chart, file_type: str = "png") -> bytes:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(LOOK):
        figure = Figure(figsize=(7.2, 2.4 + 0.6 * len(chart.names)), dpi=150, layout="constrained")
        axes = figure.subplots()
        places, left = range(len(chart.names)), [0.0] * len(chart.names)
        for part, (label, (colour, hatch)) in enumerate(zip(chart.legend, STYLES, strict=True)):
            widths = [parts[part] for parts in chart.parts]
            axes.barh(places, widths, 0.7, left, label=label, facecolor=colour, hatch=hatch)
            left = [start + width for start, width in zip(left, widths, strict=True)]
        axes.set_yticks(places, [textwrap.fill(name, 22) for name in chart.names])
        axes.set(xticks=[], ylim=(len(chart.names) - 0.5, -0.6))
        axes.tick_params(length=0, pad=8)
        axes.spines[:].set_visible(False)
        figure.suptitle(textwrap.fill(chart.title, 34), fontsize=20, fontweight="bold")
        figure.legend(loc="outside lower left", frameon=False, fontsize=14)
        picture = io.BytesIO()
        figure.savefig(picture, format=file_type)
    return picture.getvalue()
