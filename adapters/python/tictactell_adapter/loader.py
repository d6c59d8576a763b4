"""Runs a file one top-level statement at a time, so that its game loop stops nothing else."""

from __future__ import annotations
import __future__

import ast
import builtins
import importlib
import os
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import nullcontext
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from . import randomness, stubs, syntax
from .chance import Chance, Retry
from .memory import Memory
from .recursion import Results
from .watch import Abandon, Interrupt, Watch

MAX_NOTES = 20
# An abandoned statement that drew more random numbers than this was not just tossing for the start.
MAX_IDLE_DRAWS = 1000
CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
PYTHON_CELL_MAGICS = {"capture", "prun", "time", "timeit"}


class Loader:
    def __init__(self, file: str, parts: list[dict[str, str]], chance: Chance) -> None:
        self.file = file
        self.parts = {part["name"]: part["source"] for part in parts}
        self.chance = chance
        self.watch: Watch = chance.watch
        self.folder = os.getcwd() + os.sep
        self.outline = syntax.Outline()
        self.results = Results(chance)
        self.set_order: list[object] = []
        self.modules: dict[str, ModuleType] = {}
        self.trees: dict[tuple[str, str], ast.Module] = {}
        # A note on each game loop, and on each other statement that did not get to its end.
        self.abandoned: list[str] = []
        self.failed: list[str] = []
        # The names that the game loops would have set.
        self.lost: set[str] = set()
        # By `%%writefile`.
        self.written: dict[str, str] = {}
        self.created: set[Path] = set()
        self.is_loading = False
        ordered = randomness.ordered_set(chance, self.set_order)
        hooks = {
            "interrupt": Interrupt,
            "tick": self.watch.tick,
            "recursive": self.results.recursive,
            "set": lambda value: ordered(value) if type(value) is set else value,
        }
        vars(builtins).update({syntax.hook(name).id: value for name, value in hooks.items()})
        self.take_over_neighbours()

    def load(self) -> dict[str, ModuleType]:
        """Runs the file afresh as `python file` would, and gives it and its neighbours by name."""
        main = ModuleType("__main__")
        main.__file__ = self.folder + self.file
        self.enter({"__main__": main})
        sys.argv = [self.file]
        self.set_order.clear()
        self.written.clear()
        self.is_loading = True
        try:
            for name, source in self.parts.items():
                try:
                    self.run(self.cell(source), name, main)
                except (SyntaxError, OSError) as error:
                    if name == self.file:
                        raise
                    note(self.failed, self.describe(error, name))
        finally:
            self.is_loading = False
            stubs.activity.watch(None)
        return self.modules

    def memory(self) -> Memory:
        return Memory([*self.modules.values(), self.set_order], self.is_theirs)

    def enter(self, modules: dict[str, ModuleType]) -> None:
        """Makes one load of the file the one that `import` finds."""
        if modules is not self.modules:
            for name in self.modules:
                sys.modules.pop(name, None)
            sys.modules.update(modules)
            self.modules = modules

    def cell(self, source: str) -> str:
        """The Python in a notebook's cell, on the lines where it was."""
        magic = CELL_MAGIC.match(source)
        if not magic:
            return source
        body, words = source[magic.end() :], magic[2].split()
        if magic[1] in ("writefile", "file") and words:
            self.write(Path(self.folder, words[-1].strip("'\"")), body, "-a" in words)
        return "\n" * magic[0].count("\n") + body if magic[1] in PYTHON_CELL_MAGICS else ""

    def write(self, path: Path, text: str, is_appended: bool) -> None:
        """A file of the author's is never written over, but `import` gets the cell's text."""
        before = self.written.get(str(path), "") if is_appended else ""
        self.written[str(path)] = before + text.removesuffix("\n") + "\n"
        if path in self.created or not path.exists():
            self.created.add(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(self.written[str(path)], encoding="utf-8")
            importlib.invalidate_caches()

    def take_over_neighbours(self) -> None:
        """A file that is imported may have a game loop of its own."""
        loader = self

        class NeighbourLoader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                loader.modules[self.name] = module
                source = loader.written.get(self.path) or self.get_source(self.name) or ""
                loader.run(source, self.path, module)

        class NeighbourFinder(FileFinder):
            def find_spec(self, fullname: str, target: ModuleType | None = None) -> Any:
                spec = super().find_spec(fullname, target)
                if spec and spec.origin and spec.origin.endswith(".py"):
                    spec.loader = NeighbourLoader(fullname, spec.origin)
                return spec

        def finder(path: str) -> FileFinder:
            if not (os.path.isdir(path) and self.is_their_file(os.path.join(path, ""))):
                raise ImportError
            return NeighbourFinder(path, (SourceFileLoader, [".py"]))

        sys.path_hooks.insert(0, finder)
        sys.path.insert(0, os.getcwd())
        sys.path_importer_cache.pop(os.getcwd(), None)

    def run(self, source: str, name: str, module: ModuleType) -> None:
        if (name, source) not in self.trees:
            tree = syntax.parse(source, name)
            self.outline.add(tree)
            self.trees[name, source] = ast.fix_missing_locations(
                syntax.Hooks(self.outline).visit(tree)
            )
        scope, flags = vars(module), 0
        scope["__builtins__"] = builtins
        for statement in top_level(self.trees[name, source].body, scope):
            code = compile(ast.Module([statement], []), name, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            if self.is_loading:
                self.step(statement, code, scope, self.place(name, statement.lineno))
            else:
                exec(code, scope)

    def step(self, statement: ast.stmt, code: Any, scope: dict[str, Any], place: str) -> None:
        if place in self.watch.overrun:
            return note(self.failed, f"{place}: it ran for more than {self.watch.timeout:g} s")
        self.watch.begin(place)
        self.results.start(self.memory)
        stubs.activity.watch(self.watch.timeout)
        run, count = self.chance.run.copy(), self.chance.count
        counters = {name: scope.get(name) for name in self.outline.counters}
        try:
            with self.chance.aside() if self.imports_library(statement) else nullcontext():
                exec(code, scope)
        except Retry:
            raise
        except BaseException as error:
            uses = syntax.Uses(statement)
            is_loop = isinstance(error, (Abandon, SystemExit)) or stubs.activity.draws > 0
            if not (is_loop or self.needs_what_was_lost(error)):
                return note(self.failed, f"{place}: {cause(error)}")
            note(self.abandoned, f"{place}: {cause(error)}")
            self.lost |= uses.bound | self.outline.changed_by(uses.read)
            self.outline.loops.append(uses)
            # The game that it began is not one of ours.
            scope.update({name: old for name, old in counters.items() if type(old) is int})
            if self.chance.count - count <= MAX_IDLE_DRAWS:
                self.chance.run = run
        finally:
            randomness.take_over_numpy(self.chance)

    def imports_library(self, statement: ast.stmt) -> bool:
        if not isinstance(statement, (ast.Import, ast.ImportFrom)):
            return False
        source = getattr(statement, "module", None)
        names = [source] if source else [alias.name for alias in statement.names]
        tops = [self.folder + name.partition(".")[0] for name in names]
        is_near = any(os.path.exists(top + end) for top in tops for end in ("", ".py"))
        return not (is_near or getattr(statement, "level", False))

    def needs_what_was_lost(self, error: BaseException) -> bool:
        return isinstance(error, NameError) and bool(self.lost & set(str(error).split("'")))

    def describe(self, error: BaseException, otherwise: str = "the call") -> str:
        """The error, and the last of the author's lines that led to it."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [(frame.f_code.co_filename, line) for frame, line in frames]
        if isinstance(error, SyntaxError):
            lines.append((error.filename or "", error.lineno or 1))
        places = [self.place(name, line) for name, line in lines if self.is_their_file(name)]
        return f"{places[-1] if places else otherwise}: {cause(error)}"

    def is_theirs(self, item: object) -> bool:
        """Whether the author wrote this module, class or function."""
        if isinstance(item, ModuleType):
            return item.__name__ in self.modules
        if isinstance(item, FunctionType):
            return item.__globals__.get("__name__") in self.modules
        return isinstance(item, type) and item.__module__ in self.modules

    def is_their_file(self, name: str) -> bool:
        is_ours = name.startswith((os.path.dirname(os.__file__), os.path.dirname(__file__)))
        is_installed = is_ours or "-packages" in name
        return name in self.parts or (name.startswith(self.folder) and not is_installed)

    def place(self, name: str, line: int) -> str:
        return f"{name.removeprefix(self.folder)} line {line}"


def note(notes: list[str], text: str) -> None:
    if len(notes) < MAX_NOTES and text not in notes:
        notes.append(text)


def top_level(body: list[ast.stmt], scope: dict[str, Any]) -> Iterator[ast.stmt]:
    """The statements under a main guard stand or fall one by one, like the others."""
    for statement in body:
        if (
            isinstance(statement, ast.If)
            and scope.get("__name__") == "__main__"
            and ast.unparse(statement.test) == "__name__ == '__main__'"
        ):
            yield from statement.body
        else:
            yield statement


def cause(error: BaseException) -> str:
    if isinstance(error, Interrupt):
        return str(error)
    if isinstance(error, SystemExit):
        return "it exits (SystemExit)"
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    printable = text[:300].encode(errors="replace").decode()
    return f"{type(error).__name__}: {printable}".removesuffix(": ")
