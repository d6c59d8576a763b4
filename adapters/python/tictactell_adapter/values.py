"""Turns whatever a call gives into JSON of a bounded size."""

from __future__ import annotations

import enum
import math
import re
import reprlib
from collections import deque
from collections.abc import Mapping

# Room for a rulebook of the greatest size.
MAX_ITEMS = 200_000
MAX_DEPTH = 6
LONGEST_TEXT = 1 << 20
COMMON = {*range(-1, 10), *"XOxo _-.", ""}


class TooLarge(Exception):
    pass


def plain(value: object) -> object:
    """None for what JSON cannot hold."""
    room = MAX_ITEMS

    def convert(item: object, depth: int) -> object:
        nonlocal room
        room -= 1
        if room < 0 or depth > MAX_DEPTH:
            raise TooLarge
        if item is None or (type(item) in (int, str) and item in COMMON):
            return item
        if isinstance(item, enum.Enum):
            return convert(item.value, depth + 1)
        if isinstance(item, re.Pattern):
            return convert(item.pattern, depth + 1)
        if isinstance(item, str):
            return item[:LONGEST_TEXT].encode(errors="replace").decode()
        if isinstance(item, (int, float)):
            return item if math.isfinite(item) else None
        if isinstance(item, (list, tuple, deque)):
            return [convert(part, depth + 1) for part in item]
        if isinstance(item, Mapping):
            return {str(key): convert(part, depth + 1) for key, part in item.items()}
        if hasattr(type(item), "tolist"):
            return convert(item.tolist(), depth + 1)  # type: ignore[attr-defined]
        if hasattr(item, "__dict__") and not callable(item):
            return convert(vars(item), depth + 1)
        return None

    try:
        return convert(value, 0)
    except (TooLarge, OverflowError):
        return None


def shown(value: object) -> str:
    """As its author would recognise it, without the address that changes from run to run."""
    return re.sub(r" at 0x[0-9a-f]+", "", Brief().repr(value)).encode(errors="replace").decode()


class Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = 10
        self.maxother = 120
