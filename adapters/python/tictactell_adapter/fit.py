"""Whether a call's answers follow the board, and in which notation they follow it best."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from .notation import COUNTING, WIPED, Fault, Move, Notation, Stated, cell_of
from .player import Past, Player, Turn

EMPTY = "_" * 9
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
# Boards that are quick to search, by who is to move. A star is the only good move: a win or a block.
PROBES = {
    "X": "XOX_*__O_ __*_OX_OX *O__XOOXX ___XOO__X O*O__XXOX XX*OO____ X_OOXX_O* __XX_O_O_ "
    "XO__OX_*_ ____OO*XX _*OOXX_XO ___X_OO_X OX_XOX_O* X_O*__X_O OOXX_*O_X __O_OXX__",
    "O": "_X__*OOXX X_XX__O*O X_*XO_OX_ O____XX__ X*X_O____ X_O__*XXO OX_XO_X_* ___X__OX_ "
    "OX_X*_OX_ XOXXO__*_ *_X_OX_XO X___X___O X__X_O*__ _X_*OOX_X XXO_OX*__ __O__XX__",
}
# A call that gives nothing like a move this many times is given no more boards.
FIRST_PROBES = 3
# The share of its moves that must be legal for a call to be taken for a bot.
MOSTLY = 0.75
USUAL_BLANKS = (" ", "", "0", "None", "-", "_", ".", "*", "#", "-1", "2")
USUAL_MARKS = (
    *(("O", "X"), ("o", "x"), ("0", "X"), ("O", "x"), ("o", "X"), ("⭕", "❌")),
    *(("1", "-1"), ("2", "1"), ("1", "0"), ("5", "3"), ("computer", "human"), ("ai", "human")),
)


class Fit(NamedTuple):
    """Each is a share of the boards that were tried."""

    legal: float = 0
    sound: float = 0

    def is_perfect(self) -> bool:
        return self == (1, 1)

    def is_far_better_than(self, other: Fit) -> bool:
        sees_more = self.sound >= max(other.sound + 0.15, 0.6)
        return self.legal == 1 and (other.legal < MOSTLY or sees_more)


class Trial:
    """What a player does on the probes. It also settles what the player's moves count from."""

    def __init__(self, player: Player, seats: str, base: int | None, label: str) -> None:
        self.player = player
        self.label = label
        self.seats = seats
        self.turns: dict[str, list[Turn]] = {}
        self.is_endless = False
        if label not in player.program.watch.overrun:
            with player.program.watch.trial():
                for seat in seats:
                    self.probe(seat)
        player.base = max((1, 0), key=lambda it: self.fit(seats, it)) if base is None else base

    def probe(self, seat: str) -> None:
        misses = 0
        for count, probe in enumerate(PROBES[seat].split(), 1):
            turns = self.turns[probe] = self.ask(probe.replace("*", "_"))
            faults = [turn.move for turn in turns if isinstance(turn.move, Fault)]
            self.is_endless |= any(fault.fault == "timeout" for fault in faults)
            self.is_endless |= any(isinstance(turn.error, RecursionError) for turn in turns)
            misses += len(faults) == len(turns)
            if self.is_endless or WIPED in faults or misses == count == FIRST_PROBES:
                return

    def ask(self, board: str) -> list[Turn]:
        player, chance = self.player, self.player.program.chance
        past = Past(player.program.worlds[0])
        # One that counts its turns is first given as many as it would have had.
        turns: list[Turn] = []
        for _ in range(board.count("O") + 1):
            later = chance.sample(partial(player.play, board, past, self.label))
            # It may have noted that its last move ended the game.
            if turns and isinstance(later[0].move, Fault):
                break
            turns = later
            if turns[0].after.state.key == past.state.key and not player.replays:
                break
            past = turns[0].after
        return turns

    def fit(self, seats: str | None = None, base: int | None = None) -> Fit:
        probes = [probe for seat in seats or self.seats for probe in PROBES[seat].split()]
        base = self.player.base if base is None else base
        legal = sound = 0
        for probe in self.turns.keys() & probes:
            board = probe.replace("*", "_")
            cells = {cell_of(turn.move, board, base) for turn in self.turns[probe]}
            legal += not any(isinstance(cell, Fault) for cell in cells)
            sound += cells == {probe.find("*")}
        return Fit(legal / len(probes), sound / sum("*" in probe for probe in probes))

    def first_turns(self) -> list[Turn]:
        return [turns[0] for turns in self.turns.values()]

    def is_idle(self) -> bool:
        """Whether it did nothing that other marks would be likely to change."""
        errors = [type(turn.error) for turn in self.first_turns() if turn.error]
        faults = [str(move) for moves in self.moves() for move in moves]
        if errors:
            return {*errors} <= {IndexError, AttributeError} and len(errors) == len(self.turns)
        return all("marked none" in fault for fault in faults)

    def moves(self) -> list[list[Move]]:
        return [[turn.move for turn in turns] for turns in self.turns.values()]


