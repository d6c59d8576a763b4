"""The adapter's core: a reply to each request. It needs no thread, signal or subprocess."""

from __future__ import annotations

import json
import shlex
from collections.abc import Callable
from typing import Any

from . import fit, randomness, stubs
from .auto import Finder
from .call import Call
from .chance import Chance, Luck
from .fit import Trial
from .guesses import Guesser
from .loader import Loader
from .notation import COUNTING, NAMES, Fault, Notation
from .player import Past, Player
from .program import Program
from .script import cause
from .values import plain, shown
from .watch import Watch

Message = dict[str, Any]

SEATS = {"first": "X", "second": "O", None: "XO"}
TRYING = "trying the call"
ADVICE = "Give its marks with `--blank`, `--computer` and `--opponent`, or try `--call auto`."
UNCALLED = (
    "`{0}` may be the bot, but no way to call it was found. Say how with `--call`. It draws random "
    "numbers, so it may not play as its helper `{1}` does, whose call is: {2}"
)
MISSES_A_NAME = "it needs a name that its game loop would have set. Set that in the call"


class Session:
    program: Program
    player: Player

    def __init__(self, tell: Callable[[str], object]) -> None:
        """`tell` is given a label for each piece of the author's code, before it runs."""
        self.tell = tell
        self.evaluations = 0

    def handle_json(self, request: str) -> str:
        return json.dumps(self.handle(json.loads(request)))

    def handle(self, request: Message) -> Message:
        handlers = (self.load, self.choose, self.ask, self.evaluate)
        try:
            return next(it for it in handlers if it.__name__ == request["op"])(request)
        except Exception as error:
            detail = f"The adapter could not follow this program: {cause(error)}"
        if request["op"] != "ask":
            return {"error": detail}
        reply = {"cells": [], "fault": Fault("crash", detail)._asdict(), "doubts": [detail]}
        return {**reply, "exhaustive": False, "steady": True, "tries": 1}

    def load(self, request: Message) -> Message:
        watch = Watch(self.tell, request["timeout"], request.get("skip", []))
        chance = Chance(request.get("seed", 0) % 2**31, watch)
        randomness.install(chance)
        stubs.install()
        loader = Loader(request["file"], request["parts"], chance)
        try:
            self.program = Program(loader)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return {"error": loader.describe(error)}
        return {"abandoned": loader.abandoned, "failed": loader.failed}

    def choose(self, request: Message) -> Message:
        given = Notation(*map(request.get, Notation._fields))
        seats = SEATS[request.get("seat")]
        self.program.tries = request.get("tries", self.program.tries)
        if request["call"] == "auto":
            return self.find(Finder(self.program, given, seats, request.get("base")))
        try:
            setup = Call(request["setup"], NAMES) if request.get("setup") else None
            player = Player(self.program, Call(request["call"], NAMES), setup, given)
        except (SyntaxError, ValueError) as error:
            return {"error": self.program.loader.describe(error)}
        if not request.get("checked"):
            return self.check(player, seats, request.get("base"))
        self.player = fit.settle_memory(Trial(player, seats, request["base"], TRYING)).player
        return described(player, seats)

    def find(self, finder: Finder) -> Message:
        bots = finder.bots()
        if not bots:
            error = (
                "No function in it was found to give legal moves. Say how to ask for one, as in "
                "`--call 'best_move(board, me)'`."
            )
            return {"error": error}
        if len(bots) > 1:
            return {"ambiguous": [described(it[0].trial.player, it[0].seats) for it in bots]}
        way = finder.settle(bots[0])
        # It may play well, and its caller at random.
        for caller in filter(finder.outline.draws, finder.callers(way)):
            return {"error": UNCALLED.format(caller, way.target.name, way.guess.call)}
        self.player = way.trial.player
        return {**described(self.player, way.seats), "doubts": finder.doubts(way)}

    def check(self, player: Player, seats: str, base: int | None) -> Message:
        """Makes sure that the call is shown the board in a notation that it understands."""
        trial = Trial(player, seats, base, TRYING)
        turns = [turn for turns in trial.turns.values() for turn in turns]
        if turns and all(is_list(turn.value) and isinstance(turn.move, Fault) for turn in turns):
            is_random = any(turn.value != turns[0].value for turn in turns)
            is_random |= len(self.program.worlds) > 1 and not self.is_one_list(
                player, turns[0].value
            )
            error = f"It never gave a legal move. {turns[0].move.detail}"  # type: ignore[union-attr]
            return {"list": json.dumps(turns[0].value), "random": is_random, "error": error}
        trial = fit.settle_memory(trial)
        found = base
        if base is None:
            found = player.base if trial.fit().legal == 1 else fit.base_in_play(player, seats)
        player.base = 1 if found is None else found
        if not trial.fit().is_perfect() and any(fit.loses(player, seat) for seat in seats[::-1]):
            better = self.better_notation(trial, base) or self.own_mark(player, seats)
            if better or fit.ignores_the_board(player, seats):
                flags = shlex.join(better.flags()) if better else ""
                advice = f"They do with `{flags}`." if better else ADVICE
                return {"error": f"Its answers do not follow the board as it was shown. {advice}"}
        if found is None:
            error = (
                "As many of its answers land on blanks counting from 0 as counting from 1. Say "
                "which it means with `--base 0` or `--base 1`."
            )
            return {"error": error}
        self.player = player
        return {**described(player, seats), "doubts": []}

    def is_one_list(self, player: Player, value: object) -> bool:
        """Whether every load of the file gives it."""
        pasts = [Past(world) for world in self.program.worlds]
        return all(player.play(fit.EMPTY, past, TRYING).value == value for past in pasts)

    def better_notation(self, trial: Trial, base: int | None) -> Notation | None:
        player, now = trial.player, trial.fit()
        guesser, label = Guesser(self.program), "trying other notations"
        # Marks that were given are doubted only if they lead to moves that are not legal.
        given = player.notation if now.legal >= fit.MOSTLY else Notation()
        best, found, hopeless = now, None, set()
        for notation in fit.notations(given, guesser.literals(), guesser.named_marks()):
            if notation.blank not in hopeless and not best.is_perfect():
                rival = Player(self.program, player.call, player.setup, notation)
                rival.replays = player.replays
                other = Trial(rival, trial.seats, base, label)
                hopeless.update([notation.blank] if other.is_endless else [])
                if other.fit() > best and other.fit().is_far_better_than(now):
                    best, found = other.fit(), notation
        return found

    def own_mark(self, player: Player, seats: str) -> Notation | None:
        """For one that is not told its mark, and never loses if it always has the same."""
        is_told = player.notation[:2] != (None, None) or "me" in player.call.mentioned
        for mark in "" if is_told else "XO":
            notation = player.notation._replace(computer=mark)
            rival = Player(self.program, player.call, player.setup, notation)
            rival.base, rival.replays = player.base, player.replays
            if mark != seats and not any(fit.loses(rival, seat) for seat in seats[::-1]):
                return notation
        return None

    def ask(self, request: Message) -> Message:
        board = request["board"]
        answers, cells = self.player.answers(board), self.player.cells(board)
        fault = next((cell._asdict() for cell in cells if isinstance(cell, Fault)), None)
        return {
            "cells": sorted({cell + 1 for cell in cells if isinstance(cell, int)}),
            "fault": fault,
            "exhaustive": answers.is_exhaustive,
            "steady": answers.is_steady,
            "tries": answers.tries,
            "doubts": [MISSES_A_NAME] if self.player.misses_a_name else [],
        }

    def evaluate(self, request: Message) -> Message:
        """Runs a call once, on the file as earlier calls left it."""
        program, names = self.program, request["names"]
        self.evaluations += 1
        program.loader.enter(program.worlds[0].modules)
        program.chance.start(Luck(seed=self.evaluations))
        try:
            value = Call(request["call"], names).evaluate(program.worlds[0].scope, names)
            reply = {"value": plain(value), "shown": shown(value)}
        except BaseException as error:
            reply = {"error": program.loader.describe(error)}
        return {**reply, "after": {name: plain(value) for name, value in names.items()}}


def is_list(value: object) -> bool:
    return isinstance(value, (list, dict, str)) and len(value) > 0


def described(player: Player, seats: str) -> Message:
    """How to ask for the same again."""
    notation, setup = player.notation, player.setup and player.setup.text
    seat = next(name for name, marks in SEATS.items() if marks == seats)
    options = {"setup": setup, **notation._asdict(), "base": player.base, "seat": seat}
    computer, opponent = notation.marks("X")
    blank = notation.blank if notation.blank in COUNTING else notation.empty(0)
    return {
        "call": player.call.text,
        "flags": [f"--{name}={value}" for name, value in options.items() if value is not None],
        "seat": seat,
        "read_as": {
            "computer": computer,
            "opponent": opponent,
            "blank": blank,
            "base": player.base,
        },
        "request": {"op": "choose", "call": player.call.text, **options},
    }
