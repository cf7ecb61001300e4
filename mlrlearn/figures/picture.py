"""A matplotlib figure that shows itself in Jupyter with alt text, and the panels in it."""

from base64 import b64encode
from html import escape
from io import BytesIO
from math import ceil
from textwrap import fill
from typing import Any, cast

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import offset_copy
from PIL import Image

from mlrlearn.errors import MlrError
from mlrlearn.figures import showing
from mlrlearn.figures.style import FAINT, GREY, HEIGHT, INK, SMALL, WIDTH, styled
from mlrlearn.figures.wording import THINNED, short

DOTS_PER_INCH = 165
SCREEN_PIXELS_PER_INCH = 110
MOST_PANELS = 12
LEGEND_ROWS = 14
UNLABELLED = ("_child", "_nolegend_")  # what matplotlib calls a mark that was given no label


class Picture(Figure):
    """A figure that pyplot does not know of, so it opens no window and is never kept alive.

    >>> picture = Picture()
    >>> picture.alt = "Nothing yet."
    >>> picture
    <Figure: Nothing yet.>
    """

    canvas: FigureCanvasAgg

    def __init__(self, height: float = HEIGHT) -> None:
        layout = ConstrainedLayoutEngine(w_pad=0.07, h_pad=0.05)
        super().__init__(figsize=(WIDTH, height), dpi=DOTS_PER_INCH, layout=layout)
        FigureCanvasAgg(self)
        self.descriptions: dict[Axes, list[str]] = {}
        self._alt = ""

    @property
    def alt(self) -> str:
        """What the figure shows, in words: its panels' descriptions, unless you set it."""
        panels = [" ".join(self.descriptions[ax]) for ax in self.axes if ax in self.descriptions]
        if len(panels) > 1:
            panels = [f"Panel {place}: {text}" for place, text in enumerate(panels, start=1)]
        return self._alt or " ".join(panels)

    @alt.setter
    def alt(self, text: str) -> None:
        self._alt = text

    @property
    def screen_size(self) -> list[int]:
        """The width and height at which a notebook shows the figure, in pixels."""
        return [round(side * SCREEN_PIXELS_PER_INCH) for side in self.get_size_inches()]

    def __repr__(self) -> str:
        return f"<Figure: {self.alt}>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        showing.about_to_show(self)
        self.canvas.draw()
        return self.bundle()

    def bundle(self) -> tuple[dict[str, str], dict[str, Any]]:
        """Pack what is on the canvas for Jupyter, as data and metadata.

        JupyterLab gives a bare PNG no alt text, so the picture goes as HTML too.
        """
        pixels = Image.frombuffer("RGBA", self.canvas.get_width_height(), self.canvas.buffer_rgba())
        file = BytesIO()
        pixels.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(file, "png")
        png = b64encode(file.getvalue()).decode("ascii")
        width, height = self.screen_size
        html = (
            f'<img alt="{escape(self.alt)}" width="{width}" height="{height}" '
            f'style="max-width: 100%; height: auto" src="data:image/png;base64,{png}">'
        )
        data = {"text/plain": repr(self), "image/png": png, "text/html": html}
        return data, {"image/png": {"alt": self.alt, "width": width, "height": height}}


@styled
def panels(
    columns: int = 2, rows: int = 1, *, height: float | None = None, alt: str = ""
) -> list[Axes]:
    """Make empty panels to pass as `ax=`, so that several plots stand side by side.

    Each plot returns the whole figure, which a notebook shows once. The alt text joins the
    panels' own, unless you give `alt`. The `height` is in inches.

    >>> import mlrlearn as mlr
    >>> fit = mlr.lm("taste ~ H2S + Lactic", mlr.load("cheddar"))
    >>> left, right = mlr.plots.panels(2)
    >>> _ = mlr.plots.residuals(fit, ax=left)
    >>> "Panel 2: Normal Q-Q plot" in mlr.plots.qq(fit, ax=right).alt
    True
    """
    if min(columns, rows) < 1 or columns * rows > MOST_PANELS:
        raise MlrError(f"A figure holds 1 to {MOST_PANELS} panels, not {columns} × {rows}.")
    picture = Picture(height or HEIGHT + 0.9 * (rows - 1))
    picture.alt = alt
    return [panel(ax) for ax in picture.subplots(rows, columns, squeeze=False).flat]


