"""Choosing a move, and valuing all of them."""

import secrets
import threading
import time as clock
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import AnyPosition, FirstColumn, Side, Winner, as_board, name_of, refuse_kaggles_own
from ._native import Board
from ._network import Network, on_bytes

ANALYSIS_SECONDS = 2

Evaluation: TypeAlias = Callable[[Board, Side], float]


@dataclass(frozen=True, slots=True)
class Value:
    """A guess (`estimate`, for the side to move) or a proof (`winner`), never both."""

    estimate: float | None
    winner: Winner | None
    plies: int | None
    """The plies until the game ends, where known."""
    shortest: bool
    """Whether `plies` is exact. If not, the win may come sooner."""
    score: int | None
    """In a drop game, the exact score for the side to move: positive for a win, larger the sooner it comes."""
    bound: Literal["exact", "upper"] = "exact"
    """In an analysis, "upper" marks a move that is only known to be no better than this."""
    chances: float | None = None
    """In an analysis of five in a row, what the side to move can expect, from 0 to 1."""

    def __str__(self) -> str:
        return f"at best {self._in_words()}" if self.bound == "upper" else self._in_words()

    def _in_words(self) -> str:
        if self.winner is None:
            return f"{self.estimate:+.8g}"
        if self.winner == "draw":
            return "draw"
        length = "" if self.plies is None else f" {'in' if self.shortest else 'within'} {self.plies}"
        return f"{self.winner} wins{length}"


@dataclass(frozen=True, slots=True)
class Choice:
    """A player's move, and what it knew when it chose."""

    best: str
    value: Value | None
    line: list[str]
    depth: int
    nodes: int
    seconds: float
    fell_back: bool
    """Whether `perfect` or `exhaustive` ran out of time to prove a move, and played as `hard`."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """The value of every legal move, best first."""

    moves: dict[str, Value]
    line: list[str]
    depth: int
    nodes: int
    seconds: float
    balanced: list[tuple[list[str], Value]] = field(default_factory=list)
    """With `balance`, the moves or pairs that leave the game most level. `moves` then has the first move of each,
    and `depth` and `nodes` are 0, since many searches went into them."""


class Player:
    """A built-in player, such as "hard" or "alphabeta:depth=5". It keeps its tables from move to move.

    `evaluation(board, side)` replaces the evaluation of "minimax" or "alphabeta". It returns a number that
    is higher the better the board is for `side`, the side that is searching, whoever is to move.

    `network(observations)` makes "mcts" search by PUCT. For a batch of `Board.observation()`, it returns the priors
    of each one's actions, and each one's value for the side to move, from -1 to 1.
    """

    def __init__(
        self,
        name: str = "hard",
        *,
        evaluation: Evaluation | None = None,
        network: Network | None = None,
        seed: int | None = None,
        threads: int = 1,
        hash_mib: int = 64,
    ) -> None:
        refuse_kaggles_own(name)
        self.name = name
        self.evaluation = evaluation
        self.network = network
        self._options = {"seed": seed, "threads": threads, "hash_mib": hash_mib}
        settings = _native.Settings(threads, hash_mib, secrets.randbits(64) if seed is None else seed)
        self._player = _native.Player(name, settings, evaluation, network is not None)
        self._lock = threading.Lock()

    def choose(
        self, board: Board, *, depth: int | None = None, time: float | None = None, nodes: int | None = None
    ) -> Choice:
        """Picks a move. `time` is in seconds. Options in the player's name win over these limits."""
        return self._choose(board, _native.Limits(depth, time, nodes))

    def _choose(self, board: Board, limits: _native.Limits) -> Choice:
        network = None if self.network is None else on_bytes(self.network, board)
        with self._lock:
            fields = self._player.choose(board, limits, network)
        value = fields.pop("value")
        return Choice(value=value and Value(**value), **fields)

    def __call__(self, board: Board) -> str:
        return self.choose(board).best

    def __repr__(self) -> str:
        functions = "".join(f", {kind}={name_of(function)}" for kind, function in self._functions().items())
        return f"Player({self.name!r}{functions})"

    def _functions(self) -> dict[str, object]:
        """The user's own code that it calls."""
        functions = {"evaluation": self.evaluation, "network": self.network}
        return {kind: function for kind, function in functions.items() if function is not None}

    def __getstate__(self) -> dict[str, Any]:
        return {"name": self.name, **self._functions(), **self._options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Player.__init__(self, **state)


def best_move(
    position: AnyPosition,
    player: str = "hard",
    *,
    game: str | None = None,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    seed: int | None = None,
    columns_from: FirstColumn | None = None,
) -> str:
    """The move that a built-in player picks. `time` is in seconds."""
    board = as_board(position, game, columns_from)
    return Player(player, seed=seed).choose(board, depth=depth, time=time, nodes=nodes).best


def analysis_limits(depth: int | None, time: float | None, nodes: int | None) -> _native.Limits:
    """An analysis with no limit might never end, so it gets a time."""
    if depth is None and time is None and nodes is None:
        time = ANALYSIS_SECONDS
    return _native.Limits(depth, time, nodes)


def analyze(
    position: AnyPosition,
    *,
    game: str | None = None,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    threads: int = 1,
    hash_mib: int = 64,
    columns_from: FirstColumn | None = None,
    lines: int | None = None,
    moves: str | Iterable[str] | None = None,
    balance: Literal[1, 2] | None = None,
    threat: bool = False,
) -> Analysis:
    """Values every move, proving what it can. With no limit given, it takes up to 2 seconds.

    In five in a row, the best `lines` are valued exactly. `moves` are the only ones to search. `balance` finds instead
    the moves, or pairs, that leave the game most level. With `threat`, the side to move first passes.
    """
    limits = analysis_limits(depth, time, nodes)
    board = as_board(position, game, columns_from)
    settings = _native.Settings(threads, hash_mib)
    if balance is not None:
        if (lines, moves) != (None, None):
            raise ValueError("balance takes no lines and no moves")
        return _balance(board, settings, limits, balance, threat)
    chosen = moves.replace(",", " ").split() if isinstance(moves, str) else [*map(str, moves or ())]
    if moves is not None and not chosen:
        raise ValueError("moves names no move")
    fields = _native.analyze(board, settings, limits, lines, chosen, threat)
    values = {move: Value(**value) for move, value in fields.pop("moves")}
    return Analysis(moves=values, **fields)


def _balance(board: Board, settings: _native.Settings, limits: _native.Limits, plies: int, threat: bool) -> Analysis:
    started = clock.perf_counter()
    balanced = [(moves, Value(**value)) for moves, value in _native.balance(board, settings, limits, plies, threat)]
    firsts: dict[str, Value] = {}
    for moves, value in balanced:
        firsts.setdefault(moves[0], value)
    line = balanced[0][0] if balanced else []
    return Analysis(firsts, line, depth=0, nodes=0, seconds=clock.perf_counter() - started, balanced=balanced)
