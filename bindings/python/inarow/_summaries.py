"""Results that print as the command line prints them."""

import json
from dataclasses import dataclass, fields
from typing import Any, TypeVar


@dataclass(frozen=True, repr=False)
class Summary:
    text: str
    """The summary as the command line prints it."""
    details: dict[str, Any]
    """Everything that the command line gives under --json."""

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class MatchResult(Summary):
    """How a match went. Results and Elo are the first player's, against all the others."""

    games: int
    distinct: int
    wins: int
    draws: int
    losses: int
    elo: float | None
    elo_error: float | None
    """Half the width of the 95% interval. Like `elo`, it is None where it is infinite."""
    stronger: str | None
    """The player who is shown to be the strongest, if the games can tell."""
    seed: int


@dataclass(frozen=True, repr=False)
class Grades(Summary):
    """In how many positions a player kept the proven result, and in how many it played a best move."""

    positions: int
    kept: int
    best: int


@dataclass(frozen=True, repr=False)
class Tuned(Summary):
    """The numbers that a tuning found, and how they did in a fresh match against those that it started from."""

    values: dict[str, float]
    elo: float | None
    elo_error: float | None
    """Half the width of the 95% interval. Like `elo`, it is None where it is infinite."""
    gain: bool
    """Whether the match shows them to be stronger."""
    seed: int


Kind = TypeVar("Kind", bound=Summary)


def summarise(kind: type[Kind], text: str, encoded: str) -> Kind:
    details = json.loads(encoded)
    figures = {**details.get("players", [{}])[0], **details, "text": text, "details": details}
    return kind(**{field.name: figures[field.name] for field in fields(kind)})
