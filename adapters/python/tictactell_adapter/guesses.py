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
from .memory import State
from .notation import NAMES, Notation
from .program import Program
from .values import plain

# The first of these that has a word of a name says what the name is for.
ROLES = {
    "flag": "is maximizing maximising maximize maximise maximizer ismax max",
    "board": "board gameboard grid state cells squares field matrix table tablero b bo brd",
    "depth": "depth ply",
    "alpha": "alpha",
    "beta": "beta",
    "level": "level difficulty mode",
    "blank": "empty blank",
    "me": "computer comp ai bot cpu machine robot pc me my own",
    "other": "opponent opp other human hu enemy user them person",
    "cell": "move row col column index idx pos position square cell spot event x y i j",
    "side": "player mark marker letter symbol sign turn side piece token char color choice",
}
HARDEST = ("impossible", "unbeatable", "expert", "hard")
FORMS = ("board", "rows", "board10", "numbered")
MAX_CALLS = 48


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


def role(name: str) -> str | None:
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}
    return next((role for role, known in ROLES.items() if words & set(known.split())), None)


def as_flag(value: object) -> str | None:
    """None for what is no mark."""
    value = getattr(value, "value", value) if isinstance(value, (int, str)) else value
    is_mark = value is None or type(value) is int or (type(value) is str and len(value) < 12)
    return str(value) if is_mark else None


def board_in(value: object) -> tuple[str, str | None] | None:
    """The form and the blank of an empty board."""
    shape: Any = plain(value) if isinstance(value, (list, dict)) or hasattr(value, "shape") else 0
    if isinstance(value, dict) and list(value) == list(range(1, 10)):
        form, cells = "numbered", list(value.values())
    elif isinstance(value, dict) and len(value) == 9:
        form, cells = f"dict(zip({sorted(value, key=str)}, board))", list(value.values())
        if all(key in list("123456789") for key in value):
            form = "dict(zip('123456789', board))"
    elif isinstance(shape, list) and len(shape) in (9, 10):
        form, cells = "board" if len(shape) == 9 else "board10", shape[-9:]
    elif isinstance(shape, list) and [isinstance(it, list) and len(it) for it in shape] == [3] * 3:
        form, cells = "rows", [cell for row in shape for cell in row]
    else:
        return None
    if hasattr(value, "shape"):
        form = f"__import__('numpy').array({form})"
        cells = [int(cell) if isinstance(cell, float) else cell for cell in cells]
    counting = {"index": range(9), "number": range(1, 10), "digit": "123456789"}
    blank = next((name for name, them in counting.items() if cells == list(them)), None)
    if blank is None and all(cell == cells[0] for cell in cells):
        blank = as_flag(cells[0])
    return form, blank


