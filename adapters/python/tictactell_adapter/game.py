"""One game against the clock, on any board: a reply to each request."""

from __future__ import annotations

import faulthandler
import json
import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TextIO

from . import stubs
from .call import Call
from .notation import NAMES, Fault, Notation, cell_of, marked, stated
from .script import Script
from .values import plain, shown
from .watch import Abandon, Watch

Message = dict[str, Any]

GIVEN = (*NAMES, "size", "moves", "time_left")


class Game:
    script: Script

    def __init__(self, tell: Callable[[str], object], replies: TextIO) -> None:
        self.tell = tell
        self.replies = replies

    def handle_json(self, text: str) -> str:
        request = json.loads(text)
        handler = {"load": self.load, "begin": self.begin, "move": self.move}[request["op"]]
        try:
            return json.dumps(handler(request))
        except BaseException as error:
            return json.dumps({"error": self.script.describe(error)})

    def load(self, request: Message) -> Message:
        seed_chance(request["seed"])
        sleep = time.sleep
        stubs.install()
        watch = Watch(self.tell, request["timeout"], request["skip"])
        self.script = script = Script(request["file"], request["parts"], watch)
        self.scope = vars(script.load()["__main__"])
        stubs.activity.wait = sleep
        return {"abandoned": script.abandoned, "failed": script.failed}

    def begin(self, request: Message) -> Message:
        self.notation = Notation(*map(request.get, Notation._fields))
        self.mark: str = request["mark"]
        self.base: int = request["base"]
        self.width: int = request["width"]
        try:
            self.call = call_of(request["call"], is_move=True)
            setup = call_of(request["setup"] or "", is_move=False)
        except (SyntaxError, ValueError) as error:
            return {"unreadable": self.script.describe(error)}
        # What starts a game may go on into its loop.
        with suppress(Abandon):
            setup.evaluate(self.scope, self.names(request))
        return {}

    def names(self, request: Message) -> dict[str, Any]:
        places = [divmod(index, self.width) for index in request["moves"]]
        return {
            **self.notation.names(request["board"], self.width, self.mark),
            "size": self.width,
            "moves": [(row + self.base, column + self.base) for row, column in places],
            "time_left": request["time_left"],
        }

    def move(self, request: Message) -> Message:
        board, names = request["board"], self.names(request)
        before = list(names["board"])
        # Once the flag has fallen, this tells the host which line was running.
        faulthandler.dump_traceback_later(request["limit"], file=self.replies)
        try:
            result = self.call.evaluate(self.scope, names)
        finally:
            faulthandler.cancel_dump_traceback_later()
        move: Any = stated(plain(result))
        if move is None:
            boards = [result, *(names[it] for it in self.call.names), *self.call.held(self.scope)]
            move = marked(board, before, list(map(plain, boards)), names["me"], shown(result))
        cell = cell_of(move, board, self.base, self.width)
        return {"illegal": cell.detail} if isinstance(cell, Fault) else {"cell": cell}


def call_of(text: str, is_move: bool) -> Call:
    """The file's own `board` is left alone, unless the call names it or has nothing else to go by."""
    call = Call(text, GIVEN)
    if "board" in call.mentioned or (is_move and not call.mentioned & {"rows", "moves"}):
        return call
    return Call(text, [name for name in GIVEN if name != "board"])


def seed_chance(seed: int) -> None:
    """Also of a generator that is given no seed. NumPy's take theirs from `SystemRandom`."""
    entropy, seed_with = random.Random(seed), random.Random.seed

    def reseed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed_with(generator, entropy.getrandbits(64) if a is None else a, version)

    kinds: Any = random
    kinds.Random.seed = reseed
    kinds.SystemRandom.random = lambda _: entropy.random()
    kinds.SystemRandom.getrandbits = lambda _, k: entropy.getrandbits(k)
    kinds.seed = reseed.__get__(kinds.seed.__self__)
    random.seed()
