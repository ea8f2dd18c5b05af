"""The sprites, scaled, stretched and tinted for the size in use. Sizes here are pixels."""

import math
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from mark1.bundled import SPRITES
from mark1.panel.theme import Colour, Theme, mix

Size = tuple[int, int]
LAMP_LEVELS = 16
DIAL_STEPS = 20  # positions drawn on either side of zero
DIAL_SWING = math.radians(140)


@cache
def _load(name: str) -> pygame.Surface:
    picture = pygame.image.load(SPRITES / f"{name}.png")
    # Through bytes, because convert_alpha() needs a display and screenshots have none.
    surface = pygame.Surface(picture.get_size(), pygame.SRCALPHA)
    surface.blit(pygame.image.frombytes(pygame.image.tobytes(picture, "RGBA"), picture.get_size(), "RGBA"))
    return surface


@lru_cache(maxsize=256)
def sprite(name: str, size: Size) -> pygame.Surface:
    return pygame.transform.smoothscale(_load(name), size)


@lru_cache(maxsize=128)
def stretched(name: str, size: Size, corner: int) -> pygame.Surface:
    """A sprite whose corners keep their shape while its edges and middle stretch."""
    corner = max(1, min(corner, size[0] // 2, size[1] // 2))
    source, result = sprite(name, (3 * corner, 3 * corner)), pygame.Surface(size, pygame.SRCALPHA)
    across, down = ((0, corner, max(corner, side - corner), max(corner, side)) for side in size)
    for row in range(3):
        for column in range(3):
            piece = source.subsurface(column * corner, row * corner, corner, corner)
            span = (across[column + 1] - across[column], down[row + 1] - down[row])
            result.blit(pygame.transform.scale(piece, span), (across[column], down[row]))
    return result


@lru_cache(maxsize=24)
def plate(size: Size, colour: Colour, edge: int) -> pygame.Surface:
    """An enamelled panel, lit from above, with a folded edge."""
    surface, (width, height) = pygame.Surface(size), size
    light = pygame.Surface((1, 64))
    for row in range(64):
        light.set_at((0, row), mix(mix(colour, (255, 255, 255), 0.14), mix(colour, (0, 0, 0), 0.03), row / 63))
    pygame.transform.scale(light, size, surface)
    grain = _load("enamel")
    for top in range(0, height, grain.get_height()):
        for left in range(0, width, grain.get_width()):
            surface.blit(grain, (left, top), special_flags=pygame.BLEND_RGB_MULT)
    for side in ((0, 0, width, edge), (0, 0, edge, height)):
        surface.fill((34, 34, 34), side, pygame.BLEND_RGB_ADD)
    for side in ((0, height - edge, width, edge), (width - edge, 0, edge, height)):
        surface.fill((160, 160, 160), side, pygame.BLEND_RGB_MULT)
    return surface


@lru_cache(maxsize=48)
def lamps(jewel: str, side: int, theme: Theme) -> list[pygame.Surface]:
    """A lamp at each level from dark to fully lit. The glass spans half of `side`."""
    dark = sprite("lamp_pale" if theme.pale else "lamp_dark", (side, side))
    lit = sprite(f"lamp_{jewel}", (side, side)).copy()
    if theme.pale:  # a white-hot centre would vanish on a white ground
        ink = {"amber": theme.plus, "blue": theme.minus, "green": (0, 140, 60), "red": (200, 30, 20)}[jewel]
        lit.fill(mix(ink, (255, 255, 255), 0.1), special_flags=pygame.BLEND_RGB_MULT)
    levels = [dark.copy() for _ in range(LAMP_LEVELS + 1)]
    for level, surface in enumerate(levels):
        lit.set_alpha(255 * level // LAMP_LEVELS)
        surface.blit(lit)
    return levels


@lru_cache(maxsize=8)
def dials(side: int, theme: Theme) -> list[pygame.Surface]:
    """A potentiometer at each position. The pointer's angle shows sign and size; the swept sector repeats it."""
    large = side * (3 if side < 64 else 1)
    centre = pygame.Vector2(large, large) / 2

    def rim(angle: float, reach: float) -> pygame.Vector2:
        return centre + pygame.Vector2(math.sin(angle), -math.cos(angle)) * large * reach

    positions = []
    for step in range(-DIAL_STEPS, DIAL_STEPS + 1):
        dial = sprite("potentiometer_pale" if theme.pale else "potentiometer_dark", (large, large)).copy()
        angle = DIAL_SWING * step / DIAL_STEPS
        if step:
            sector = [centre, *(rim(angle * part / 12, 0.42) for part in range(13))]
            pygame.draw.polygon(dial, mix(theme.plus if step > 0 else theme.minus, theme.well, 0.22), sector)
        sideways = (rim(angle + math.pi / 2, 0.055) - centre, rim(angle - math.pi / 2, 0.055) - centre)
        tail, tip = rim(angle, -0.08), rim(angle, 0.46)
        pointer = [tail + sideways[0], tip + sideways[0], tip + sideways[1], tail + sideways[1]]
        pygame.draw.polygon(dial, theme.bright, pointer)
        positions.append(pygame.transform.smoothscale(dial, (side, side)))
    return positions


def picture(colours: NDArray[np.floating] | NDArray[np.uint8]) -> pygame.Surface:
    """A surface from an array of rows, columns and red, green, blue."""
    surface = pygame.Surface(colours.shape[1::-1])
    pygame.surfarray.blit_array(surface, colours.astype(np.uint8).swapaxes(0, 1))
    return surface


def shades(levels: NDArray[np.floating], ground: Colour, plus: Colour, minus: Colour) -> NDArray[np.floating]:
    """Colours for levels from -1 to 1."""
    level = levels.clip(-1, 1)[..., None]
    return np.asarray(ground + abs(level) * (np.where(level > 0, plus, minus) - np.asarray(ground)))