def settle_memory(trial: Trial) -> Trial:
    """A bot whose memory cannot be put back answers differently the second time."""
    player = trial.player
    again = partial(Trial, player, trial.seats, player.base, trial.label)
    used = {"cell_contents", *player.call.mentioned}
    used.update(*map(player.program.loader.outline.reach, player.call.mentioned))
    is_opaque = any(world.memory.iterators & used for world in player.program.worlds)
    player.replays = player.replays or is_opaque or again().moves() != trial.moves()
    return again() if player.replays else trial


def games(player: Player, seat: str) -> Iterator[tuple[str, list[Fault | int]]]:
    """Each board that its games lead to, shortest first, and its answers."""
    boards = [EMPTY] if seat == "X" else replies(EMPTY, "X")
    seen = set(boards)
    for board in boards:
        cells = player.cells(board)
        yield board, cells
        for after in (put(board, cell, seat) for cell in cells if isinstance(cell, int)):
            onward = [] if has_line(after) else replies(after, "XO"[seat == "X"])
            boards += [it for it in onward if it not in seen and "_" in it and not has_line(it)]
            seen.update(onward)


def loses(player: Player, seat: str) -> bool:
    for board, cells in games(player, seat):
        for cell in cells:
            if isinstance(cell, Fault):
                return True
            after = put(board, cell, seat)
            if not has_line(after) and any(map(has_line, replies(after, "XO"[seat == "X"]))):
                return True
    return False


def early_answers(player: Player, seats: str) -> dict[str, list[Fault | int]]:
    """Its first two moves of each game, up to any that runs out of time."""
    found: dict[str, list[Fault | int]] = {}
    for seat in seats:
        for board, cells in games(player, seat):
            if board.count(seat) > 1:
                break
            found[board] = cells
            if board in player.program.watch.overrun:
                return found
    return found


def base_in_play(player: Player, seats: str) -> int | None:
    """For a bot that is lost outside its own games. None if it could be either."""
    shares, has_numbers = [], False
    for player.base in (0, 1):
        answers = early_answers(player, seats)
        cells = [cell for cells in answers.values() for cell in cells]
        shares.append(sum(isinstance(cell, int) for cell in cells) / len(cells))
        moves = (move for board in answers for move in player.answers(board).moves)
        has_numbers |= any(isinstance(move, Stated) for move in moves)
    return None if has_numbers and shares[0] == shares[1] > 0 else int(shares[1] >= shares[0])


def ignores_the_board(player: Player, seats: str) -> bool:
    """Whether it names the same cells whatever it is shown, taken or not."""
    boards = early_answers(player, seats)
    answers = {frozenset(player.answers(board).moves) for board in boards}
    return len(boards) > len(answers) == 1 and all(
        isinstance(move, Stated) for move in answers.pop()
    )


def notations(given: Notation, literals: list[str], named: dict[str, str]) -> list[Notation]:
    """The likely ones that agree with the flags, likeliest first.

    `literals` are the file's constants as a flag would give them, and `named` are the marks that
    it gives names to, by role.
    """
    blanks = [named.get("blank"), *(it for it in USUAL_BLANKS if it in literals), " ", *COUNTING]
    pairs = [pair for pair in USUAL_MARKS if pair[0] in literals or pair[1] in literals]
    usual = [marks for pair in pairs for marks in (pair, pair[::-1])]
    own = [(named["me"], named["other"])] if {"me", "other"} <= named.keys() else []
    marks = [(None, None), *own, *usual]
    found = [
        Notation(*pair, None if blank == " " else blank)
        for blank in dict.fromkeys(blanks if given.blank is None else [given.blank])
        for pair in dict.fromkeys(marks if given[:2] == (None, None) else [given[:2]])
        if blank is not None
    ]
    return [it for it in found if is_plain(it)]


def is_plain(notation: Notation) -> bool:
    """Whether no blank could be taken for a mark."""
    blanks = [notation.empty(index) for index in range(9)]
    me, other = notation.marks("X")
    return me != other and me not in blanks and other not in blanks


def put(board: str, cell: int, mark: str) -> str:
    return board[:cell] + mark + board[cell + 1 :]


def replies(board: str, mark: str) -> list[str]:
    return [put(board, cell, mark) for cell, held in enumerate(board) if held == "_"]


def has_line(board: str) -> bool:
    return any(board[a] == board[b] == board[c] != "_" for a, b, c in LINES)
