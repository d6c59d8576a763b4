"""Hands every source of chance over to the search: `random`, NumPy and the order of a set."""

from __future__ import annotations

import gc
import importlib
import os
import pickle
import random
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator, MutableSequence, Sequence
from typing import Any

from .chance import Chance

# Beyond this many members of sets, their order is sampled.
MAX_ORDERED = 16


def install(chance: Chance) -> None:
    own_choices = random.Random.choices

    def randrange(_: object, start: int, stop: int | None = None, step: int = 1) -> int:
        numbers = range(start) if stop is None else range(start, stop, step)
        if not numbers:
            raise ValueError("empty range for randrange()")
        return numbers[chance.below((numbers[-1] - numbers[0]) // numbers.step + 1)]

    def choice(_: object, seq: Sequence[object]) -> object:
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return seq[chance.below(len(seq))]

    def choices(
        generator: random.Random, population: Any, weights: Any = None, **named: Any
    ) -> list[object]:
        if "cum_weights" in named or (weights is not None and len(weights) != len(population)):
            return own_choices(generator, population, weights, **named)
        if weights is not None:
            population = [item for item, weight in zip(population, weights) if weight > 0]
        return [choice(generator, population) for _ in range(named.get("k", 1))]

    def sample(_: object, population: Any, k: int, counts: Any = None) -> list[object]:
        left = list(population)
        if counts:
            left = [item for item, count in zip(left, counts) for _ in range(count)]
        if not 0 <= k <= len(left):
            raise ValueError("Sample larger than population or is negative")
        return [left.pop(chance.below(len(left))) for _ in range(k)]

    def shuffle(_: object, x: MutableSequence[object]) -> None:
        for index in range(len(x) - 1):
            other = index + chance.below(len(x) - index)
            x[index], x[other] = x[other], x[index]

    methods: dict[str, Callable[..., object]] = {
        "random": lambda _: chance.fraction(),
        "getrandbits": lambda _, k: chance.below(1 << k),
        "randint": lambda _, a, b: randrange(_, a, b + 1),
        **{method.__name__: method for method in (randrange, choice, choices, sample, shuffle)},
    }
    shared = random.Random()
    for name, method in methods.items():
        setattr(random.Random, name, method)
        setattr(random.SystemRandom, name, method)
        setattr(random, name, getattr(shared, name))
    vars(os)["urandom"] = lambda size: chance.bits(8 * size).to_bytes(size, "little")
    vars(secrets).update(randbelow=chance.below, randbits=chance.bits, choice=random.choice)


def take_over_numpy(chance: Chance) -> None:
    """The usual draws of one value are searched. Any other is noticed, and so sampled."""
    if "numpy" not in sys.modules or chance.spies:
        return
    with chance.aside():
        module = importlib.import_module("numpy.random")
    own = dict(vars(module))
    module.seed(chance.seed + chance.run.luck.seed)
    generators: list[Any] = []

    def choice(a: Any, *more: object, p: Any = None, **named: object) -> object:
        if more or named:
            return own["choice"](a, *more, p=p, **named)
        items = sys.modules["numpy"].asarray(a)
        if items.ndim > 1:
            return own["choice"](a)
        items = range(a) if items.ndim == 0 else items
        return random.choices(items, p)[0]

    def searched(name: str, most: int, draw: Callable[..., object]) -> Callable[..., object]:
        def function(*given: Any, **named: object) -> object:
            return (own[name] if named or len(given) > most else draw)(*given, **named)

        return function

    def states() -> bytes:
        return pickle.dumps([generator.state for generator in generators])

    def spy(seed: int) -> Callable[[], bool]:
        if not generators:
            # They cannot be patched, so they are found once and then compared.
            kind = module.BitGenerator
            generators.extend(it for it in gc.get_objects() if issubclass(type(it), kind))
        if seed != chance.seed:
            for generator in generators:
                generator.state = type(generator)(seed).state
        before = states()
        return lambda: states() != before

    vars(module).update(
        choice=choice,
        randint=searched("randint", 2, random.randrange),
        uniform=searched("uniform", 2, lambda low=0, high=1: random.uniform(low, high)),
        **{name: searched(name, 0, random.random) for name in ("rand", "random")},
    )
    chance.spies.append(spy)


def ordered_set(chance: Chance, order: list[object]) -> type[set[Any]]:
    """A set whose order is drawn. `order` keeps it for the game, as a process would."""

    class OrderedByChance(set[Any]):
        def __iter__(self) -> Iterator[Any]:
            items = list(super().__iter__())
            if len(items) < 2 or all(map(has_steady_hash, items)):
                return iter(items)
            chance.count += 1
            new = [item for item in items if item not in order]
            if len(order) + len(new) > MAX_ORDERED:
                chance.run.is_sampled = True
                return iter(sorted(items, key=lambda item: hash((chance.run.luck.seed, item))))
            for item in new:
                order.insert(chance.below(len(order) + 1), item)
            return iter(sorted(items, key=order.index))

        def pop(self) -> Any:
            for item in self:
                self.remove(item)
                return item
            return super().pop()

    def keeping_type(name: str) -> Callable[..., object]:
        def method(*sets: Iterable[object]) -> object:
            result = getattr(set, name)(*sets)
            return result if result is NotImplemented else OrderedByChance(result)

        return method

    operators = [f"__{side}{name}__" for name in ("and", "or", "sub", "xor") for side in ("", "r")]
    for name in ["copy", "difference", "intersection", "symmetric_difference", "union", *operators]:
        setattr(OrderedByChance, name, keeping_type(name))
    OrderedByChance.__name__ = "set"
    return OrderedByChance


def has_steady_hash(item: object) -> bool:
    """Numbers come out of a set in the same order on every run, and text does not."""
    if isinstance(item, tuple):
        return all(map(has_steady_hash, item))
    return hasattr(item, "__float__")
