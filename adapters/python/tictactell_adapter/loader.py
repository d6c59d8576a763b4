"""Loads a file for a proof, with the hooks by which its chance and its memory are followed."""

from __future__ import annotations

import ast
import builtins
import os
from contextlib import nullcontext
from types import CodeType, FunctionType, ModuleType
from typing import Any

from . import randomness, syntax
from .chance import Chance, Retry
from .memory import Memory
from .recursion import Results
from .script import Script, cause, is_game_loop, note

# An abandoned statement that drew more random numbers than this was not just tossing for the start.
MAX_IDLE_DRAWS = 1000


class Loader(Script):
    def __init__(self, file: str, parts: list[dict[str, str]], chance: Chance) -> None:
        super().__init__(file, parts, chance.watch)
        self.chance = chance
        self.outline = syntax.Outline()
        self.results = Results(chance)
        self.set_order: list[object] = []
        # The names that the game loops would have set.
        self.lost: set[str] = set()
        ordered = randomness.ordered_set(chance, self.set_order)
        hooks = {
            "tick": self.watch.tick,
            "recursive": self.results.recursive,
            "set": lambda value: ordered(value) if type(value) is set else value,
        }
        vars(builtins).update({syntax.hook(name).id: value for name, value in hooks.items()})

    def load(self) -> dict[str, ModuleType]:
        self.set_order.clear()
        return super().load()

    def memory(self) -> Memory:
        return Memory([*self.modules.values(), self.set_order], self.is_theirs)

    def prepare(self, tree: ast.Module) -> ast.Module:
        self.outline.add(tree)
        syntax.Hooks(self.outline).visit(super().prepare(tree))
        return ast.fix_missing_locations(tree)

    def execute(
        self, statement: ast.stmt, code: CodeType, scope: dict[str, Any], place: str
    ) -> None:
        self.results.start(self.memory)
        run, count = self.chance.run.copy(), self.chance.count
        counters = {name: scope.get(name) for name in self.outline.counters}
        try:
            with self.chance.aside() if self.imports_library(statement) else nullcontext():
                exec(code, scope)
        except Retry:
            raise
        except BaseException as error:
            uses = syntax.Uses(statement)
            if not (is_game_loop(error) or self.needs_what_was_lost(error)):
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

    def is_theirs(self, item: object) -> bool:
        """Whether the author wrote this module, class or function."""
        if isinstance(item, ModuleType):
            return item.__name__ in self.modules
        if isinstance(item, FunctionType):
            return item.__globals__.get("__name__") in self.modules
        return isinstance(item, type) and item.__module__ in self.modules
