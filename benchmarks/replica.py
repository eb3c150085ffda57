"""The plots of a lab, drawn by matplotlib from the lab's own shapes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, PathPatch
from matplotlib.path import Path

from statlearn_app.drawing import shapes
from statlearn_app.drawing.frame import Frame
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.runtime import theme
from statlearn_app.text.markup import label_colour
from statlearn_app.widgets.plot.plot import Plot


class Replica:
    """Its artists are made once, so a frame costs it only the drawing, and no mathematics."""

    def __init__(self, view: AnyLabView) -> None:
        self._canvas = FigureCanvasQTAgg(Figure(dpi=100))
        self._canvas.setFixedSize(view.size())
        width, height = view.width(), view.height()
        for plot in view.findChildren(Plot):
            if plot.isVisible():
                corner = plot.mapTo(view, plot.view_box.scenePos())
                frame, top = plot.frame, height - corner.y()
                box = corner.x(), top - frame.height, frame.width, frame.height
                axes = self._canvas.figure.add_axes(np.divide(box, (width, height) * 2))
                for layer in sorted(plot.layers, key=lambda layer: layer.zValue()):
                    for shape in layer.shapes:
                        if not shape.for_the_mouse:
                            self._add(axes, frame, shape)
                axes.set(xlim=frame.window[:2], ylim=frame.window[2:])
                axes.grid()
                if axes.get_legend_handles_labels()[0]:
                    axes.legend(loc="upper right", ncols=6)
        self._canvas.show()

    def redraw(self) -> None:
        self._canvas.draw()
        self._canvas.repaint()

    def close(self) -> None:
        self._canvas.close()

    def _add(self, axes: Axes, frame: Frame, shape: shapes.Shape) -> None:
        colour, width = theme.colour(shape.colour).name(), shape.width * 0.72
        style: dict[str, Any] = {
            "edgecolor": colour,
            "facecolor": (colour, shape.fill),
            "linewidth": width,
            "linestyle": shape.dash,
            "label": shape.legend or None,
        }
        match shape:
            case shapes.Markers():
                for label, marker in ((1, "o"), (-1, "s")):
                    own, tint = shape.labels == label, theme.colour(label_colour(label))
                    xy, radius = shape.xy[own], np.asarray(shape.radius)
                    if len(xy):
                        axes.scatter(
                            *xy.T,
                            (1.44 * (radius[own] if radius.ndim else radius)) ** 2,
                            tint.name(),
                            marker=marker,
                            linewidths=0,
                        )
            case shapes.Region():
                axes.fill(*frame.to_data(frame.region(shape.sides)).T, **style)
            case shapes.Polygon():
                axes.fill(*np.transpose(shape.corners), **style)
            case shapes.Area() if shape.rings:
                rings = (Path(ring, closed=True) for ring in shape.rings)
                axes.add_patch(PathPatch(Path.make_compound_path(*rings), **style))
            case shapes.Curve():
                style |= {"color": style.pop("edgecolor")}
                del style["facecolor"]
                axes.add_line(Line2D(*np.transpose(shape.points), **style))
            case shapes.Segments() if len(np.ravel(shape.starts)):
                axes.add_collection(
                    LineCollection(np.stack([shape.starts, shape.ends], 1), **style)
                )
            case shapes.Circle():
                axes.add_patch(Circle(shape.centre, shape.radius, **style))
            case shapes.Rings() if len(np.ravel(shape.xy)):
                axes.scatter(*np.transpose(shape.xy), (1.44 * shape.radius) ** 2, **style)
            case shapes.Bars():
                axes.bar(shape.centres, shape.heights, shape.breadth, **style)
            case shapes.Text():
                axes.annotate(shape.text, shape.at)
            case shapes.Arrow():
                axes.annotate(shape.label, shape.end, shape.start, arrowprops={"color": colour})
