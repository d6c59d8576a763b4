"""Seeds every source of random numbers, and notices when one is drawn from."""

from __future__ import annotations

import gc
import os
import pickle
import random
import sys
from collections.abc import Callable
from typing import Any


class Randomness:
    def __init__(self, seed: int) -> None:
        self.is_drawn = False
        self.numpy_generators: list[Any] = []
        self.numpy_state = b""
        self.entropy = random.Random(seed)
        draw, bits, own_seed = random.Random.random, random.Random.getrandbits, random.Random.seed

        def urandom(size: int) -> bytes:
            self.is_drawn = True
            return bits(self.entropy, 8 * size).to_bytes(size, "little")

        def seeded(generator: random.Random, a: Any = None, version: int = 2) -> None:
            own_seed(generator, bits(self.entropy, 64) if a is None else a, version)

        methods: dict[str, Callable[..., object]] = {
            "random": self.watched(draw),
            "getrandbits": self.watched(bits),
            "seed": seeded,
        }
        shared = vars(random)["_inst"]
        for name, method in methods.items():
            setattr(random.Random, name, method)
            setattr(random, name, getattr(shared, name))
        # SystemRandom and secrets draw from this, and NumPy seeds itself with it.
        vars(os)["urandom"] = vars(random)["_urandom"] = urandom
        random.seed()

    def watched(self, method: Callable[..., object]) -> Callable[..., object]:
        def drawing(*arguments: object) -> object:
            self.is_drawn = True
            return method(*arguments)

        return drawing

    def reseed(self, seed: int) -> None:
        """Makes runs repeat even where the file seeds itself with the time."""
        self.entropy.seed(seed)
        random.seed()
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed(seed)
            # NumPy's generators cannot be patched, so they are found once and then compared.
            self.numpy_generators = self.numpy_generators or [
                it for it in gc.get_objects() if issubclass(type(it), numpy_random.BitGenerator)
            ]
        self.was_drawn()

    def was_drawn(self) -> bool:
        """Whether any number was drawn since this was last asked."""
        was_drawn, self.is_drawn = self.is_drawn, False
        before = self.numpy_state
        states = [generator.state for generator in self.numpy_generators]
        if numpy_random := sys.modules.get("numpy.random"):
            self.numpy_state = pickle.dumps([states, numpy_random.get_state()])
        return was_drawn or before != self.numpy_state
