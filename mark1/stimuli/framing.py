"""Aiming the camera: the one step from a picture of any size to a card that covers the retina."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mark1.machine.arrays import Integers, Reals
from mark1.machine.retina import SIDE
from mark1.stimuli.thinning import thinned

GRAIN = 4  # card pixels to the side of a photocell
CARD = SIDE * GRAIN
_TRACING = 48  # pixels along a figure's longer side while its centre lines are found
_INKED = [0] * 64 + [255] * 192  # which greys belong to the figure

Fit = Literal["fit", "stretch", "crop", "none"]


@dataclass(frozen=True)
class Framing:
    """How the operator aims at a figure.

    `fit` centres it and zooms until its longer side spans `size` photocells; `stretch` does that to both sides;
    `crop` centres it at one pixel a photocell, shrinking it only if it is too large; `none` shows the whole picture.
    """

    fit: Fit = "fit"
    size: float = 16.0
    pen: float = 0.0  # redraw the strokes this many photocells wide; 0 leaves them as they are


def frame(ink: Image.Image, framing: Framing, side: int = CARD) -> Image.Image:
    """Make a square card of a grey picture whose figure is white on black."""
    card, inked = Image.new("L", (side, side)), ink.point(_INKED)
    if (box := inked.getbbox()) is None:
        return card
    if framing.pen:
        return _redrawn(_centre_lines(inked.crop(box)), framing).resize((side, side), Image.Resampling.BILINEAR)
    box = (0, 0, *ink.size) if framing.fit == "none" else box
    figure = ink.crop(box)
    span = side if framing.fit == "none" else side * framing.size / SIDE
    zoom = span / max(figure.size)
    if framing.fit == "crop":
        zoom = min(zoom, side / SIDE)
    width, height = (max(1, round(span if framing.fit == "stretch" else length * zoom)) for length in figure.size)
    card.paste(figure.resize((width, height), Image.Resampling.BILINEAR), ((side - width) // 2, (side - height) // 2))
    return card


def light_on(card: Image.Image) -> NDArray[np.uint8]:
    """The light that a card throws on each of the 400 photocells, from 0 to 255."""
    return np.array(card.resize((SIDE, SIDE), Image.Resampling.BOX), dtype=np.uint8).ravel()


def _centre_lines(figure: Image.Image) -> Reals:
    zoom = _TRACING / max(figure.size)
    size = (max(1, round(figure.width * zoom)), max(1, round(figure.height * zoom)))
    cover = np.asarray(figure.resize(size, Image.Resampling.BOX))
    return np.array(np.nonzero(thinned(cover > cover.max() // 4)), dtype=np.float64)


def _redrawn(points: Reals, framing: Framing) -> Image.Image:
    low, high = points.min(axis=1, keepdims=True), points.max(axis=1, keepdims=True)
    extent = np.maximum(high - low, 1)
    extent = np.maximum(extent, extent.max() / 2.5) if framing.fit == "stretch" else extent.max()
    points = (points - (low + high) / 2) / extent * max(framing.size - framing.pen, 0) * GRAIN + (CARD - 1) / 2
    rows, columns = np.rint(points).astype(np.intp) + CARD // 2
    card = np.zeros((2 * CARD, 2 * CARD), dtype=np.uint8)
    card.ravel()[(rows * 2 * CARD + columns)[:, None] + _nib(framing.pen)] = 255
    return Image.fromarray(card[CARD // 2 : -CARD // 2, CARD // 2 : -CARD // 2])


@lru_cache(maxsize=8)
def _nib(pen: float) -> Integers:
    down, across = np.mgrid[-CARD // 4 : CARD // 4, -CARD // 4 : CARD // 4]
    return np.asarray((down * 2 * CARD + across)[np.hypot(down, across) <= pen * GRAIN / 2])
