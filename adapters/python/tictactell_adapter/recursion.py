"""Spares a search the positions that it has been through, which is most of a naive minimax's time.

A call is passed over only if one before it began with the same arguments and the same data in the
whole program, left all of that as it found it, and drew no random number.
"""

from __future__ import annotations

import pickle
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import wraps
from hashlib import blake2b
from inspect import unwrap
from types import CellType, FunctionType, ModuleType
from typing import Any

from .chance import Chance
from .memory import ATOMS, Memory, read

MAX_STATE_BYTES = 4000
MAX_RESULTS = 500_000
# How many calls in a row may prove useless before no more are tried.
PATIENCE = 500
CODE = (ModuleType, property, classmethod, staticmethod)


class Results:
    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.known: dict[tuple[object, bytes], object] = {}
        self.patience = 0
        self.memory: Memory | None = None
        self.find_memory: Callable[[], Memory] | None = None
        self.namespaces: list[Mapping[str, object]] = []
        self.cells: list[CellType] = []
        self.data: list[object] = []

    def start(self, find_memory: Callable[[], Memory]) -> None:
        """The memory is looked for only if something recurses."""
        self.patience, self.find_memory = PATIENCE, find_memory

    def survey(self) -> None:
        memory, self.find_memory = self.find_memory and self.find_memory(), None
        if memory and memory is not self.memory:
            self.memory = memory
            items = list(memory.known.values())
            owners = [it for it in items if isinstance(it, (type, ModuleType))]
            self.namespaces = [vars(it) for it in owners if memory.is_theirs(it)]
            self.cells = [it for it in items if isinstance(it, CellType)]
            # What no variable leads to but through a function.
            functions = [it for it in items if callable(it) and not isinstance(it, type)]
            self.data = [
                held
                for it in functions
                if memory.is_theirs(it) or memory.is_theirs(type(it))
                for name in ("__defaults__", "__kwdefaults__", "__dict__", "__self__")
                if (held := getattr(it, name, None)) is not None
            ]

    def state(self, function: Any, given: object) -> list[object]:
        self.survey()
        spaces = [*self.namespaces, *map(read, [*self.cells, *closure(function)])]
        variables = [
            (name, value)
            for space in spaces
            for name, value in space.items()
            if not (callable(value) or name[:2] == "__" or isinstance(value, CODE))
        ]
        return [given, variables, [it for it in self.data if it and not is_wrapping(it)]]

    def digest(self, function: Any, given: object) -> bytes | None:
        with suppress(Exception):
            pickled = pickle.dumps(self.state(function, given))
            if len(pickled) <= MAX_STATE_BYTES:
                return blake2b(pickled, digest_size=16).digest()
        self.patience = 0
        return None

    def is_its_own(self, result: object, state: list[object]) -> bool:
        """Whether a copy would do as well, because it shares nothing with the program's data."""
        with suppress(Exception):
            return pickle.dumps([state, result]) == pickle.dumps([state, deepcopy(result)])
        return False

    def recursive(self, function: Callable[..., object]) -> Callable[..., object]:
        @wraps(function)
        def spared(*arguments: object, **named: object) -> object:
            given = (arguments, named)
            before = self.digest(function, given) if self.patience > 0 else None
            if before is None:
                return function(*arguments, **named)
            key = (function.__code__, before)
            if key in self.known:
                self.patience = PATIENCE
                result = self.known[key]
                return result if type(result) in ATOMS else deepcopy(result)
            draws = self.chance.count
            result = function(*arguments, **named)
            if (
                draws == self.chance.count
                and not self.chance.has_drawn_unseen()
                and before == self.digest(function, given)
                and (type(result) in ATOMS or self.is_its_own(result, self.state(function, given)))
                and len(self.known) < MAX_RESULTS
            ):
                self.known[key] = deepcopy(result)
            self.patience -= 1
            return result

        return spared


def closure(function: Any) -> list[CellType]:
    """Its own cells, and those of the functions in them."""
    functions, cells = [function], []
    for outer in functions:
        for cell in outer.__closure__ or ():
            inner = unwrap(held) if callable(held := read(cell).get("cell_contents")) else None
            cells.append(cell)
            if isinstance(inner, FunctionType) and inner not in functions:
                functions.append(inner)
    return cells


def is_wrapping(held: object) -> bool:
    return isinstance(held, dict) and held.keys() == {"__wrapped__"}