class Guesser:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.loader = program.loader
        self.outline = program.loader.outline
        self.world = program.worlds[0]
        self.scope = self.world.scope
        self.refresh()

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
            board, flag = board_in(value), as_flag(value)
            if board and board[1] is not None:
                found.setdefault("blank", board[1])
            elif flag not in (None, "None") and not re.search("score|win", name.lower()):
                found.setdefault(role(name) or "", str(flag))
        return {"other": found["side"], **found} if "side" in found else found

    def is_owner(self, item: object) -> bool:
        is_object = self.loader.is_theirs(type(item)) and hasattr(item, "__dict__")
        return is_object or (isinstance(item, (type, ModuleType)) and self.loader.is_theirs(item))

    def targets(self, is_imported: bool) -> Iterator[Target]:
        """Those that the file defines, or those that it takes from its neighbours."""
        for name, value in list(self.scope.items()):
            inner = inspect.unwrap(value) if callable(value) else value
            if (getattr(inner, "__module__", None) != "__main__") != is_imported:
                continue
            if isinstance(inner, FunctionType) and self.loader.is_theirs(inner):
                yield Target(name, inner)
            elif isinstance(inner, (type, ModuleType)) and self.loader.is_theirs(inner):
                for method, member in vars(inner).items():
                    function = inspect.unwrap(getattr(member, "__func__", member))
                    if isinstance(function, FunctionType) and not method.startswith("__"):
                        yield Target(method, function, name)

    def guesses(self, target: Target) -> list[Guess]:
        """The likeliest first."""
        self.refresh()
        reach = self.outline.reach(target.name)
        owner = self.scope.get(target.owner)
        member = inspect.getattr_static(owner, target.name, None)
        is_method = isinstance(owner, type) and not isinstance(member, (staticmethod, classmethod))
        parameters = required(target.function)[is_method or isinstance(member, classmethod) :]
        if len(parameters) > 6 or ("cell" in map(role, parameters) and len(parameters) > 1):
            return []
        receivers = self.objects(target.owner, "bot") if is_method else [("", target.owner, None)]
        found = [
            guess
            for receiver in receivers
            for form in self.forms(reach, receiver[2])
            for guess in self.calls(target, parameters, receiver, form)
        ]
        return list(dict.fromkeys(found))[: MAX_CALLS * len(FORMS)]

    def forms(self, reach: set[str], receiver: object) -> list[str]:
        held = [*self.boards(self.scope, reach), *self.boards(attributes(receiver), reach)]
        numpy = next((name for name in ("np", "numpy") if name in self.scope), None)
        arrays = [f"{numpy}.array({form})" for form in ("rows", "board") if numpy]
        own = [form for _, form in held if form]
        own = [form.replace("__import__('numpy')", numpy) if numpy else form for form in own]
        return list(dict.fromkeys(own or [*arrays, *FORMS, "''.join(board)"]))

    def boards(
        self, space: dict[str, Any], reach: set[str], depth: int = 2
    ) -> Iterator[tuple[str, str | None]]:
        """The path to each board that the code reads from `space`, and its form if that shows."""
        for name, value in list(space.items()):
            board = board_in(value) if name in reach else None
            if board and (board[1] is not None or role(name) == "board"):
                if board[1] not in ("index", "number") or name in self.changing():
                    yield name, board[0]
            elif name in reach and role(name) == "board" and is_unset(value):
                yield name, None
            elif name in reach and depth and self.is_owner(value) and not isinstance(value, type):
                for path, form in self.boards(vars(value), reach, depth - 1):
                    yield f"{name}.{path}", form

    def changing(self) -> set[str]:
        """Which tells a board whose blanks are numbered from a list of the cells."""
        changed = self.outline.changed_by(self.outline.functions)
        return changed | {name for name in self.outline.names if role(name) == "board"}

    def objects(self, kind: str, name: str) -> list[tuple[str, str, object]]:
        """Ways to come by an object of a class: a statement, its name after that, and a sample."""
        made = self.scope[kind]
        while name in self.scope:
            name += "_"
        found: list[tuple[str, str, object]] = []
        parameters = required(made.__init__)[1:] if self.loader.is_theirs(made.__init__) else []
        options = [self.values(parameter, "{form}", is_new=True) for parameter in parameters]
        for arguments in islice(product(*options), 4):
            source = f"{kind}({', '.join(arguments)})"
            for form in FORMS if "{form}" in source else [""]:
                sample = self.sample(source.replace("{form}", form))
                if sample is not None:
                    found.append((f"{name} = {source}", name, sample))
                    break
        own = [("", key, value) for key, value in self.scope.items() if type(value) is made]
        return [*found, *own[:1]]

    def sample(self, source: str) -> object:
        label = f"trying {source}"
        if label in self.program.watch.overrun:
            return None
        self.program.watch.begin(label)
        with self.program.watch.trial(), self.program.chance.aside(), suppress(BaseException):
            return Call(source, NAMES).evaluate(dict(self.scope), Notation().names("_" * 9))
        return None

    def values(self, parameter: str, form: str, is_new: bool = False) -> list[str]:
        """What to pass for it."""
        kind, literals = role(parameter), self.outline.literals
        own = self.scope.get(parameter)
        if kind != "board" and isinstance(own, (list, dict, tuple)) and not board_in(own):
            return [parameter]
        if is_new and parameter in ("master", "root", "parent", "window", "screen"):
            return ["__import__('tkinter').Tk()"]
        blanks = "sum(cell not in (me, other) for cell in board)"
        hardest = [repr(it) for it in literals if isinstance(it, str) and it.lower() in HARDEST]
        return {
            "board": [form],
            "me": ["me"],
            "other": ["other"],
            "side": ["me", "other", "True", "1"],
            "flag": ["True", "False"],
            "depth": ["0", blanks, "9"],
            "alpha": ["-float('inf')"],
            "beta": ["float('inf')"],
            "level": [*hardest, "9", "3", "2", "1"],
        }.get(kind or "", ["me", "3", form] if is_new else [form, "me", "other", "0", "True"])

    def calls(
        self, target: Target, parameters: list[str], receiver: tuple[str, str, object], form: str
    ) -> Iterator[Guess]:
        making, owner, sample = receiver
        reach = self.outline.reach(target.name)
        held = [path for path, _ in self.boards(self.scope, reach)]
        held += [name for name in sorted(reach & self.missing()) if role(name) == "board"]
        held += [f"{owner}.{path}" for path, _ in self.boards(attributes(sample), reach)]
        marks = [
            f"{name} = {role(name)}"
            for name in sorted(reach)
            if role(name) in ("me", "other") and name not in NAMES
            if name in self.missing() or self.scope.get(name, 0) in (None, "")
        ]
        options = [[("", value) for value in self.values(it, form)] for it in parameters]
        for parameter, choices in zip(parameters, options):
            if role(parameter) in ("board", None):
                choices += self.games(target, reach, form)
        function = f"{owner}.{target.name}" if owner else target.name
        for chosen in islice(product(*options), MAX_CALLS):
            arguments = [value for _, value in chosen]
            games = [statements for statements, _ in chosen if statements]
            is_shown = held or games or form in arguments or "{form}" in making
            if not is_shown or any(arguments.count(it) > 1 for it in (form, "me", "other")):
                continue
            setting = [f"{' = '.join(held)} = {form}"] if held and held != [form] else []
            # An object that keeps count of something must last for the game.
            is_kept = "{form}" not in making and bool(
                self.outline.changed_by([target.name, *reach])
                & set(attributes(sample)) - {path.rpartition(".")[2] for path in held}
            )
            start = making.replace("{form}", form)
            statements = [*([] if is_kept else [start]), *games, *setting, *marks]
            last = f"{function}({', '.join(arguments)})"
            call = "; ".join(filter(None, [*statements, last]))
            unsure = [
                name
                for name, value in zip(parameters, arguments)
                if value not in (form, "me", "other", name) and not games
                if role(name) not in ("alpha", "beta")
            ]
            sets = frozenset(re.findall(r"(\w+) = ", call))
            yield Guess(call, start if is_kept and start else None, tuple(unsure), sets)

    def games(self, target: Target, reach: set[str], form: str) -> list[tuple[str, str]]:
        """Ways to pass an object that holds the board: the statements, and its name."""
        found = []
        for kind, value in list(self.scope.items()):
            if isinstance(value, type) and self.loader.is_theirs(value) and kind != target.owner:
                for making, name, sample in self.objects(kind, "game")[:1]:
                    for path, own in self.boards(attributes(sample), reach):
                        start = making.replace("{form}", own or form)
                        found.append((f"{start}; {name}.{path} = {own or form}".lstrip("; "), name))
        return found

    def missing(self) -> set[str]:
        """The globals that only a game would have set."""
        return (self.loader.lost | self.outline.globals) - self.scope.keys()


def required(function: Callable[..., object]) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    plain_kinds = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    return [it.name for it in parameters if it.default is it.empty and it.kind in plain_kinds]


def attributes(item: object) -> dict[str, Any]:
    shared = {
        name: value for kind in type(item).__mro__[-2::-1] for name, value in vars(kind).items()
    }
    return {**shared, **getattr(item, "__dict__", {})}


def is_unset(value: object) -> bool:
    return value is None or (isinstance(value, (list, dict)) and not value)
