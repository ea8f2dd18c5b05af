"""The state of the panel, and what its controls do. It asks the attendant for work and never waits long for it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mark1.errors import InputError
from mark1.lab.run import Run
from mark1.lab.scenario import Changes
from mark1.machine.retina import CELLS
from mark1.panel import handwork, ladder
from mark1.panel.app import App
from mark1.panel.attendant import Attendant
from mark1.panel.glow import Glow
from mark1.panel.hand import Hand
from mark1.panel.pace import READABLE, Pace
from mark1.panel.view import Unit, View
from mark1.panel.worker import Worker

RACKS = 26  # R-units on show at once
PATIENCE = 0.005  # seconds that a frame in a real window waits for the machine
SLOW = 0.4  # seconds of waiting, after which the panel says so


class Console:
    """`start` makes the run, on the worker's thread. With `patience` None every frame waits, as tests want."""

    def __init__(self, start: Callable[[], Run], patience: float | None = None) -> None:
        self.view = self.sampled = View.unplugged()  # `sampled` changes once a second, for figures read at speed
        self.glow, self.pace = Glow(self.view), Pace()
        self.hand = Hand(lambda: self.view, self._hand_moved)
        self.running = self.rushing = False  # `rushing` is full speed until training ends
        self.selected: Unit | None = None
        self.tool: int | None = None  # the sign of the wire about to be patched, or 0 to pull one
        self.socket = 0  # the photocell that the keys would use the tool on
        self.frames = 0
        self.named = 0  # the class that `reinforce` teaches
        self._attendant: Attendant | None = None
        self._worker: Worker[tuple[View, bool]] = Worker(patience)
        self._past_end = self._unseen = False
        self._progress, self._waited, self._sample_age, self._first_rack = 1.0, 0.0, 0.0, 0
        self.open(start)

    @property
    def ready(self) -> bool:
        return self.view.shown.origin != "none"

    @property
    def busy(self) -> bool:
        """Whether the view is behind what has been asked for."""
        return self._worker.busy or self._unseen

    @property
    def kept_waiting(self) -> bool:
        return self._waited > SLOW

    @property
    def blurred(self) -> bool:
        """Whether presentations come too fast to be shown one by one."""
        return self.running and self.ready and (self.rushing or self.pace.speed > READABLE)

    @property
    def run(self) -> Run:
        """The run itself. Only for a job given to `do`, or while the console is not `busy`."""
        assert self._attendant
        return self._attendant.run

    def update(self, app: App, elapsed: float) -> bool:
        """Call this from `Screen.update`, and return what it returns. A job's refusal is raised here."""
        self.frames += 1
        if not self._worker.busy:
            self._show_hand()
        if self.running and self.ready and not self._unseen:
            due = self.pace.due(elapsed, not self._worker.busy)
            if (due or self.rushing) and not self._worker.busy:
                self._advance(2**40 if self.rushing else due, self.blurred)
        self._progress = min(1, self._progress + elapsed / self.pace.crossing) if self.pace.crossing else 1
        stage, waiting = self.glow.stage, self.kept_waiting
        ended, presented = self._worker.collect(), False
        self._waited = self._waited + elapsed if self._worker.busy and not ended else 0
        for outcome in ended:
            with suppress(InputError):
                presented |= self._take(*outcome.result())
        self._sample_age += elapsed
        if self._sample_age > 1 or not self.blurred or self.sampled.task is not self.view.task:
            self.sampled, self._sample_age = self.view, 0
        moved = self.glow.follow(self.view, elapsed, self._progress, self.blurred)
        arrived = self.glow.stage if self.glow.stage != stage else ""
        if arrived in ("association", "response") or (presented and self._progress == 1):
            app.sound.click(app.now)
        if (arrived == "motors" or (presented and self._progress == 1)) and self.view.shown.moved.any():
            app.sound.whirr(app.now)
        for outcome in ended:
            if outcome.exception():
                self.running = self.rushing = False
                outcome.result()
        return moved or bool(ended) or waiting != self.kept_waiting

    def settle(self) -> None:
        """Wait for all that was asked for, and let the lamps come to rest."""
        self._show_hand()
        for outcome in self._worker.finish():
            self._take(*outcome.result())
        self._progress, self.sampled = 1, self.view
        self.glow.settle(self.view)

    def open(self, start: Callable[[], Run], remark: str = "") -> None:
        """Put another machine in the cabinet. If `start` is refused, the old one stays."""

        def job() -> tuple[View, bool]:
            self._attendant = Attendant(start())
            return self._attendant.view(remark), False

        self.pause()
        self.hand.put_down()
        self._past_end = False
        self._worker.add(job)

    def do(self, job: Callable[[Run], str | None]) -> None:
        """Change the run in any way, then look at the same stimulus again. The panel says what the job returns."""

        def change(attendant: Attendant) -> str | None:
            remark = job(attendant.run)
            attendant.look_again()
            return remark

        self._ask(change)

    def say(self, remark: str) -> None:
        self._ask(lambda _: remark)

    def start(self, rushing: bool = False) -> None:
        """Train. Once training has ended, this goes on past the end."""
        self.hand.put_down()
        self._past_end = not rushing and (self._past_end or (bool(self.view.stopped) and not self._worker.busy))
        self.running, self.rushing = True, rushing
        self.pace.begin()

    def pause(self) -> None:
        if self.blurred:
            self._worker.add(partial(self._serve, Attendant.mark, False))
        self.running = self.rushing = False

    def step(self, count: int = 1) -> None:
        self.pause()
        self.hand.put_down()
        self._ask(lambda attendant: attendant.advance(count, past_end=True), presents=True)

    def test(self) -> None:
        self.pause()
        self.hand.put_down()
        self._ask(Attendant.test, presents=True)

    def reinforce(self) -> None:
        self.pause()
        self._ask(partial(Attendant.teach, label=self.named), presents=True)

    def name_class(self, number: int) -> None:
        self.pause()
        self.named = number

    def zero(self) -> None:
        self._past_end = False
        self.do(handwork.zero)

    def replay(self) -> None:
        self._past_end = False
        self.do(handwork.replay)

    def rewire(self) -> None:
        self.do(handwork.rewire)

    def adjust(self, changes: Changes) -> None:
        self.do(lambda run: run.adjust(changes))

    def turn_setting(self, key: str, notches: int) -> None:
        self.do(lambda run: run.adjust({key: ladder.turned(run.scenario, key, notches)}))

    def turn_value(self, number: int, notches: int) -> None:
        self.do(partial(handwork.turn_value, number=number, notches=notches))

    def force(self, r_unit: int, response: int) -> None:
        self.do(partial(handwork.force, r_unit=r_unit, response=response))

    def count(self, kind: str) -> int:
        """How many units of a kind can be selected."""
        view = self.view
        return len(view.r_units) if kind == "R" else 0 if view.direct else CELLS if kind == "S" else len(view.steps)

    def select(self, unit: Unit | None) -> None:
        self.selected, self.tool = unit if unit and unit.number < self.count(unit.kind) else None, None
        if self.selected and self.selected.kind != "S":
            kind, number = self.selected
            self._first_rack = (number if kind == "R" else int(self.view.sets.r_unit[number])) // RACKS * RACKS

    def select_next(self, by: int) -> None:
        if self.selected:
            self.select(Unit(self.selected.kind, (self.selected.number + by) % self.count(self.selected.kind)))

    def pick(self, unit: Unit) -> None:
        """A touch on a unit: it is selected or let go, or takes the wire in hand."""
        if self.tool is not None and self.selected and unit.kind == "S":
            self.socket = unit.number
            self.do(partial(handwork.patch, s_unit=unit.number, a_unit=self.selected.number, sign=self.tool))
            self.tool = None
        else:
            self.select(None if unit == self.selected else unit)

    def take_tool(self, sign: int) -> None:
        self.tool = None if self.tool == sign else sign

    def racks(self) -> range:
        """The R-units on show."""
        count = len(self.view.r_units)
        first = self._first_rack if self._first_rack < count else 0
        return range(first, min(first + RACKS, count))

    def next_racks(self) -> None:
        self._first_rack = self.racks().stop % len(self.view.r_units)

    def _advance(self, count: int, hurried: bool) -> None:
        self._ask(partial(Attendant.advance, count=count, past_end=self._past_end, hurried=hurried), presents=True)

    def _ask(self, job: Callable[[Attendant], str | None], presents: bool = False) -> None:
        self._show_hand()
        self._worker.add(partial(self._serve, job, presents))

    def _serve(self, job: Callable[[Attendant], str | None], presents: bool) -> tuple[View, bool]:
        if self._attendant is None:  # the first machine was refused
            return self.view, False
        return self._attendant.view(job(self._attendant) or ""), presents

    def _hand_moved(self) -> None:
        self.pause()
        self._unseen = True

    def _show_hand(self) -> None:
        """Strokes come faster than frames, so only the latest state of a drawing is shown to the machine."""
        if self._unseen:
            self._unseen = False
            if self.hand.source != "deck":
                self._ask(partial(Attendant.hold, held=self.hand.held()))

    def _take(self, view: View, presented: bool) -> bool:
        before, self.view = self.view, view
        if (before.classes, before.features) != (view.classes, view.features):
            self.named = 0
            self.hand.put_down()
        if self.selected and self.selected.number >= self.count(self.selected.kind):
            self.select(None)
        if view.shown.wanted is not None and not self.blurred and (presented or view.task is not before.task):
            self.named = view.shown.wanted
        # A step taken before the last has been seen through is shown at once, so that the lamps do not flash.
        staged = presented and not self.blurred and self._progress == 1 and view.shown.origin != "hand"
        self._progress = 0 if staged and self.pace.crossing else 1
        if presented and self.running and view.stopped and not self._past_end:
            self.running = self.rushing = False
        return presented
