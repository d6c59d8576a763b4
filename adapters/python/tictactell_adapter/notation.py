"""A board in the forms and the marks that a program expects, and its move read back.

Our own boards are text such as `X___O___X`, row by row, in which X moves first.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, Union

NAMES = ("board", "board10", "rows", "numbered", "me", "other")
OPPOSITES = {"O": "X", "0": "X", "o": "x", "x": "o", "1": "-1", "-1": "1", "2": "1"}
# Blanks that hold their own place on the board.
COUNTING = ("index", "number", "digit")
PAIRS = (("row", "col"), ("row", "column"), ("r", "c"), ("i", "j"), ("x", "y"))


class Fault(NamedTuple):
    fault: str
    detail: str


WIPED = Fault("illegal_move", "It changed cells that were taken.")


class Stated(NamedTuple):
    """A cell's number, or its row and column, before it is known what they count from."""

    numbers: tuple[int, ...]


# A plain number is the index of the cell that it marked.
Move = Union[Fault, Stated, int]


class Notation(NamedTuple):
    """As the flags give it. Without marks, X goes first and O second."""

    computer: str | None = None
    opponent: str | None = None
    blank: str | None = None

    def marks(self, mover: str) -> tuple[object, object]:
        computer = self.computer
        if computer is None:
            computer = mover if self.opponent is None else OPPOSITES.get(self.opponent, "O")
        opponent = OPPOSITES.get(computer, "O") if self.opponent is None else self.opponent
        return typed(computer), typed(opponent)

    def empty(self, index: int) -> object:
        if self.blank in COUNTING:
            return (index, index + 1, str(index + 1))[COUNTING.index(self.blank)]
        return " " if self.blank is None else typed(self.blank)

    def names(self, board: str, width: int = 3, turn: str = "") -> dict[str, Any]:
        """For the side to move, unless `turn` is given."""
        turn = turn or mover(board)
        me, other = self.marks(turn)
        cells = [
            self.empty(index) if mark == "_" else me if mark == turn else other
            for index, mark in enumerate(board)
        ]
        return {
            "board": cells,
            "board10": [0 if self.blank == "index" else self.empty(-1), *cells],
            "rows": [cells[start : start + width] for start in range(0, len(cells), width)],
            "numbered": dict(enumerate(cells, 1)),
            "me": me,
            "other": other,
        }

    def flags(self) -> list[str]:
        return [f"--{name}={mark}" for name, mark in zip(self._fields, self) if mark is not None]


@cache
def typed(mark: str) -> object:
    if re.fullmatch(r"[-+]?[0-9]+", mark):
        return int(mark)
    return None if mark in ("None", "null") else mark


def mover(board: str) -> str:
    return "O" if board.count("X") > board.count("O") else "X"


def stated(value: Any) -> Stated | None:
    if isinstance(value, dict):
        keys = next((pair for pair in PAIRS if value.keys() >= {*pair}), ())
        value = [value[key] for key in keys]
    parts = value if isinstance(value, list) and len(value) == 2 else [value]
    numbers = [typed(part.strip()) if isinstance(part, str) else part for part in parts]
    if all(type(number) in (int, float) and number % 1 == 0 for number in numbers):  # type: ignore[operator]
        return Stated(tuple(map(int, numbers)))  # type: ignore[arg-type]
    return None


def changes(before: list[object], boards: list[Any]) -> Iterator[tuple[int, object]]:
    """The cells in which any of `boards`, in any form, differs from what the call was given."""
    for board in boards:
        if isinstance(board, dict):
            board = [board.get(str(number)) for number in range(1, len(board) + 1) if "1" in board]
        elif isinstance(board, str) and all(isinstance(cell, str) for cell in before):
            board = list(board) if set(board) & set(before) else None
        if not isinstance(board, list):
            continue
        if all(isinstance(row, list) for row in board):
            board = [cell for row in board for cell in row]
        cells = board[1:] if len(board) == len(before) + 1 else board
        if len(cells) == len(before):
            yield from ((at, cell) for at, cell in enumerate(cells) if cell != before[at])


def marked(board: str, before: list[object], boards: list[Any], me: object, shown: str) -> Move:
    changed = {(index, cell == me) for index, cell in changes(before, boards)}
    if sum(board[index] != "_" for index, _ in changed) > 1:
        return WIPED
    if len(changed) > 1:
        return Fault("illegal_move", f"It gave {shown}, and changed {len(changed)} cells.")
    for index, is_mine in changed:
        problem = f"It changed a cell, but not to its own mark {json.dumps(me)}. See `--computer`."
        return index if is_mine else Fault("illegal_move", problem)
    return Fault("illegal_move", f"It gave {shown}, which is no cell, and marked none.")


def cell_of(move: Move, board: str, base: int, width: int = 3) -> Fault | int:
    """The index of the blank that it names, if numbers count from `base`."""
    if isinstance(move, Fault):
        return move
    if isinstance(move, int):
        index, given = move, f"cell {move + base}"
    elif len(move.numbers) == 1:
        index, given = move.numbers[0] - base, str(move.numbers[0])
    else:
        row, column = move.numbers
        index = (row - base) * width + column - base if 0 <= column - base < width else -1
        given = f"row {row} and column {column}"
    is_on_board = 0 <= index < len(board)
    if is_on_board and board[index] == "_":
        return index
    problem = "taken" if is_on_board else "off the board"
    return Fault("illegal_move", f"It chose {given}, counting from {base}, which is {problem}.")
