"""Telling the figure from its ground."""

import numpy as np
from PIL import Image, ImageOps


def lift_ink(picture: Image.Image) -> Image.Image:
    """The figure of a grey picture, white on black."""
    greys = np.asarray(picture)
    edge = np.concatenate([greys[0], greys[-1], greys[:, 0], greys[:, -1]])
    return ImageOps.invert(picture) if np.median(edge) > 127 else picture
