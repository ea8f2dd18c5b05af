"""What the parts that a step can show have in common."""

from pygame import FRect

from mark1.errors import InputError
from mark1.panel import widgets
from mark1.panel.bays.bay import Bay
from mark1.panel.canvas import Canvas
from mark1.panel.layout import inset
from mark1.panel.lessons.bench import Bench
from mark1.panel.theme import PAPER, Colour

GREEN_INK: Colour = (16, 108, 56)


class Part(Bay):
    route = ""  # the only one that it can show
    width, height = 1.0, 1.0  # its share of the stage, and of its column

    def look(self, bench: Bench) -> None:
        """Take what is to be drawn, while the machine is at rest. Refuse a machine that this part cannot show."""

    def require(self, met: object, what: str) -> None:
        if not met:
            raise InputError(f"show: {self.name} needs {what}.")


def paper(canvas: Canvas, room: FRect) -> FRect:
    return inset(widgets.window(canvas, room, PAPER), 6, 4)