def panel(ax: Axes | None) -> Axes:
    """Style the axes that the caller gave, or make a figure with one panel."""
    if ax is None:
        ax = Picture().add_subplot()
    if not isinstance(ax, Axes):
        raise MlrError("ax must be one panel. Make some with left, right = mlr.plots.panels(2).")
    ax.set_axisbelow(True)
    ax.grid(color=FAINT, linewidth=0.7)
    ax.tick_params(labelsize=SMALL, labelcolor=INK, color=GREY, length=3)
    return ax


def figure_of(ax: Axes) -> Picture:
    """Give the figure that holds a panel."""
    return cast(Picture, ax.get_figure(root=True))


def name_axes(ax: Axes, x: object, y: object, title: str = "") -> None:
    """Name a panel's variables, and give it a title."""
    letters = max(16, int(105 * ax.get_position().width))
    ax.set_xlabel(fill(short(x, 60), letters))
    ax.set_ylabel(fill(short(y, 54), 30))
    ax.set_title("\n".join(fill(line, letters) for line in title.splitlines()), loc="left")


def finish(ax: Axes, description: str, *, legend: bool = True) -> Figure:
    """Add a panel's legend and its description, and return the whole figure."""
    if legend:
        _add_legend(ax)
    figure = figure_of(ax)
    if isinstance(figure, Picture):
        title = ax.get_title("left").replace("\n", " ")
        sentence = f"{title}. {description}" if title else description
        if ax.get_title("right") == THINNED:
            sentence += " The points are thinned, and the extreme ones are kept."
        figure.descriptions.setdefault(ax, []).append(sentence)
        showing.offer(figure, figure)
    else:
        showing.leave_to_pyplot(figure)
    return figure


def shared_legend(axes: list[Axes]) -> None:
    """Put one legend under panels that use the same marks."""
    entries = _labelled(axes)
    if entries:
        figure_of(axes[0]).legend(
            entries.values(),
            entries.keys(),
            loc="outside lower center",
            ncols=_columns_that_fit(entries, WIDTH),
            borderpad=0,
        )


def drop_legend(ax: Axes) -> None:
    """Remove the legend of a panel that is too small for one."""
    if legend := ax.get_legend():
        legend.remove()


def _add_legend(ax: Axes) -> None:
    """Put the legend outside the panel, where it cannot hide data: beside it, or else below."""
    entries = _labelled([ax])
    if not entries:
        return
    figure, place = figure_of(ax), ax.get_subplotspec()
    across = place.get_gridspec().ncols if place else 1
    if across == 1:
        columns = ceil(len(entries) / LEGEND_ROWS)
        ax.legend(
            entries.values(), entries.keys(), loc="upper left", bbox_to_anchor=(1, 1), ncols=columns
        )
        return
    ax.legend(
        entries.values(),
        entries.keys(),
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=offset_copy(ax.transAxes, figure, y=-28, units="points"),
        ncols=_columns_that_fit(entries, figure.get_figwidth() / across - 0.5),
    )


def _labelled(axes: list[Axes]) -> dict[str, Artist]:
    """Collect the marks that have labels. Matplotlib's own search would skip a name like _x."""
    marks = [mark for ax in axes for mark in (*ax.lines, *ax.collections, *ax.patches)]
    labelled = {short(mark.get_label() or "", 36): mark for mark in marks}
    return {
        text: mark for text, mark in labelled.items() if text and not text.startswith(UNLABELLED)
    }


def _columns_that_fit(entries: dict[str, Artist], inches: float) -> int:
    widths = [0.45 + 0.072 * len(text) for text in entries]
    return len(widths) if sum(widths) <= inches else max(1, int(inches / max(widths)))
