"""Sliders joined to a figure."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from mlrlearn.errors import MlrError, listing, unknown
from mlrlearn.figures import showing
from mlrlearn.figures.picture import Picture, figure_of, panel, shared_legend
from mlrlearn.figures.style import styled

HEIGHT = 3.1  # inches, so that a row of sliders fits on the slide too


class Explorer:
    """A figure that is redrawn whenever one of its sliders moves.

    `draw` takes the sliders' values, draws what depends on them, and returns the key numbers as a
    line of text. Whatever was on the panels before is the background. It is rendered only once,
    which is what makes a move fast.

    >>> import mlrlearn as mlr
    >>> explorer = mlr.explore.normal().set(rho=-0.5)
    >>> explorer.values["rho"], explorer.readout[:17]
    (-0.5, 'Covariance −0.75.')
    """

    @styled
    def __init__(
        self, axes: list[Axes], draw: Callable[..., str], about: str, **sliders: widgets.ValueWidget
    ) -> None:
        self.sliders = sliders
        self.figure = figure_of(axes[0])
        self._axes, self._draw, self._about = axes, draw, about
        self._fixed = {mark for ax in axes for mark in ax.get_children()}
        self._heading = self.figure.suptitle(draw(**self.values), x=0.01, ha="left")
        shared_legend(axes)
        self._render_background()
        self._image = widgets.HTML()
        width = self.figure.screen_size[0]
        layout = {"flex_flow": "row wrap", "max_width": f"{width}px"}
        self.widget = widgets.VBox([widgets.HBox([*sliders.values()], layout=layout), self._image])
        self._redraw()
        for control in sliders.values():
            control.observe(self._redraw, "value")
        showing.offer(self.figure, self)

    @property
    def values(self) -> dict[str, Any]:
        """Where each slider stands."""
        return {name: control.value for name, control in self.sliders.items()}

    @property
    def readout(self) -> str:
        """The key numbers, as written above the figure."""
        return self._heading.get_text()

    def set(self, **values: Any) -> "Explorer":
        """Move sliders by name, as a hand would, and return the explorer."""
        for name, value in values.items():
            if name not in self.sliders:
                raise unknown('There is no slider "{name}".', name, self.sliders)
            _require_reachable(name, value, self.sliders[name])
        for name, value in values.items():
            self.sliders[name].value = value
        showing.offer(self.figure, self)
        return self

    def __repr__(self) -> str:
        return f"<Explorer: {self.figure.alt}>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        showing.about_to_show(self.figure)
        data, metadata = self._bundle
        return self.widget._repr_mimebundle_() | data | {"text/plain": repr(self)}, metadata

    def _moving(self) -> list[Artist]:
        marks = [mark for ax in self._axes for mark in ax.get_children() if mark not in self._fixed]
        return sorted(marks, key=Artist.get_zorder)

    def _render_background(self) -> None:
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        self._heading.set_text("")
        for mark in self._moving():
            mark.remove()
        self.figure.canvas.draw()
        self._background = self.figure.canvas.copy_from_bbox(self.figure.bbox)

    @styled
    def _redraw(self, _change: object = None) -> None:
        for mark in self._moving():
            mark.remove()
        self._heading.set_text(self._draw(**self.values))
        showing.withdraw(self.figure)  # a move changes the picture in place
        self.figure.alt = f"{self._about} {self.readout}"
        self.figure.canvas.restore_region(self._background)
        for mark in [*self._moving(), self._heading]:
            self.figure.draw_artist(mark)
        self._bundle = self.figure.bundle()
        self._image.value = self._bundle[0]["text/html"]


def _require_reachable(name: str, value: Any, control: Any) -> None:
    if hasattr(control, "options"):
        if value not in control.options:
            raise MlrError(f"{name} can be {listing(control.options)}, but not {value!r}.")
    elif isinstance(value, str) or not control.min <= value <= control.max:
        raise MlrError(f"{name} runs from {control.min:g} to {control.max:g}, not to {value!r}.")


def stage(*widths: float) -> list[Axes]:
    """Make an explorer's panels, with these relative widths."""
    row = Picture(HEIGHT).subplots(1, len(widths), width_ratios=widths, squeeze=False)
    return [panel(ax) for ax in row.flat]


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> Any:
    """Make a slider of numbers, which are whole if the step is."""
    places = len(f"{step:g}".partition(".")[2])
    kind = widgets.FloatSlider if places else widgets.IntSlider
    numbers = {"value": value, "min": low, "max": high, "step": step}
    return kind(**numbers, readout_format=f".{places}f", **_compact(label))


def choice(label: str, value: object, options: Sequence[object]) -> Any:
    """Make a menu of a few options."""
    return widgets.Dropdown(value=value, options=options, **_compact(label))


def _compact(label: str) -> dict[str, Any]:
    layout = {"flex": "1 1 180px", "width": "auto", "max_width": "370px", "margin": "2px 8px"}
    return {"description": label, "style": {"description_width": "initial"}, "layout": layout}
