"""How long frames take while the machine trains at full speed."""

import math
import time

from mark1.panel.app import FRAME, App
from mark1.panel.console import PATIENCE, Console
from mark1.panel.desk import Desk, opener


def frame_times(source: str = "letters", frames: int = 600, size: tuple[int, int] = (1920, 1080)) -> list[float]:
    """Seconds for each frame: training, reading the run off and drawing, but not the copy to a display.

    Frames come 60 a second, as in a window. The scenario is trained from the start, and on past its end.
    """
    console = Console(opener(source), PATIENCE)
    console.settle()
    app, times = App(Desk(console), size), []
    app.draw(hurried=False)
    console.pace.speed = math.inf
    for _ in range(frames):
        if not console.running:
            console.start()
        began = time.perf_counter()
        app.frame()
        times.append(time.perf_counter() - began)
        time.sleep(max(0, FRAME - times[-1]))
    return times
