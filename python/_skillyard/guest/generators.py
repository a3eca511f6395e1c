"""Random generators that the warm process made would else give every call the same numbers."""

import contextlib
import random
import sys
from collections.abc import Iterator
from typing import Any

_unseeded: dict[random.Random, None] = {}


@contextlib.contextmanager
def noting_generators() -> Iterator[None]:
    """Finds those that packages make for themselves, as Faker does. One with a seed of its own keeps it."""
    real = random.Random.seed

    def seed(self: random.Random, a: Any = None, *args: Any, **kwargs: Any) -> None:
        _unseeded.pop(self, None)
        if a is None:
            _unseeded[self] = None
        real(self, a, *args, **kwargs)

    setattr(random.Random, "seed", seed)  # noqa: B010
    try:
        yield
    finally:
        setattr(random.Random, "seed", real)  # noqa: B010


def reseed(seed: float | None = None) -> None:
    if seed is not None:
        random.seed(seed)
    for index, generator in enumerate(_unseeded):
        generator.seed(None if seed is None else f"{seed} {index}")
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(None if seed is None else list(divmod(int(seed * 2**53), 2**32)))
