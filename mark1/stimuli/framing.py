"""Aiming the camera: the one step from a picture of any size to a card that covers the retina."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mark1.machine.retina import SIDE

GRAIN = 4  # card pixels to the side of a photocell
CARD = SIDE * GRAIN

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
    card = Image.new("L", (side, side))
    box = (0, 0, *ink.size) if framing.fit == "none" else ink.point(lambda grey: 255 * (grey >= 64)).getbbox()
    if box is None:
        return card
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
