"""The author's call: an expression, or statements that end in one."""

from __future__ import annotations

import ast
from collections.abc import Collection
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .syntax import name_of

NAME = "the call"


class Call:
    """It becomes a function's body, so that the names that it is given are its alone."""

    def __init__(self, text: str, names: Collection[str]) -> None:
        self.text = text
        body = ast.parse(text.strip(), NAME).body
        nodes = [node for statement in body for node in ast.walk(statement)]
        self.mentioned = set(map(name_of, nodes))
        self.names = [name for name in names if name in self.mentioned or name == "board"]
        targets = [to for it in body if isinstance(it, ast.Assign) for to in it.targets]
        self.targets = [compile(ast.unparse(target), NAME, "eval") for target in targets]
        if body and isinstance(body[-1], ast.Expr):
            body[-1] = ast.Return(body[-1].value)
        draft = function([], body)
        inner = [node.target for node in nodes if isinstance(node, ast.comprehension)]
        looped = {it.id for node in inner for it in ast.walk(node) if isinstance(it, ast.Name)}
        self.assigned = {*draft.co_varnames, *draft.co_cellvars} - looped
        self.parameters = [name for name in self.names if name not in self.assigned]
        shared = [ast.Global(sorted(self.assigned))] if self.assigned else []
        self.code = function(self.parameters, [*shared, *body])

    def evaluate(self, scope: dict[str, Any], given: dict[str, Any]) -> object:
        own = scope.get("board")
        is_code = isinstance(own, (FunctionType, type, ModuleType)) or hasattr(own, "__wrapped__")
        for name in self.names:
            if name in self.assigned or (name == "board" and not is_code):
                scope[name] = given[name]
        return FunctionType(self.code, scope)(*(given[name] for name in self.parameters))

    def held(self, scope: dict[str, Any]) -> list[object]:
        """What is now in `board` and in all that the call assigns to."""
        values = [scope.get("board")]
        for target in self.targets:
            with suppress(Exception):
                values.append(eval(target, scope))
        return values


def function(parameters: list[str], body: list[ast.stmt]) -> CodeType:
    tree: Any = ast.parse(f"def call({', '.join(parameters)}): pass")
    tree.body[0].body += body
    module = compile(ast.fix_missing_locations(tree), NAME, "exec", dont_inherit=True)
    return next(item for item in module.co_consts if isinstance(item, CodeType))
