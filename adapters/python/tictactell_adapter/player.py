"""All that a call may answer on a board: over its draws, and over the games that lead there."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from . import stubs
from .call import Call
from .chance import Luck, Retry
from .memory import State
from .notation import Fault, Move, Notation, cell_of, marked, mover, stated
from .program import Program, World
from .values import plain, shown
from .watch import Abandon, Announce, Endless

# How many outcomes are tried for a position: at first, and once a proof is out of reach.
WIDE_SEARCH, NARROW_SEARCH = 20_000, 100
# What a whole proof may take: runs of the call, and values kept of what it remembers.
MAX_RUNS = 150_000
MAX_REMEMBERED = 10_000_000
# How many different pasts are followed through a position, likewise.
WIDE_PASTS, NARROW_PASTS = 600, 2


class Past(NamedTuple):
    """A game so far, as the bot knows it."""

    world: World
    state: State = State()
    turns: tuple[tuple[str, Luck], ...] = ()


class Turn(NamedTuple):
    move: Move
    after: Past
    # What the call returned, or the error that it ended with.
    value: object
    error: BaseException | None


class Answers(NamedTuple):
    # The different pasts that follow each move.
    moves: dict[Move, dict[object, Past]]
    tries: int
    is_exhaustive: bool
    is_steady: bool


class Player:
    def __init__(self, program: Program, call: Call, setup: Call | None, notation: Notation):
        self.program = program
        self.call = call
        self.setup = setup
        self.notation = notation
        self.base = 1
        # Whether each game is played again from a new load, since its memory cannot be put back.
        self.replays = False
        self.is_wide = True
        self.runs = self.remembered = 0
        # Set if it fails for want of a name that an abandoned statement would have set.
        self.misses_a_name = False
        self.known: dict[tuple[str, int], Answers] = {}
        self.reached: dict[tuple[str, int], list[Past]] = {}

    def play(self, board: str, past: Past, label: str) -> Turn:
        """One run of the call, with whatever luck is in force."""
        program, world = self.program, past.world
        run = program.chance.run
        if self.replays:
            world.reload()
            for index, (earlier, luck) in enumerate(past.turns):
                program.watch.begin(label)
                program.chance.start(luck)
                self.evaluate(earlier, world, index == 0)
            program.chance.start(run.luck)
        else:
            program.loader.enter(world.modules)
            world.memory.restore(past.state)
        program.watch.begin(label)
        program.loader.results.start(lambda: world.memory)
        move, value, error = self.evaluate(board, world, not past.turns)
        self.runs += 1
        state = past.state
        if self.remembered > MAX_REMEMBERED:
            self.is_wide = False
        elif not (self.replays or isinstance(move, Fault)):
            state = world.memory.capture()
            self.remembered += 0 if state is past.state else len(state.key)
        return Turn(move, Past(world, state, (*past.turns, (board, run.luck))), value, error)

    def evaluate(self, board: str, world: World, is_first: bool) -> tuple[Move, Any, Any]:
        scope, names = world.scope, self.notation.names(board)
        own = {name: scope[name] for name in ["board"] if name in scope}
        before, result, error = list(names["board"]), None, None

        def mark() -> Move:
            given = [names[name] for name in self.call.names]
            boards = map(plain, [result, *given, *self.call.held(scope)])
            return marked(board, before, list(boards), names["me"], shown(result))

        try:
            if self.setup and is_first:
                # What starts a game may go on into its loop.
                with suppress(Abandon):
                    self.setup.evaluate(scope, self.notation.names(board))
            stubs.activity.has_moved = lambda: isinstance(mark(), int)
            result = self.call.evaluate(scope, names)
        except Retry:
            raise
        except BaseException as raised:
            error = None if isinstance(raised, Announce) else raised
        finally:
            stubs.activity.has_moved = bool
        value = plain(result)
        move = stated(value) or mark()
        # A game may move, and go straight on to ask the person or to exit.
        if error and not (isinstance(error, (Abandon, SystemExit)) and isinstance(move, int)):
            kind = "timeout" if isinstance(error, Endless) else "crash"
            move = Fault(kind, self.program.loader.describe(error))
            self.misses_a_name |= self.program.loader.needs_what_was_lost(error)
        # The board that it was shown is not something that it remembers.
        scope.pop("board", None)
        scope.update(own)
        return move, value, error

    def answers(self, board: str) -> Answers:
        key = (board, self.base)
        if key not in self.known:
            pasts = self.pasts(board) or [Past(world) for world in self.program.worlds]
            self.known[key] = self.search(board, pasts)
        return self.known[key]

    def cells(self, board: str) -> list[Fault | int]:
        return [cell_of(move, board, self.base) for move in self.answers(board).moves]

    def pasts(self, board: str) -> list[Past]:
        """Those in which its own moves lead to `board`."""
        if mover(board) not in board:
            return [Past(world) for world in self.program.worlds]
        if (board, self.base) not in self.reached:
            found: dict[object, Past] = {}
            for earlier, cell in earlier_boards(board):
                if self.pasts(earlier):
                    for move, pasts in self.answers(earlier).moves.items():
                        found.update(pasts if cell_of(move, earlier, self.base) == cell else {})
            self.reached[board, self.base] = list(found.values())
        return self.reached[board, self.base]

    def search(self, board: str, pasts: list[Past]) -> Answers:
        program = self.program
        if board in program.watch.overrun:
            fault = Fault("timeout", f"It gave no answer within {program.watch.timeout:g}s.")
            return Answers({fault: {}}, 1, True, True)
        most = WIDE_PASTS if self.is_wide else max(NARROW_PASTS, len(program.worlds))
        moves: dict[Move, dict[object, Past]] = {}
        is_whole, is_exhaustive, is_steady, runs = len(pasts) <= most, True, True, self.runs
        for past in pasts[:: -(-len(pasts) // most)]:
            self.is_wide &= self.runs < MAX_RUNS
            limit = WIDE_SEARCH if self.is_wide else NARROW_SEARCH
            search = program.chance.search(
                partial(self.play, board, past, board), limit, program.tries
            )
            is_whole &= search.is_whole
            is_exhaustive &= not search.is_spread
            self.is_wide &= is_whole
            for move, after, *_ in search.results:
                key = after.turns if self.replays else after.state.key
                moves.setdefault(move, {}).setdefault((after.world, key), after)
            if search.is_quick and search.is_whole and search.results and past is pasts[0]:
                is_steady = self.repeats(board, past, search.results[0], board)
        if not moves:
            moves[Fault("timeout", "It draws random numbers for ever, and likes none.")] = {}
        is_exhaustive &= is_whole and program.is_exhaustive and self.remembered <= MAX_REMEMBERED
        return Answers(moves, self.runs - runs, is_exhaustive, is_steady)

    def repeats(self, board: str, past: Past, turn: Turn, label: str) -> bool:
        """Whether the same past and the same luck give the same move."""
        luck, runs = turn.after.turns[-1][1], self.runs
        try:
            return (
                self.program.chance.once(luck, lambda: self.play(board, past, label))[0] == turn[0]
            )
        except Retry:
            return True
        finally:
            self.runs = runs


def earlier_boards(board: str) -> Iterator[tuple[str, int]]:
    """Each board on which it may have had its last turn, and the cell that it then played."""
    me = mover(board)
    mine = [index for index, mark in enumerate(board) if mark == me]
    theirs = [index for index, mark in enumerate(board) if mark not in (me, "_")]
    for cell in mine:
        for reply in theirs:
            yield "".join("_" if at in (cell, reply) else it for at, it in enumerate(board)), cell
