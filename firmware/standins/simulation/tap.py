"""Importing this joins the host to whatever display and inputs a program gives to `App`."""

from framebuf import RGB565, FrameBuffer
from machine import Pin

from nanodoku.app import App
from nanodoku.app.inputs import Source
from nanodoku.app.inputs.keyboard import Keyboard
from nanodoku.app.inputs.touch import Touch

from . import host
from .glass import UNLIT, Glass, light

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_real_start = App.__init__


def _start(app: App, display: "Any", *inputs: "Any", **options: "Any") -> None:
    if not host.has_display:  # A driver's stand-in sends its own pictures.
        _watch(app, display)
    if options.get("backlight"):
        options["backlight"] = _and_then(options["backlight"], lambda on: light(on or UNLIT))
    are_ours = all(isinstance(source, Source) for source in inputs)
    if are_ours:  # Or else the program reads pins by itself, and they keep their order.
        host.remove_buttons()
    for source in inputs:
        if isinstance(source, Source):
            _wire(source)
    host.has_app = host.is_polled = True
    _real_start(app, display, *(inputs + (_Computer(inputs, are_ours),)), **options)
    # The app reads its keyboard in the midst of a driver's calls, and would take the host's answer.
    during = app.screen.during
    app.screen.during = lambda call: host.undisturbed(during, call)


App.__init__ = _start  # type: ignore[method-assign, assignment]


class _Computer(Source):
    """The computer's keyboard and mouse, for a gadget that lacks them. No help or prompt has it."""

    def __init__(self, inputs: "tuple[Any, ...]", are_ours: bool) -> None:
        self._sources: list[Source] = [] if host.has_touch else [Touch(host.touched)]
        if are_ours and not any(isinstance(source, Keyboard) for source in inputs):
            self._sources.append(Keyboard())

    def read(self, now: int) -> "Any":
        host.read()
        for source in self._sources:
            if key := source.read(now):
                return key
        return None

    def name(self, key: str) -> str:
        return ""


def _and_then(first: "Callable[..., object]", then: "Callable[..., object]") -> "Any":
    return lambda *arguments: (first(*arguments), then(*arguments))


def _watch(app: "Any", display: "Any") -> None:
    glass = Glass(display.width, display.height)
    if not isinstance(display, FrameBuffer):
        display.send = _and_then(display.send, glass.paint)
        return

    def show() -> None:
        glass.show_parts(_rows(display), "16 bits", app.screen.colours.palette())

    display.show = _and_then(display.show, show)  # type: ignore[attr-defined]


def _rows(display: "Any") -> "Iterator[bytearray]":
    """The values of a framebuf's pixels, whatever its format, at two bytes each."""
    values = bytearray(2 * display.width)
    row = FrameBuffer(values, display.width, 1, RGB565)
    for y in range(display.height):
        row.blit(display, 0, -y)
        yield values


def _wire(source: "Any") -> None:
    for button in getattr(source, "buttons", ()):
        _wire_button(button, button.label)
    if hasattr(source, "switch"):
        _wire_button(source.switch, "push")
        _wire_knob(source)
    if isinstance(source, Touch) and not host.has_touch:
        host.add_touch()
        source.panel = host.touched


def _wire_button(button: "Any", label: str) -> None:
    if not isinstance(button.pin, Pin):  # In a matrix, say, or behind another chip
        button.pin = object.__new__(Pin)
    if not button.pin.pull:  # It has a resistor of its own.
        button.pin.at_rest = 1 - button.pressed
    host.add_button(button.key, label, button.pin.push)


def _wire_knob(encoder: "Any") -> None:
    def turn(clicks: int) -> None:
        encoder.turned += clicks * encoder.steps

    host.add_button("left", "turn", lambda is_down: turn(-int(is_down)))
    host.add_button("right", "turn", lambda is_down: turn(int(is_down)))
