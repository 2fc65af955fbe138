"""Turns whatever a user passes as a player into something that the referee can call."""

import inspect
import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from . import kaggle
from ._arguments import name_of, refuse_kaggles_own
from ._native import Board, Limits, Stopwatch
from ._search import Player
from ._watchdog import Overtime, watched
from .kaggle._agent_file import AgentFile
from .kaggle._hosting import HostedAgent, IllegalColumn, OutOfOverage

AnyPlayer: TypeAlias = str | Callable[[Board], str] | kaggle.Agent
"""A built-in player's name, "ugi:COMMAND", a Player, a function from a board to a move, or a Kaggle agent."""

PACKAGE = Path(__file__).parent
# A search looks at the clock only every few hundred evaluations, and those in Python are slow.
SEARCH_LAG_SECONDS = 1.0


class Answer(NamedTuple):
    """What a player gave for a move, which the referee has yet to check, and what its search found."""

    chosen: object
    nodes: int | None = None
    depth: int | None = None
    value: float | None = None


class Forfeit(NamedTuple):
    reason: Literal["time", "illegal", "crash"]
    detail: str
    stderr: str = ""


@dataclass(frozen=True)
class Seat:
    """Asks a player for a move, and turns whatever goes wrong into a forfeit."""

    player: Callable[[Board], str]

    def afresh(self) -> "Seat":
        """The seat for a new game, which shares nothing with the games of other threads."""
        return Seat(self.player.afresh()) if isinstance(self.player, HostedAgent) else self

    def unclocked_seconds(self) -> float:
        """How much of the time for its last move is not the player's to pay."""
        return self.player.lead_in_seconds if isinstance(self.player, HostedAgent) else 0.0

    def __call__(self, board: Board, limits: Limits, patience: float | None) -> Answer | Forfeit:
        if isinstance(self.player, HostedAgent) and (allowed := self.player.time_allowed(board)) is not None:
            patience = allowed
        lag = SEARCH_LAG_SECONDS if isinstance(self.player, Player) else 0
        stopwatch = Stopwatch()

        def is_overdue() -> bool:
            if patience is None:
                return False
            return stopwatch.seconds() - self.unclocked_seconds() > patience + lag or limits.is_stopped()

        overtime = f"no move within {patience or 0:g}s"
        try:
            answer = watched(lambda: self._answer(board, limits), is_overdue)
        except Overtime as error:
            return Forfeit("time", overtime, _traceback(error, with_message=False))
        except OutOfOverage as error:
            return Forfeit("time", str(error))
        except IllegalColumn as error:
            return Forfeit("illegal", str(error))
        except BaseException as error:
            detail = f"raised {type(error).__name__}: {error}"[:300] + self._advice(error)
            return Forfeit("crash", detail, _traceback(error, with_message=True))
        return Forfeit("time", overtime) if is_overdue() else answer

    def _advice(self, error: BaseException) -> str:
        """A function's kind is told by its number of arguments, and one of the other kind trips on what it gets."""
        if isinstance(self.player, HostedAgent) and isinstance(error, AttributeError) and hasattr(Board, str(error)):
            return "; with two arguments it is taken for a Kaggle agent, and a function of a Board has one"
        is_misused = isinstance(error, AttributeError | TypeError) and re.search("Board'|'NoneType'", str(error))
        if not is_misused or isinstance(self.player, Player | HostedAgent):
            return ""
        return "; it was given only a Board, so if it is a Kaggle agent, pass inarow.kaggle.player(agent)"

    def _answer(self, board: Board, limits: Limits) -> Answer:
        if isinstance(self.player, Player):
            choice = self.player._choose(board, limits)
            return Answer(choice.best, choice.nodes, choice.depth)
        return Answer(self.player(board))


def _traceback(error: BaseException, with_message: bool) -> str:
    """The end of the traceback, without our own frames."""
    frames = [each for each in traceback.extract_tb(error.__traceback__) if PACKAGE not in Path(each.filename).parents]
    message = traceback.format_exception_only(error) if with_message else []
    lines = "".join(traceback.format_list(frames) + message)[-4000:]
    return f"Traceback (most recent call last):\n{lines}".rstrip()


def _required_arguments(function: Callable[..., Any]) -> int:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return 1
    positional = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    return sum(each.kind in positional and each.default is each.empty for each in parameters)


def label(player: AnyPlayer) -> str:
    refuse_kaggles_own(player)
    if isinstance(player, Player):
        return " with ".join([player.name, *map(name_of, player._functions().values())])
    return player if isinstance(player, str) else name_of(player)


def source_file(player: AnyPlayer) -> str | None:
    """The file that has a player's code, which no output may replace."""
    if isinstance(player, HostedAgent):
        return player.agent.path if isinstance(player.agent, AgentFile) else source_file(player.agent)
    return inspect.getsourcefile(player) if inspect.isfunction(player) else None


def seat(player: AnyPlayer, game: str) -> str | Seat:
    """A name stays a name, for the library to play. So does a plain Player, which the match then seeds."""
    if isinstance(player, str) or (isinstance(player, Player) and not player._functions()):
        return label(player)
    if not callable(player):
        raise TypeError(f"a player is a name such as 'hard' or a function, not {player!r}")
    function: Callable[..., Any] = player
    if isinstance(function, HostedAgent) or _required_arguments(function) == 2:
        kaggle.configuration(Board(game=game))  # Refuses a game that is not ConnectX.
        return Seat(function if isinstance(function, HostedAgent) else kaggle.player(function)).afresh()
    return Seat(function)
