"""Fitting a player's numbers by games."""

import inspect
import json
import math
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from numbers import Integral, Real
from typing import Any

from . import _chunks, _native
from ._arguments import Path, name_of, terms
from ._search import Player
from ._seats import Seat, label, seat, source_file
from ._summaries import Tuned, summarise


def _parameter(function: Callable[..., Any], name: str, bounds: tuple[float, float]) -> dict[str, object]:
    """It starts at its default, and is whole if that and both its bounds are."""
    argument = inspect.signature(function).parameters.get(name)
    if argument is None or not isinstance(argument.default, Real):
        raise ValueError(f"{name_of(function)} has no argument {name} with a number as its default, to start from")
    if not (isinstance(bounds, tuple | list) and len(bounds) == 2 and all(isinstance(end, Real) for end in bounds)):
        raise ValueError(f"the range of {name} is (low, high), not {bounds!r}")
    numbers: dict[str, Any] = {"start": argument.default, "low": bounds[0], "high": bounds[1]}
    if not all(math.isfinite(number) for number in numbers.values()):
        raise ValueError(f"the default and the range of {name} must be finite")
    is_whole = all(isinstance(number, Integral) for number in numbers.values())
    return {"name": name, "is_whole": is_whole} | {key: float(number) for key, number in numbers.items()}


def _as_function(
    player: Callable[..., Any], ranges: Mapping[str, tuple[float, float]], game: str
) -> tuple[str, Callable[[list[float]], str | Seat]]:
    """The parameters as JSON, and what seats the player with values for them."""
    function = player.evaluation if isinstance(player, Player) else player
    if function is None:
        raise ValueError("a Player is tuned by the arguments of its evaluation, and this one has none")
    parameters = [_parameter(function, name, bounds) for name, bounds in ranges.items()]

    def seat_with(values: list[float]) -> str | Seat:
        pairs = zip(parameters, values, strict=True)
        keywords = {str(each["name"]): int(value) if each["is_whole"] else value for each, value in pairs}
        bound: Callable[..., Any] = partial(function, **keywords)
        return seat(Player(player.name, evaluation=bound) if isinstance(player, Player) else bound, game)

    return json.dumps(parameters), seat_with


def tune(
    player: str | Callable[..., Any],
    ranges: Mapping[str, tuple[float, float]] | None = None,
    *,
    game: str | None = None,
    games: int | None = None,
    test_games: int | None = None,
    only: Iterable[str] | None = None,
    seed: int | None = None,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    clock: str | None = None,
    margin: float | None = None,
    timeout: float | None = None,
    out: Path | None = None,
    resume: bool = False,
    plot: Path | None = None,
    force: bool = False,
    concurrency: int | None = None,
    progress: bool | None = None,
) -> Tuned:
    """Fits a player's numbers as `inarow tune` does, whose flags the keywords are. Times are in seconds.

    The numbers of a function, or of a Player's evaluation, are the arguments that `ranges` names, each with its lowest
    and highest value. They start at their defaults. A "course:FOLDER" or "ugi:COMMAND" player declares its own.
    """
    _chunks.check_concurrency(concurrency)
    if isinstance(player, str) == bool(ranges):
        raise ValueError("a function needs ranges, as in {'centre': (0, 10)}, and an outside player declares its own")
    counts = {"games": games, "test_games": test_games, "seed": seed, "depth": depth, "nodes": nodes}
    options = terms(counts, {"time": time, "margin": margin, "timeout": timeout})
    options |= {"game": game, "player": label(player), "clock": clock}
    options["only"] = only if only is None else only.split(",") if isinstance(only, str) else list(only)
    source = source_file(player)
    outputs = {"out": out, "report": plot, "resume": resume, "force": force, "inputs": [source] if source else []}
    function = None
    if not isinstance(player, str):
        function = _as_function(player, ranges or {}, game or "connect4")
        concurrency = concurrency or 1
    with ExitStack() as stack:

        def begin(total: int) -> _chunks.Progress:
            return stack.enter_context(_chunks.progress(progress, total, "games"))

        encoded = json.dumps(options), json.dumps(outputs, default=os.fspath)
        return summarise(Tuned, *_native.tune(*encoded, function, concurrency, begin))
