"""The front panel. It draws what a run reports and works the run's controls; it holds no learning rule."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # standard output is for results
