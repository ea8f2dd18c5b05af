"""The fourth bay: each R-unit's meter, lamps and forcing switch; the answer they spell; and the teacher's keys."""

from functools import partial

from pygame import FRect

from mark1.machine.response import FREE, UNDECIDED
from mark1.panel import widgets
from mark1.panel.bays.bay import Bay, signed
from mark1.panel.canvas import Canvas, Control
from mark1.panel.console import RACKS, Console
from mark1.panel.layout import centred, columns, fitted, inset, rows, tiles
from mark1.panel.theme import mix
from mark1.panel.view import Unit

THROWS = {FREE: 0, 1: 1, 0: -1}
ROOMY = 34  # the least height of a row with a needle meter


def draw_answer(canvas: Canvas, rect: FRect, console: Console) -> None:
    """The decoded class, large. At speed no single answer can be read, so it gives the share that is right."""
    if not canvas.place("r_units.answer", rect):
        return
    view, shown, theme = console.view, console.view.shown, canvas.theme
    heading, middle, foot = rows(inset(widgets.window(canvas, rect), 4, 2), 14, -1, 16)
    title, word, verdict, colour = canvas.say("Answer"), "", "", theme.bright
    if console.blurred:
        title, word = canvas.say("Learning"), f"{console.glow.accuracy[0]:.0%}"
        verdict = canvas.say("right, lately")
    elif shown.origin != "none" and console.glow.reached("response"):
        word = "?" if shown.answer == UNDECIDED else view.classes[shown.answer]
        verdict = canvas.say("undecided") if shown.answer == UNDECIDED else ""
        if shown.wanted is not None:
            wrong = canvas.say("should be {wanted}", wanted=view.classes[shown.wanted])
            verdict = canvas.say("right") if shown.answer == shown.wanted else wrong
            colour = theme.right if shown.answer == shown.wanted else theme.wrong
    canvas.text(title.upper(), heading, 10, theme.faint)
    canvas.text(word, middle, middle.h * (0.62 if console.blurred else 0.85), theme.bright, "heavy")
    canvas.text(verdict, foot, 13, colour, "bold")


def draw_r_unit(canvas: Canvas, rect: FRect, console: Console, unit: int) -> None:
    """One row: name, meter, the 0 and 1 lamps, and the switch."""
    view, glow, name = console.view, console.glow, f"r_units.unit.{unit}"
    if not canvas.add(Control(name, rect, lambda _: console.pick(Unit("R", unit)))):
        return
    if console.selected == Unit("R", unit):
        canvas.fill(inset(rect, -3, 0), mix(canvas.theme.enamel, canvas.theme.plus, 0.4), 4)
    tall, lever = rect.h > 100, 22 * canvas.shows(f"r_units.force.{unit}")
    if tall:
        meter, rect = rows(centred(rect, rect.w, min(rect.h, rect.w / 1.875 + 50)), -1, 44, gap=2)
        label, zero, one, switch = columns(rect, -1, 34, 34, lever * 1.4, gap=3)
    else:
        lamp = min(24, rect.h)
        label, meter, zero, one, switch = columns(inset(rect, 0, 1), -1, -2.3, lamp, lamp, lever, gap=2)
    lines = [f"R{unit + 1}"]
    if view.r_units.code == "highest" and (tall or len(view.classes[unit]) <= 3):
        lines = [view.classes[unit] if rect.h < ROOMY else f"R{unit + 1} {view.classes[unit]}"]
    if rect.h >= ROOMY:
        lines.append(signed(view.shown.sums[unit]) if glow.reached("response") and not console.blurred else "")
    for line, box, face in zip(
        lines, rows(centred(label, label.w, 15 * len(lines)), *[-1] * len(lines)), ("heavy", "plain"), strict=False
    ):
        canvas.text(line, box, 13 if tall else 11, face=face)

    canvas.place(f"r_units.meter.{unit}", meter)
    gauge = widgets.meter if rect.h >= ROOMY else widgets.edgewise_meter
    gauge(canvas, meter, glow.needles[unit], view.shown.band / view.marks.meter_range)
    for box, digit, level, jewel in ((zero, "0", glow.zeros[unit], "blue"), (one, "1", glow.ones[unit], "amber")):
        if rect.h >= ROOMY:
            legend, box = rows(centred(box, box.w, min(box.h, box.w + 12)), 12, -1)
            canvas.text(digit, legend, 10, face="heavy")
        widgets.lamp(canvas, box, level, jewel)

    forced = int(view.r_units.forced[unit])

    def throw(to: int) -> None:
        console.force(unit, to if forced == FREE else FREE)

    if canvas.add(Control(f"r_units.force.{unit}", switch, lambda at: throw(int(at[1] < switch.centery)))):
        widgets.toggle(canvas, fitted(switch, 2 / 3), THROWS[forced])


class ResponseBay(Bay):
    name, title, stage = "r_units", "R-units", "response"

    def fill(self, canvas: Canvas, room: FRect, console: Console) -> None:
        count, showing = len(console.view.r_units), console.racks()
        heights = (128 * canvas.shows("r_units.answer"), 104 * canvas.shows("r_units.teach"))
        units, pager, answer, teach = rows(room, -1, 22 * (count > RACKS), *heights, gap=4)
        for unit, rect in zip(showing, rows(units, *[-1] * len(showing)), strict=True):
            draw_r_unit(canvas, rect, console, unit)
        if count > RACKS:
            label = canvas.say(
                "R{first} to R{last} of {count} →", first=showing[0] + 1, last=showing[-1] + 1, count=count
            )
            widgets.button(canvas, "r_units.more", pager, label, console.next_racks, "pagedown")
        draw_answer(canvas, answer, console)
        self.draw_teaching(canvas, teach, console)

    def draw_teaching(self, canvas: Canvas, rect: FRect, console: Console) -> None:
        """Name the class of what the camera sees, then reinforce."""
        if not canvas.place("r_units.teach", rect):
            return
        classes, named = console.view.classes, console.named
        heading, choices, key = rows(rect, 13, -1, 28, gap=3)
        canvas.text(canvas.say("Teach it: this is…").upper(), heading, 10)
        longest = max(map(len, classes))
        cells = tiles(choices, min(len(classes), 16), max(1.4, longest * 0.45), gap=2)
        turn = lambda by: console.name_class((named + by) % len(classes))  # noqa: E731
        if len(classes) <= 16 and cells[0].h >= 18 and cells[0].w >= 8 * longest + 8:
            canvas.add(Control("r_units.class", choices, keys={"n": partial(turn, 1), "shift+n": partial(turn, -1)}))
            for index, cell in enumerate(cells):
                choose = partial(console.name_class, index)
                widgets.button(
                    canvas,
                    f"r_units.class.{index}",
                    cell,
                    classes[index],
                    choose,
                    lit=index == named,
                    size=13,
                    capitals=False,
                )
        else:
            widgets.stepper(
                canvas, "r_units.class", centred(choices, choices.w, 32), classes[named], turn, ("shift+n", "n")
            )
        widgets.button(canvas, "r_units.reinforce", key, canvas.say("Reinforce"), console.reinforce, "return", size=13)
