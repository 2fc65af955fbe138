"""Checking a proof file."""

from dataclasses import dataclass

from . import _native
from ._arguments import Path, Winner


@dataclass(frozen=True, slots=True)
class Proof:
    """What a proof file has been checked to prove."""

    game: str
    position: str
    winner: Winner
    plies: int | None
    line: list[str]
    """The longest in the proof, which has `plies` moves. A draw has neither."""
    positions: int


def verify(path: Path) -> Proof:
    """Checks a proof by the rules alone, as `inarow verify` does. One that does not hold raises ValueError."""
    return Proof(**_native.verify(path))
