"""What a variable or a parameter is for, going by its name and its value."""

from __future__ import annotations

import re
from typing import Any

from .values import plain

# The first of these that has a word of a name says what the name is for.
ROLES = {
    "flag": "is maximizing maximising maximize maximise maximizer ismax max maxi",
    "board": "board gameboard grid state states cells squares field matrix table tablero b bo brd",
    "depth": "depth ply",
    "size": "size n dim dimension",
    "alpha": "alpha",
    "beta": "beta",
    "level": "level difficulty mode",
    "blank": "empty blank",
    "me": "computer comp ai bot cpu machine robot pc me my own",
    "other": "opponent opp other human hu man enemy user them person",
    "cell": "move row col column index idx pos position square cell spot event x y i j",
    "side": "player mark marker letter symbol sign turn side piece token char color choice current",
}
CHORES = (
    "start restart init initialize reset setup main loop draw render print show update prompt mouse"
)
HARDEST = ("impossible", "unbeatable", "expert", "hard")
WINDOW = "__import__('tkinter').Tk()"
MARKS = "sum(cell in (me, other) for cell in board)"


def says(name: str, words: str) -> bool:
    own = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}
    return not own.isdisjoint(words.split())


def role(name: str) -> str | None:
    return next((role for role, words in ROLES.items() if says(name, words)), None)


def is_bot(name: str) -> bool:
    return says(name, f"{ROLES['me']} best")


def is_chore(name: str) -> bool:
    """Whether the function runs the game, and may well set off a whole search on the way."""
    return says(name, CHORES) and not (is_bot(name) or says(name, "move minimax"))


def is_score(name: str) -> bool:
    return says(name, "score scores win wins winner won")


def is_unset(value: object) -> bool:
    return value is None or (isinstance(value, (str, list, dict)) and not value)


def hardest(literals: list[object]) -> list[str]:
    return [repr(it) for it in literals if isinstance(it, str) and it.lower() in HARDEST]


def at_its_turn(name: str, value: object, literals: list[object]) -> list[str]:
    """What a game may have put in a variable by the time that the bot is to move."""
    kind = role(name)
    if isinstance(value, bool):
        if says(name, "turn"):
            return ["True"] if says(name, ROLES["me"]) else ["False", "True"]
        if says(name, "over ended finished"):
            return ["False"] if value else []
        return ["True"] if says(name, "active running playing started") else []
    if is_score(name) or not (is_unset(value) or as_flag(value)):
        return []
    if is_unset(value) and says(name, "button buttons label labels"):
        return [WINDOW]
    if kind == "level":
        return hardest(literals)
    if value == 0 and says(name, "moves turns count counter marked filled"):
        return [MARKS]
    if says(name, "turn current"):
        return ["me", MARKS] if value == 0 else ["me"]
    return {"me": ["me"], "other": ["other"], "side": ["other", "me"]}.get(kind or "", [])


def as_flag(value: object) -> str | None:
    """None for what is no mark."""
    value = getattr(value, "value", value) if isinstance(value, (int, str)) else value
    is_mark = value is None or type(value) is int or (type(value) is str and len(value) < 12)
    return str(value) if is_mark else None


def board_in(value: object) -> tuple[str, str | None] | None:
    """The form and the blank of an empty board."""
    is_array = hasattr(type(value), "shape")
    shape: Any = plain(value) if isinstance(value, (list, dict)) or is_array else 0
    if isinstance(value, dict) and list(value) == list(range(1, 10)):
        form, cells = "numbered", list(value.values())
    elif isinstance(value, dict) and len(value) == 9:
        form, cells = f"dict(zip({list(value)}, board))", list(value.values())
        if all(key in list("123456789") for key in value):
            form = "dict(zip('123456789', board))"
    elif isinstance(shape, list) and len(shape) in (9, 10):
        form, cells = "board" if len(shape) == 9 else "board10", shape[-9:]
    elif isinstance(shape, list) and [isinstance(it, list) and len(it) for it in shape] == [3] * 3:
        form, cells = "rows", [cell for row in shape for cell in row]
    else:
        return None
    if any(as_flag(cell) is None and not isinstance(cell, float) for cell in cells):
        return None
    if is_array:
        form = f"__import__('numpy').array({form})"
        cells = [int(cell) if isinstance(cell, float) else cell for cell in cells]
    counting = {"index": range(9), "number": range(1, 10), "digit": "123456789"}
    blank = next((name for name, them in counting.items() if cells == list(them)), None)
    if blank is None and all(cell == cells[0] for cell in cells):
        blank = as_flag(cells[0])
    return form, blank
