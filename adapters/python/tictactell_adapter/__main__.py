"""Loads someone's Python and evaluates a call for each question. ../../README.md has the protocol."""

from __future__ import annotations

import ast
import json
import os
import resource
import sys
from types import ModuleType
from typing import Any

from . import stubs
from .loader import Abandon, Loader
from .randomness import Randomness
from .values import plain, shown

MEMORY_LIMIT = 2 << 30


class Call:
    """An expression, or statements that end in one."""

    def __init__(self, text: str, scope: dict[str, Any]) -> None:
        tree = ast.parse(text.strip(), "the call")
        self.scope = scope
        self.mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        last = tree.body[-1] if tree.body else None
        value: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
        if isinstance(last, ast.Expr):
            value = last.value
            tree.body.pop()
        self.statements = compile(tree, "the call", "exec", dont_inherit=True)
        self.value = compile(ast.Expression(value), "the call", "eval", dont_inherit=True)
        self.own = dict(scope)

    def evaluate(self, names: dict[str, Any]) -> object:
        self.scope.update(names)
        exec(self.statements, self.scope)
        return eval(self.value, self.scope)

    def takes(self, name: str, value: object) -> bool:
        """Whether `name` is ours to set: not if the file means something else by it, unasked."""
        own = self.own.get(name)
        is_other_size = isinstance(own, int) or (
            name == "rows" and isinstance(own, (list, tuple)) and len(own) > 3
        )
        means_another_thing = (
            callable(own)
            or isinstance(own, ModuleType)
            or (isinstance(value, (list, dict)) and is_other_size)
        )
        return name in self.mentioned or not means_another_thing


def answer(call: Call, given: dict[str, Any], loader: Loader) -> dict[str, object]:
    names = {name: value for name, value in given.items() if call.takes(name, value)}
    if "numbered" in names:
        names["numbered"] = {int(key): cell for key, cell in names["numbered"].items()}
    reply: dict[str, object]
    try:
        value = call.evaluate(names)
        reply = {"value": plain(value), "shown": shown(value)}
    except BaseException as error:
        reply = {"error": loader.describe(error), "left": isinstance(error, (Abandon, SystemExit))}
    reply["after"] = {name: plain(value) for name, value in names.items()}
    reply["rebound"] = [
        plain(call.scope.get(name)) for name in names if call.scope.get(name) is not names[name]
    ]
    return reply


def main() -> None:
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))

    def send(reply: dict[str, object]) -> None:
        replies.write(json.dumps(reply) + "\n")
        replies.flush()

    setup = json.loads(requests.readline())
    randomness = Randomness(setup["seed"])
    loader = Loader(setup["statement_seconds"], randomness)
    stubs.install()
    try:
        call = Call(setup["call"], loader.load_main(setup["file"], setup["parts"]))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        send({"error": loader.describe(error)})
        return
    send({"abandoned": loader.abandoned, "random": loader.drew_random})
    for line in requests:
        question = json.loads(line)
        randomness.reseed(question["seed"])
        reply = answer(call, question["names"], loader)
        send({**reply, "random": randomness.was_drawn()})


sys.path.insert(0, os.getcwd())
main()
