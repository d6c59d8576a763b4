"""Parses a file or a notebook's cell, and puts in the hooks by which it is watched."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable

MAGIC = re.compile(r"\s*([%!?]|(\w+\s*=\s*[%!])|(pip|conda|cd|ls)\b|[\w.]+\?+\s*$)")
TIMED = re.compile(r"^(\s*(?:[\w, ]+=\s*)?)%(?:time|prun)\s+")
RUN = re.compile(r"^(\s*)%run\s+(?:\./)?(\w+)\.py\s*$")
CLOCKS = {"monotonic", "now", "perf_counter", "process_time", "time", "time_ns"}
DRAWS = {"choice", "randint", "random", "randrange", "shuffle"}
ORDER_BLIND = {"all", "any", "len", "max", "min", "sorted", "sum"}
MUTATORS = {"add", "append", "discard", "extend", "insert", "pop", "remove", "update"}


def parse(source: str, name: str) -> ast.Module:
    """Sees to a notebook's magics, which are also left in files exported from one."""
    lines = source.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), name)
        except SyntaxError as error:
            index = (error.lineno or 0) - 1
            if not (0 <= index < len(lines) and MAGIC.match(lines[index])):
                raise
            line = lines[index]
            python = RUN.sub(r"\1from \2 import *", TIMED.sub(r"\1", line))
            indent = line[: len(line) - len(line.lstrip())]
            lines[index] = python if python != line else indent + "pass"


def name_of(node: ast.AST) -> str:
    """Of a variable, an attribute, or the container of an item."""
    if isinstance(node, ast.Subscript):
        return name_of(node.value)
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


class Uses:
    """The names that some code reads and changes, be they variables or attributes."""

    def __init__(self, node: ast.AST) -> None:
        self.read: set[str] = set()
        self.bound: set[str] = set()
        # Of what outlasts a call: globals, attributes, and the contents of either.
        self.changed: set[str] = set()
        self.counted: set[str] = set()
        self.literals: list[object] = []
        self.globals: set[str] = set()
        attributes: set[str] = set()
        for inner in ast.walk(node):
            if isinstance(inner, (ast.Name, ast.Attribute, ast.Subscript)):
                name, is_read = name_of(inner), isinstance(inner.ctx, ast.Load)
                is_variable = isinstance(inner, ast.Name)
                (self.read if is_read else self.bound if is_variable else self.changed).add(name)
                attributes.update([name] if isinstance(inner, ast.Attribute) else [])
            elif isinstance(inner, ast.Global):
                self.globals.update(inner.names)
            elif isinstance(inner, ast.arg):
                self.bound.add(inner.arg)
            elif isinstance(inner, ast.AugAssign):
                self.counted.add(name_of(inner.target))
            elif isinstance(inner, ast.Constant):
                self.literals.append(inner.value)
            if isinstance(inner, ast.Attribute) and inner.attr in MUTATORS:
                self.changed.add(name_of(inner.value))
        if isinstance(node, ast.FunctionDef):
            local = self.bound - self.globals - attributes
            self.read -= local
            self.changed = (self.changed | (self.bound & self.globals)) - local
        else:
            self.changed |= self.bound


class Outline:
    """Which function uses what, by bare names, in all the files that were loaded."""

    def __init__(self) -> None:
        self.functions: dict[str, list[Uses]] = {}
        self.loops: list[Uses] = []
        self.literals: dict[object, None] = {}
        self.counters: set[str] = set()
        self.bound: set[str] = set()
        # The globals that functions read.
        self.variables: set[str] = set()
        # By class, the attributes that its methods set.
        self.fields: dict[str, set[str]] = {}
        # By function, the arguments that others pass it: names and constants, or else "".
        self.calls: dict[str, list[list[str]]] = {}
        self.globals: set[str] = set()

    def add(self, tree: ast.Module) -> None:
        whole = Uses(tree)
        self.literals.update(dict.fromkeys(whole.literals))
        self.counters |= whole.counted
        self.globals |= whole.globals
        recursions: set[ast.AST] = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                self.functions.setdefault(node.name, []).append(uses := Uses(node))
                self.bound |= uses.bound
                names = {it.id for it in ast.walk(node) if isinstance(it, ast.Name)}
                self.variables |= names - (uses.bound - uses.globals)
                recursions.update(it for it in ast.walk(node) if name_of(it) == node.name)
            elif isinstance(node, ast.ClassDef):
                self.fields[node.name] = set(re.findall(r"\bself\.(\w+) = ", ast.unparse(node)))
            elif isinstance(node, ast.Call) and node.func not in recursions:
                given = [ast.unparse(it) if is_simple(it) else "" for it in node.args]
                self.calls.setdefault(name_of(node.func), []).append(given)

    def reach(self, name: str) -> set[str]:
        """All that a function reads or calls, itself or through others."""
        found: set[str] = set()
        pending = [name]
        while pending:
            for uses in self.functions.get(pending.pop(), []):
                pending += uses.read - found
                found |= uses.read
        return found

    def is_recursive(self, name: str) -> bool:
        return name in self.reach(name)

    def changed_by(self, names: Iterable[str]) -> set[str]:
        functions = [uses for name in names for uses in self.functions.get(name, [])]
        return {changed for uses in functions for changed in uses.changed}

    def changed_in_play(self, names: Iterable[str]) -> set[str]:
        """By these or by a game loop. A constructor changes nothing, unless it does so by chance."""
        steady = set() if self.draws("__init__") else {"__init__"}
        return self.changed_by({*names} - steady).union(*(loop.changed for loop in self.loops))

    def draws(self, name: str) -> bool:
        return any(uses.read & DRAWS for uses in self.functions.get(name, []))


def is_simple(node: ast.AST) -> bool:
    return isinstance(getattr(node, "operand", node), ast.Constant) or isinstance(node, ast.Name)


class Hooks(ast.NodeTransformer):
    """The names that this puts in are builtins, which the loader provides."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.unordered: set[ast.AST] = set()

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(ast.Call(hook("tick"), [], [])), node))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        reach = self.outline.reach(node.name)
        if node.name in reach and not reach & CLOCKS and not node.decorator_list:
            node.decorator_list.append(ast.copy_location(hook("recursive"), node))
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.unordered.update([node.left, *node.comparators])
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        called = node.func.id if isinstance(node.func, ast.Name) else ""
        if called in ORDER_BLIND and not node.keywords:
            self.unordered.update(node.args)
        return self.visit_Set(node) if called == "set" else self.generic_visit(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """The keys of a dictionary make a set too."""
        sides = [side.func for side in (node.left, node.right) if isinstance(side, ast.Call)]
        return self.visit_Set(node) if "keys" in map(name_of, sides) else self.generic_visit(node)

    def visit_Set(self, node: ast.expr) -> ast.AST:
        self.generic_visit(node)
        if node in self.unordered:
            return node
        return ast.copy_location(ast.Call(hook("set"), [node], []), node)

    visit_SetComp = visit_Set


def guard_handlers(node: ast.AST) -> None:
    """Keeps a bare `except:` around `input()` from asking again for ever."""
    for field in ("body", "cases", "finalbody", "handlers", "orelse"):
        for inner in getattr(node, field, ()):
            guard_handlers(inner)
    if isinstance(node, ast.Try) and node.handlers:
        handler = ast.ExceptHandler(hook("interrupt"), None, [ast.Raise()])
        node.handlers.insert(0, ast.fix_missing_locations(ast.copy_location(handler, node)))


def hook(name: str) -> ast.Name:
    return ast.Name(f"__tictactell_{name}__", ast.Load())
