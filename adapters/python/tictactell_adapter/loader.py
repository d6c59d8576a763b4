"""Runs a file one top-level statement at a time, so that its game loop stops nothing else."""

from __future__ import annotations
import __future__

import ast
import builtins
import os
import re
import signal
import sys
import traceback
from collections.abc import Iterator
from importlib.machinery import FileFinder, SourceFileLoader
from types import ModuleType
from typing import Any, NoReturn

from .randomness import Randomness

MAGIC = re.compile(r"\s*([%!?]|(\w+\s*=\s*[%!])|(pip|conda|cd|ls)\b|[\w.]+\?+\s*$)")
ABANDON_NAME = "__abandon__"
MAX_ABANDONED = 20
# Once a statement's time is up, it is interrupted this often until it gives way.
INSIST_SECONDS = 0.05


class Abandon(BaseException):
    """Leaves a statement that cannot finish. Its text says why."""


class Loader:
    def __init__(self, statement_seconds: float, randomness: Randomness) -> None:
        self.seconds = statement_seconds
        self.randomness = randomness
        self.folder = os.getcwd() + os.sep
        self.part_names: set[str] = set()
        self.abandoned: list[str] = []
        self.drew_random = False
        self.is_loading = False

    def load_main(self, file: str, parts: list[dict[str, str]]) -> dict[str, Any]:
        """Runs the parts as `python file` would, and gives its globals."""
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = self.folder + file
        sys.argv = [file]
        vars(builtins)[ABANDON_NAME] = Abandon
        self.take_over_neighbours()
        self.part_names = {part["name"] for part in parts}
        self.is_loading = True
        for part in parts:
            try:
                tree = parse(part["source"], part["name"])
            except SyntaxError as error:
                if len(parts) == 1:
                    raise
                self.abandon(self.describe(error))
            else:
                self.run(tree, part["name"], vars(module))
        self.is_loading = False
        return vars(module)

    def take_over_neighbours(self) -> None:
        """A file that is imported may have a game loop of its own."""
        loader = self

        class NeighbourLoader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                loader.run(
                    parse(self.get_source(self.name) or "", self.path), self.path, vars(module)
                )

        class NeighbourFinder(FileFinder):
            def find_spec(self, fullname: str, target: ModuleType | None = None) -> Any:
                spec = super().find_spec(fullname, target)
                if spec and spec.origin and spec.origin.endswith(".py"):
                    spec.loader = NeighbourLoader(fullname, spec.origin)
                return spec

        def finder(path: str) -> FileFinder:
            if not (os.path.isdir(path) and self.is_theirs(os.path.join(path, ""))):
                raise ImportError
            return NeighbourFinder(path, (SourceFileLoader, [".py"]))

        sys.path_hooks.insert(0, finder)
        sys.path_importer_cache.pop(os.getcwd(), None)

    def run(self, tree: ast.Module, name: str, scope: dict[str, Any]) -> None:
        flags = 0
        for statement in top_level(LetAbandonThrough().visit(tree).body, scope):
            # A long import is waited for, and a neighbour's statements have their own limits.
            is_import = isinstance(statement, (ast.Import, ast.ImportFrom))
            self.randomness.was_drawn()
            try:
                code = compile(ast.Module([statement], []), name, "exec", flags, dont_inherit=True)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                self.limit_time(0 if is_import else self.seconds)
                try:
                    exec(code, scope)
                finally:
                    self.limit_time(0)
            except BaseException as error:
                self.abandon(f"{self.place(name, statement.lineno)}: {cause(error)}")
            else:
                self.drew_random |= self.randomness.was_drawn() and not is_import

    def limit_time(self, seconds: float) -> None:
        def interrupt(*_: object) -> NoReturn:
            raise Abandon(f"it ran for more than {self.seconds:g} s")

        if self.is_loading:
            signal.signal(signal.SIGALRM, interrupt if seconds else signal.SIG_IGN)
            signal.setitimer(signal.ITIMER_REAL, seconds, INSIST_SECONDS)

    def abandon(self, note: str) -> None:
        if len(self.abandoned) < MAX_ABANDONED:
            self.abandoned.append(note)

    def describe(self, error: BaseException) -> str:
        """The error, and the last of the author's lines that led to it."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [(frame.f_code.co_filename, line) for frame, line in frames]
        if isinstance(error, SyntaxError):
            lines.append((error.filename or "", error.lineno or 1))
        places = [self.place(name, line) for name, line in lines if self.is_theirs(name)]
        return f"{places[-1] if places else 'the call'}: {cause(error)}"

    def is_theirs(self, name: str) -> bool:
        is_installed = "-packages" in name or name.startswith(os.path.dirname(os.__file__))
        is_neighbour = name.startswith(self.folder) and not name.startswith(
            os.path.dirname(__file__)
        )
        return name in self.part_names or (is_neighbour and not is_installed)

    def place(self, name: str, line: int) -> str:
        return f"{name.removeprefix(self.folder)} line {line}"


class LetAbandonThrough(ast.NodeTransformer):
    """Keeps a bare `except:` around `input()` from asking again for ever."""

    def visit_Try(self, node: ast.Try) -> ast.AST:
        self.generic_visit(node)
        if node.handlers:
            kind = ast.Name(ABANDON_NAME, ast.Load())
            handler = ast.copy_location(ast.ExceptHandler(kind, None, [ast.Raise()]), node)
            node.handlers.insert(0, ast.fix_missing_locations(handler))
        return node


def parse(source: str, name: str) -> ast.Module:
    """Passes over a notebook's magics, which are also left in files exported from one."""
    lines = source.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), name)
        except SyntaxError as error:
            index = (error.lineno or 0) - 1
            if not (0 <= index < len(lines) and MAGIC.match(lines[index])):
                raise
            line = lines[index]
            lines[index] = line[: len(line) - len(line.lstrip())] + "pass"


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
    if isinstance(error, Abandon):
        return str(error)
    if isinstance(error, SystemExit):
        return "it exits (SystemExit)"
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    printable = text[:300].encode(errors="replace").decode()
    return f"{type(error).__name__}: {printable}".removesuffix(": ")
