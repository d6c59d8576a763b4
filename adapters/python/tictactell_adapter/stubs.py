"""Stands in for the person at the keyboard, the clock and the screen."""

from __future__ import annotations

import builtins
import getpass
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from .watch import Abandon, Announce

SCREEN_PACKAGES = [
    "IPython",
    "customtkinter",
    "ipywidgets",
    "matplotlib",
    "playsound",
    "pygame",
    "tkinter",
    "turtle",
    "winsound",
]
# No statement that ends by itself draws or sleeps this often.
MAX_ROUNDS = 100_000
WAITS_FOR_A_PERSON = {
    "event.get",
    "event.poll",
    "event.wait",
    "turtle.numinput",
    "turtle.textinput",
}
# What `from tkinter import *` gives to the usual game.
STAR_NAMES = (
    "Tk Toplevel Frame Button Label Canvas Entry Menu Radiobutton PhotoImage StringVar IntVar "
    "BooleanVar NORMAL DISABLED ACTIVE LEFT RIGHT TOP BOTTOM BOTH CENTER END ALL N S E W NSEW"
)


class Activity:
    """What the top-level statement that is running has done to the screen and the clock."""

    def __init__(self) -> None:
        self.watch(None)
        self.has_moved: Callable[[], bool] = bool
        # What a sleep does. It takes its time only where time counts.
        self.wait: Callable[[float], object] = bool

    def watch(self, seconds: float | None) -> None:
        """`seconds` is the time that it has, or None if no statement is running."""
        self.seconds = seconds
        self.draws = self.sleeps = 0
        self.slept = 0.0

    def draw(self) -> None:
        self.draws += 1
        if self.seconds and self.draws > MAX_ROUNDS:
            raise Abandon("it draws")

    def sleep(self, seconds: float) -> None:
        self.wait(seconds)
        self.sleeps += 1
        self.slept += seconds
        is_long = self.seconds and self.sleeps > 2 and self.slept > self.seconds
        if is_long or (self.seconds and self.sleeps > MAX_ROUNDS):
            raise Abandon("it sleeps in a loop")


activity = Activity()


def ask(*_: object, **__: object) -> NoReturn:
    raise Abandon("it asks for input")


class NoKeyboard(io.StringIO):
    read = readline = readlines = __next__ = ask


class Inert:
    """Any part of a window: it takes every call and does nothing."""

    _path = ""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        activity.draw()
        return inert(f"{self._path.rpartition('.')[2]}.{name}")

    def __call__(self, *_: object, **__: object) -> Inert:
        activity.draw()
        if self._path.startswith("messagebox.") and activity.has_moved():
            raise Announce
        return ask() if self._path in WAITS_FOR_A_PERSON else Inert()

    def __getitem__(self, _: object) -> Inert:
        return Inert()

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __getitem__
    __floordiv__ = __truediv__ = __getitem__

    def __setitem__(self, *_: object) -> None:
        pass

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __mro_entries__(self, _: object) -> tuple[type]:
        return (Inert,)


def inert(path: str) -> Inert:
    part = Inert()
    part._path = path
    return part


class ScreenImporter:
    """Imports the packages that would open a window, installed or not, as inert ones."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        loader: Any = self
        is_screen = name.partition(".")[0] in SCREEN_PACKAGES
        return ModuleSpec(name, loader, is_package=True) if is_screen else None

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        stars = STAR_NAMES.split() if module.__name__ == "tkinter" else []
        vars(module).update(__getattr__=inert(module.__name__).__getattr__, __all__=stars)


def install() -> None:
    sys.stdin = NoKeyboard()
    vars(builtins).update(
        input=ask, exit=sys.exit, quit=sys.exit, display=Inert(), get_ipython=Inert()
    )
    vars(getpass)["getpass"] = ask
    vars(time)["sleep"] = activity.sleep
    system = os.system
    vars(os)["system"] = lambda command: 0 if command in ("clear", "cls") else system(command)
    sys.meta_path.insert(0, ScreenImporter())
