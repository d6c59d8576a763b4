"""Notes what a bot remembers, and puts it back, so that no game sees another's."""

from __future__ import annotations

import io
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import compress, filterfalse
from operator import ne
from types import CellType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

ATOMS = {type(None), bool, int, float, str, bytes}
CONTAINERS = (dict, list, set, deque, bytearray)


class State(NamedTuple):
    # Equal for states that hold equal values.
    key: tuple[object, ...] = ()
    # Each object that is not as it was after loading, with its contents.
    changes: tuple[tuple[Any, Any], ...] = ()


class Memory:
    def __init__(self, roots: list[object], is_theirs: Callable[[object], bool]) -> None:
        self.is_theirs = is_theirs
        self.known: dict[int, object] = {}
        found = self.walk(roots, self.known).changes
        self.containers = [item for item, _ in found if isinstance(item, CONTAINERS)]
        self.copies = [saved for item, saved in found if isinstance(item, CONTAINERS)]
        self.others = [pair for pair in found if not isinstance(pair[0], CONTAINERS)]
        self.current = State()
        # The names of what cannot be put back, such as a generator.
        self.iterators = {
            name
            for _, saved in found
            if isinstance(saved, dict)
            for name, value in saved.items()
            if hasattr(type(value), "__next__") and not issubclass(type(value), io.IOBase)
        }

    def capture(self) -> State:
        changed = [item for item, _ in self.changed()]
        before = self.current.changes
        is_same = {id(item) for item in changed} <= {id(item) for item, _ in before}
        if not is_same or any(differs(item, saved) for item, saved in before):
            self.current = self.walk(changed, {})
        return self.current

    def restore(self, state: State) -> None:
        for item, saved in (*self.changed(), *state.changes):
            put(item, saved)
        self.current = state

    def changed(self) -> list[tuple[Any, Any]]:
        """What differs from just after loading, with its contents then."""
        pairs = zip(self.containers, self.copies)
        try:
            found = list(compress(pairs, map(ne, self.containers, self.copies)))
        except Exception:
            found = [pair for pair in zip(self.containers, self.copies) if differs(*pair)]
        return found + [pair for pair in self.others if differs(*pair)]

    def walk(self, roots: list[Any], seen: dict[int, object]) -> State:
        key: list[object] = []
        changes = []
        queue, places = list(roots), {id(root): place for place, root in enumerate(roots)}
        for item in queue:
            seen[id(item)] = item
            saved = self.contents(item)
            if saved is not None:
                changes.append((item, saved))
            key.append((id(item) if id(item) in self.known else None, type(item)))
            for part in filterfalse(is_proxy, self.parts(item, saved)):
                if type(part) in ATOMS:
                    key.append(part)
                elif id(part) in self.known:
                    key.append((id(part),))
                else:
                    if id(part) not in places:
                        places[id(part)] = len(queue)
                        queue.append(part)
                    key.append(("new", places[id(part)]))
        return State(tuple(key), tuple(changes))

    def contents(self, item: Any) -> Any:
        """None for what cannot change, or is not the author's."""
        has_slots = hasattr(type(item), "__slots__") and self.is_theirs(type(item))
        is_class = isinstance(item, type) and self.is_theirs(item)
        is_mutable = isinstance(item, (*CONTAINERS, CellType)) or is_array(item)
        return read(item) if is_mutable or is_class or has_slots else None

    def parts(self, item: Any, saved: Any) -> Iterable[object]:
        if isinstance(saved, dict):
            yield from saved
            yield from saved.values()
        elif is_array(item):
            yield item.tobytes()
        elif saved is not None:
            yield from saved
        if isinstance(item, (tuple, frozenset)):
            yield from item
        elif isinstance(item, FunctionType):
            yield from (item.__defaults__, item.__kwdefaults__) if self.is_theirs(item) else ()
            yield from (item.__closure__, vars(item)) if self.is_theirs(item) else ()
            yield getattr(item, "__wrapped__", None)
        elif isinstance(item, (MethodType, staticmethod, classmethod)):
            yield from (item.__func__, getattr(item, "__self__", None))
        elif isinstance(item, partial):
            yield from (item.func, item.args, item.keywords)
        elif isinstance(item, (type, ModuleType)):
            if self.is_theirs(item):
                yield item.__bases__ if isinstance(item, type) else vars(item)
        elif isinstance(item, SimpleNamespace) or self.is_theirs(type(item)):
            yield from (type(item), getattr(item, "__dict__", None))
        elif hasattr(type(item), "__float__") and not is_array(item):
            yield repr(item)


def is_proxy(item: object) -> bool:
    """Such as Flask's `request`, which raises an error if it is so much as looked at."""
    if type(item) in ATOMS:
        return False
    try:
        return item.__class__ is not type(item) or hasattr(item, "__tictactell__")
    except Exception:
        return True


def is_array(item: object) -> bool:
    return type(item).__name__ == "ndarray"


def read(item: Any) -> Any:
    if isinstance(item, dict):
        return dict(item)
    if isinstance(item, set):
        return set(item)
    if isinstance(item, CONTAINERS) or is_array(item):
        return item.copy()
    if isinstance(item, type):
        return {name: value for name, value in vars(item).items() if not name.startswith("_abc")}
    names = ["cell_contents"] if isinstance(item, CellType) else type(item).__slots__
    found = {}
    for name in names:
        with suppress(AttributeError, ValueError):
            found[name] = getattr(item, name)
    return found


def differs(item: Any, saved: Any) -> bool:
    try:
        if is_array(item):
            return bool(item.tobytes() != saved.tobytes())
        return bool((item if isinstance(item, CONTAINERS) else read(item)) != saved)
    except Exception:
        # Arrays, for one, refuse to be compared.
        return True


def put(item: Any, saved: Any) -> None:
    if isinstance(item, (dict, set)):
        item.clear()
        item.update(saved)
    elif isinstance(item, (list, deque, bytearray)):
        item.clear()
        item.extend(saved)
    elif is_array(item):
        item[...] = saved
    else:
        now = read(item)
        for name in now.keys() - saved.keys():
            delattr(item, name)
        for name, value in saved.items():
            if name not in now or now[name] is not value:
                setattr(item, name, value)
