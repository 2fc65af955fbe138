"""Boards as Kaggle shows them to an agent."""

from collections.abc import Mapping
from typing import Any

from .._native import Board

# Kaggle's seconds for a move, and for overruns in a whole game.
ACT_TIMEOUT = 2
OVERAGE = 60


class _Struct(dict[str, Any]):
    """Agents read and write both `observation.board` and `observation["board"]`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def configuration(board: Board) -> Any:
    """The configuration that Kaggle would give an agent for this board's game."""
    if board.family != "drop":
        raise ValueError(f"a Kaggle agent (a function of two arguments) plays drop games, not {board.game}")
    limits = {"episodeSteps": 1000, "actTimeout": ACT_TIMEOUT, "runTimeout": 1200, "agentTimeout": 60, "timeout": 2}
    return _Struct(rows=board.rows, columns=board.columns, inarow=board.line_length, **limits)


def observation(board: Board) -> Any:
    """The observation that Kaggle would give the side to move."""
    cells = [".xo".index(stone) for row in board.cells for stone in row]
    step = len(cells) - cells.count(0)
    return _Struct(board=cells, mark=".xo".index(board.turn), step=step, remainingOverageTime=OVERAGE)


def board(observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> Board:
    """The board that Kaggle is showing an agent."""
    rows = configuration["rows"]
    columns = configuration["columns"]
    cells = observation["board"]
    game = f"drop:{columns}x{rows}:{configuration['inarow']}"
    try:
        Board(game=game)
    except ValueError as error:
        raise ValueError(f"inarow cannot play this size ({error}): change the configuration to fit") from None
    if len(cells) != rows * columns or not {*cells} <= {0, 1, 2} or observation["mark"] not in (1, 2):
        raise ValueError(f"an observation has a board of {rows * columns} cells, each 0, 1 or 2, and a mark of 1 or 2")
    stones = [[(0, 1, -1)[cell] for cell in cells[start : start + columns]] for start in range(0, len(cells), columns)]
    return Board.from_numpy(stones, game, turn="x" if observation["mark"] == 1 else "o")
