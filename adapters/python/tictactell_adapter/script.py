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
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from . import stubs, syntax
from .watch import Abandon, Interrupt, Watch

MAX_NOTES = 20
CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
PYTHON_CELL_MAGICS = {"capture", "prun", "time", "timeit"}


class Script:
    """The code is as its author wrote it, and as fast."""

    def __init__(self, file: str, parts: list[dict[str, str]], watch: Watch) -> None:
        self.file = file
        self.parts = {part["name"]: part["source"] for part in parts}
        self.watch = watch
        self.folder = os.getcwd() + os.sep
        self.modules: dict[str, ModuleType] = {}
        self.trees: dict[tuple[str, str], ast.Module] = {}
        # A note on each game loop, and on each other statement that did not get to its end.
        self.abandoned: list[str] = []
        self.failed: list[str] = []
        # By `%%writefile`.
        self.written: dict[str, str] = {}
        self.created: set[Path] = set()
        self.is_loading = False
        vars(builtins)[syntax.hook("interrupt").id] = Interrupt
        self.take_over_neighbours()

    def load(self) -> dict[str, ModuleType]:
        """Runs the file afresh as `python file` would, and gives it and its neighbours by name."""
        main = ModuleType("__main__")
        main.__file__ = self.folder + self.file
        self.enter({"__main__": main})
        sys.argv = [self.file]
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

    def prepare(self, tree: ast.Module) -> ast.Module:
        syntax.guard_handlers(tree)
        return tree

    def run(self, source: str, name: str, module: ModuleType) -> None:
        if (name, source) not in self.trees:
            self.trees[name, source] = self.prepare(syntax.parse(source, name))
        scope, flags = vars(module), 0
        scope["__builtins__"] = builtins
        for statement in top_level(self.trees[name, source].body, scope):
            code = compile(ast.Module([statement], []), name, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            if self.is_loading:
                self.step(statement, code, scope, self.place(name, statement.lineno))
            else:
                exec(code, scope)

    def step(self, statement: ast.stmt, code: CodeType, scope: dict[str, Any], place: str) -> None:
        if place in self.watch.overrun:
            return note(self.failed, f"{place}: it ran for more than {self.watch.timeout:g} s")
        self.watch.begin(place)
        stubs.activity.watch(self.watch.timeout)
        self.execute(statement, code, scope, place)

    def execute(
        self, statement: ast.stmt, code: CodeType, scope: dict[str, Any], place: str
    ) -> None:
        try:
            exec(code, scope)
        except BaseException as error:
            note(self.abandoned if is_game_loop(error) else self.failed, f"{place}: {cause(error)}")

    def describe(self, error: BaseException, otherwise: str = "the call") -> str:
        """The error, and the last of the author's lines that led to it."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [(frame.f_code.co_filename, line) for frame, line in frames]
        if isinstance(error, SyntaxError):
            lines.append((error.filename or "", error.lineno or 1))
        places = [self.place(name, line) for name, line in lines if self.is_their_file(name)]
        return f"{places[-1] if places else otherwise}: {cause(error)}"

    def is_their_file(self, name: str) -> bool:
        is_ours = name.startswith((os.path.dirname(os.__file__), os.path.dirname(__file__)))
        is_installed = is_ours or "-packages" in name
        return name in self.parts or (name.startswith(self.folder) and not is_installed)

    def place(self, name: str, line: int) -> str:
        return f"{name.removeprefix(self.folder)} line {line}"


def is_game_loop(error: BaseException) -> bool:
    """Whether the top-level statement that ended so was one."""
    return isinstance(error, (Abandon, SystemExit)) or stubs.activity.draws > 0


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
