"""The likely ways to call each function and method of a file, from its names and its data."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, product
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from .call import Call
from .memory import State, is_proxy
from .notation import NAMES, Notation
from .program import Program
from .roles import (
    MARKS,
    WINDOW,
    as_flag,
    at_its_turn,
    board_in,
    hardest,
    is_score,
    is_unset,
    role,
    says,
)

FORMS = ("board", "rows", "board10", "numbered")
MAX_CALLS = 48
NAME = r"(?!True$|False$|None$)[^\W\d]\w*"


class Guess(NamedTuple):
    call: str
    setup: str | None
    # The parameters whose values are a matter of luck, and the names that the call sets.
    unsure: tuple[str, ...]
    sets: frozenset[str]


class Target(NamedTuple):
    """A function, or a method with the class or the object that has it."""

    name: str
    function: FunctionType
    owner: str = ""


class Instance(NamedTuple):
    """A statement that makes an object, its name after that, and a sample of it."""

    making: str = ""
    name: str = ""
    sample: object = None


class Variable(NamedTuple):
    path: str
    name: str
    value: object


class Guesser:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.loader = program.loader
        self.outline = program.loader.outline
        self.world = program.worlds[0]
        self.refresh()
        self.scope = {name: it for name, it in self.world.scope.items() if not is_proxy(it)}
        self.samples: dict[str, object] = {}
        self.changed = self.outline.changed_in_play(self.outline.functions)

    def refresh(self) -> None:
        self.loader.enter(self.world.modules)
        self.world.memory.restore(State())

    def literals(self) -> list[str]:
        found = [flag for flag in map(as_flag, self.outline.literals) if flag is not None]
        return [*found, "-1"] if "1" in found else found

    def named_marks(self) -> dict[str, str]:
        """Such as `COMPUTER = 1`, or the blanks of a board."""
        found: dict[str, str] = {}
        owners = [it for it in self.world.memory.known.values() if self.is_owner(it)]
        for name, value in (pair for owner in owners for pair in list(vars(owner).items())):
            board, flag = (None, None) if is_proxy(value) else (board_in(value), as_flag(value))
            if board and board[1] is not None:
                found.setdefault("blank", board[1])
            elif flag is not None and value is not None and not is_score(name):
                found.setdefault(role(name) or "", flag)
        return {"other": found["side"], **found} if "side" in found else found

    def is_owner(self, item: object) -> bool:
        is_object = self.loader.is_theirs(type(item)) and hasattr(item, "__dict__")
        is_space = issubclass(type(item), (type, ModuleType))
        return is_object or (is_space and self.loader.is_theirs(item))

    def targets(self, is_imported: bool) -> Iterator[Target]:
        """Those that the file defines, or those that it takes from its neighbours."""
        for name, value in self.scope.items():
            inner = inspect.unwrap(value) if callable(value) else value
            if (getattr(inner, "__module__", None) != "__main__") != is_imported:
                continue
            if isinstance(inner, FunctionType) and self.loader.is_theirs(inner):
                yield Target(name, inner)
            elif isinstance(inner, (type, ModuleType)) and self.loader.is_theirs(inner):
                for method, member in self.attributes(inner).items():
                    function = inspect.unwrap(getattr(member, "__func__", member))
                    is_function = isinstance(function, FunctionType)
                    if is_function and self.loader.is_theirs(function) and method[:2] != "__":
                        yield Target(method, function, name)

    def guesses(self, target: Target) -> list[Guess]:
        """The likeliest first."""
        self.refresh()
        owner = self.scope.get(target.owner)
        member = inspect.getattr_static(owner, target.name, None)
        is_method = isinstance(owner, type) and not isinstance(member, (staticmethod, classmethod))
        parameters = required(target.function)[is_method or isinstance(member, classmethod) :]
        if len(parameters) > 6 or ("cell" in map(role, parameters) and len(parameters) > 1):
            return []
        bots = self.instances(target.owner, "bot") if is_method else [Instance(name=target.owner)]
        found = [
            guess
            for bot in bots
            for game in [*self.games(target, parameters), Instance()]
            for guess in self.calls(target, parameters, bot, game)
        ]
        return list(dict.fromkeys(found))[: MAX_CALLS * len(FORMS)]

    def attributes(self, item: object) -> dict[str, Any]:
        """With None for those that one of its methods would set."""
        kinds = [] if isinstance(item, (type, ModuleType)) else type(item).__mro__[-2::-1]
        found = {name: None for it in kinds for name in self.outline.fields.get(it.__name__, ())}
        for space in (*kinds, item):
            found.update(getattr(space, "__dict__", {}))
        return {name: value for name, value in found.items() if not is_proxy(value)}

    def variables(
        self, prefix: str, space: dict[str, Any], reach: set[str], depth: int = 2
    ) -> Iterator[Variable]:
        """What the code reads from `space`, and from the author's objects in it."""
        for name, value in space.items():
            if name in reach and not callable(value):
                yield Variable(prefix + name, name, value)
                if depth and self.is_owner(value):
                    inner = self.attributes(value)
                    yield from self.variables(f"{prefix}{name}.", inner, reach, depth - 1)

    def fields(self, instance: Instance, reach: set[str]) -> list[Variable]:
        return list(self.variables(f"{instance.name}.", self.attributes(instance.sample), reach))

    def is_board(self, variable: Variable) -> bool:
        board, is_named = board_in(variable.value), role(variable.name) == "board"
        if not board:
            return is_named and is_unset(variable.value)
        # Numbered blanks look like a list of the cells, but that would never change.
        is_numbered = board[1] in ("index", "number")
        is_empty = board[1] is not None and (variable.name in self.changed or not is_numbered)
        return is_named or is_empty

    def forms(self, boards: list[Variable]) -> list[str]:
        numpy = next((name for name in ("np", "numpy") if name in self.scope), None)
        arrays = [f"{numpy}.array({form})" for form in ("rows", "board") if numpy]
        own = [board[0] for it in boards if (board := board_in(it.value))]
        own = [form.replace("__import__('numpy')", numpy) if numpy else form for form in own]
        known = [board[0] for board in map(board_in, self.scope.values()) if board and board[1]]
        return list(dict.fromkeys(own or [*known, *arrays, *FORMS, "''.join(board)"]))

    def settings(self, variables: list[Variable]) -> list[tuple[str, ...]]:
        """Ways to set whose turn it is and the like, if they vary. The last sets nothing."""
        literals, options = list(self.outline.literals), []
        for path, name, value in variables:
            varies = name in self.changed or is_unset(value) or len(self.program.worlds) > 1
            if varies and path not in NAMES:
                options.append([f"{path} = {it}" for it in at_its_turn(name, value, literals)])
        ways = [tuple(option[at] for option in options if option) for at in (0, -1)]
        return list(dict.fromkeys([*ways, ()]))

    def starts(self, variables: list[Variable], bot: Instance) -> list[str]:
        """Calls that begin a game, and so set what is unset."""
        unset = {it.name for it in variables if is_unset(it.value) and not self.is_board(it)}
        spaces = [("", self.scope, 0), (f"{bot.name}.", self.attributes(bot.sample), 1)]
        return [
            f"{prefix}{name}()"
            for prefix, space, count in spaces
            for name, value in space.items()
            if isinstance(value, FunctionType) and len(required(value)) == count
            if name[:2] != "__" and says(name, "start new init initialize reset setup")
            if unset & self.outline.changed_by([name])
        ]

    def instances(self, kind: str, name: str) -> list[Instance]:
        """Ways to come by an object of a class."""
        made, found = self.scope[kind], []
        while name in self.scope:
            name += "_"
        parameters = required(made.__init__)[1:] if self.loader.is_theirs(made.__init__) else []
        options = [self.values(parameter, "{form}", is_new=True) for parameter in parameters]
        for arguments in islice(product(*options), 4):
            source = f"{kind}({', '.join(arguments)})"
            samples = (self.sample(source.replace("{form}", form)) for form in FORMS)
            sample = next((it for it in samples if it is not None), None)
            found += [] if sample is None else [Instance(f"{name} = {source}", name, sample)]
        own = [Instance("", key, value) for key, value in self.scope.items() if type(value) is made]
        return [*found, *own[:1]]

    def games(self, target: Target, parameters: list[str]) -> Iterator[Instance]:
        """Objects that hold a board, to be passed for one."""
        reach = self.outline.reach(target.name)
        for kind, value in self.scope.items() if {"board", None} & {*map(role, parameters)} else ():
            if isinstance(value, type) and self.loader.is_theirs(value) and kind != target.owner:
                games = self.instances(kind, "game")[:1]
                yield from (it for it in games if any(map(self.is_board, self.fields(it, reach))))

    def sample(self, source: str) -> object:
        label = f"trying {source}"
        if source not in self.samples and label not in self.program.watch.overrun:
            self.samples[source] = None
            self.program.watch.begin(label)
            self.loader.results.start(lambda: self.world.memory)
            with self.program.watch.trial(), self.program.chance.aside(), suppress(BaseException):
                names = Notation().names("_" * 9)
                made = Call(source, NAMES).evaluate(dict(self.scope), names)
                self.samples[source] = None if is_proxy(made) else made
        return self.samples.get(source)

    def values(self, parameter: str, form: str, is_new: bool = False) -> list[str]:
        """What to pass for it."""
        kind, own = role(parameter), self.scope.get(parameter)
        is_shared = isinstance(own, (list, dict, tuple, FunctionType)) and not board_in(own)
        if kind != "board" and is_shared and parameter not in NAMES:
            return [parameter]
        if is_new and parameter in ("master", "root", "parent", "window", "screen"):
            return [WINDOW]
        return {
            "board": [form],
            "me": ["me"],
            "other": ["other"],
            "side": ["me", "other", "True", "1"],
            "flag": ["True", "False"],
            "depth": ["0", f"9 - {MARKS}", "9"],
            "size": ["3"],
            "alpha": ["-float('inf')"],
            "beta": ["float('inf')"],
            "level": [*hardest(list(self.outline.literals)), "9", "3", "2", "1"],
        }.get(kind or "", ["me", "3", form] if is_new else [form, "me", "other", "0", "True"])

    def passed(self, name: str, index: int) -> list[str]:
        """The constants that the file itself passes, if it passes nothing else."""
        given = [it[index] for it in self.outline.calls.get(name, []) if index < len(it)]
        fixed = self.scope.keys() - self.changed - self.outline.bound - {*NAMES}
        is_constant = all(it and (it in fixed or not re.fullmatch(NAME, it)) for it in given)
        return list(dict.fromkeys(given)) if is_constant else []

    def arguments(self, target: Target, parameters: list[str], board: str) -> Iterator[list[str]]:
        options = []
        for index, parameter in enumerate(parameters):
            passed, guessed = self.passed(target.name, index), self.values(parameter, board)
            if role(parameter) in ("board", "me", "other", "side"):
                options.append(guessed[:1] + passed + guessed[1:])
            else:
                options.append(passed or guessed)
        for given in map(list, islice(product(*options), MAX_CALLS)):
            if all(given.count(it) < 2 for it in (board, "me", "other")):
                yield given

    def calls(
        self, target: Target, parameters: list[str], bot: Instance, game: Instance
    ) -> Iterator[Guess]:
        reach = self.outline.reach(target.name)
        missing = dict.fromkeys(
            sorted(self.outline.variables & (self.loader.lost | self.outline.globals))
        )
        variables = [*self.variables("", {**missing, **self.scope}, reach)]
        variables += [*self.fields(bot, reach), *self.fields(game, reach)]
        boards = list(filter(self.is_board, variables))
        paths = list(dict.fromkeys(it.path for it in boards))
        # An object that keeps count of something must last for the game.
        kept = self.outline.changed_by([target.name, *reach]) - {it.name for it in boards}
        keeps = "{form}" not in bot.making and bool(kept & self.attributes(bot.sample).keys())
        function = f"{bot.name}.{target.name}" if bot.name else target.name
        starts, settings = ["", *self.starts(variables, bot)], self.settings(variables)
        for start, form, setting in product(starts, self.forms(boards), settings):
            making = [it.making.replace("{form}", form) for it in (bot, game)]
            setup = joined(making.pop(0), start) if keeps or start else ""
            shown = " = ".join([*paths, form]) if paths and paths != [form] else ""
            for given in self.arguments(target, parameters, game.name or form):
                is_shown = paths or form in given or "{form}" in bot.making
                if is_shown and (game.name in given or not game.name):
                    call = joined(*making, shown, *setting, f"{function}({', '.join(given)})")
                    sure = [game.name, form, "me", "other"]
                    unsure = [
                        name
                        for index, (name, value) in enumerate(zip(parameters, given))
                        if value not in (*sure, name, *self.passed(target.name, index))
                        if role(name) not in ("alpha", "beta", "size")
                    ]
                    sets = frozenset(re.findall(r"(\w+) = ", call))
                    yield Guess(call, setup or None, tuple(unsure), sets)


def joined(*statements: str) -> str:
    return "; ".join(filter(None, statements))


def required(function: Callable[..., object]) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    plain_kinds = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    return [it.name for it in parameters if it.default is it.empty and it.kind in plain_kinds]
