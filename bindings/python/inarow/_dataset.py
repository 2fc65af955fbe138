"""Positions with every move's exact score: their arrays, their file, and grading a policy against them."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import ILLEGAL, write_file
from ._summaries import Grades

Policy: TypeAlias = Callable[[NDArray[np.int8]], ArrayLike]

FORMAT = 1


@dataclass(frozen=True, eq=False)
class Dataset:
    """Distinct positions, with the exact score of each action for the side to move."""

    game: str
    plies: tuple[int, int]
    seed: int
    nodes: int
    """The limit for each position."""
    left_out: int
    """How many of the positions that were drawn were not proved within the limit."""
    positions: list[str] = field(repr=False)
    boards: NDArray[np.int8] = field(repr=False)
    """As `Board.to_numpy` gives them: 1 for x, -1 for o, 0 if empty."""
    turns: NDArray[np.int8] = field(repr=False)
    """1 where x is to move, and -1 where o is."""
    scores: NDArray[np.int32] = field(repr=False)
    """Pons's in drop games; elsewhere a win is 1,000,000,000 less its plies. An illegal action's is the lowest."""

    @property
    def legal(self) -> NDArray[np.bool_]:
        return np.not_equal(self.scores, ILLEGAL)

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, part: slice) -> "Dataset":
        """Some of the positions, as for a split into training and test."""
        if not isinstance(part, slice):
            raise TypeError(f"a dataset takes a slice, such as [:100], not {part!r}")
        return replace(self, **{name: getattr(self, name)[part] for name in ("positions", "boards", "turns", "scores")})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dataset):
            return NotImplemented
        same_positions = (self._settings(), self.positions) == (other._settings(), other.positions)
        return same_positions and np.array_equal(self.scores, other.scores)

    def _settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("game", "plies", "seed", "nodes", "left_out")}

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Writes an .npz file that NumPy reads with no pickling. Only `force` replaces a file, whole or not at all."""
        archive = io.BytesIO()
        np.savez_compressed(
            archive,
            settings=json.dumps({"format": FORMAT, **self._settings()}),
            positions=np.array(self.positions, np.str_),
            boards=self.boards,
            turns=self.turns,
            scores=self.scores,
            legal=self.legal,
        )
        write_file(path, archive.getvalue(), force)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Dataset":
        """Reads what `save` or `dataset(out=...)` wrote."""
        damaged = ValueError(f"{os.fspath(path)}: this is not a whole dataset")
        try:
            with np.load(path) as file:
                settings = json.loads(file["settings"].item())
                found = settings.pop("format")
                data = Dataset._from_archive(file, settings) if found == FORMAT else None
        except (EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error):
            raise damaged from None
        if data is None:
            raise ValueError(f"{os.fspath(path)}: its format is {found}, and we read {FORMAT}")
        if any(len(array) != len(data) for array in (data.boards, data.turns, data.scores)):
            raise damaged
        return data

    @staticmethod
    def _from_archive(file: Mapping[str, Any], settings: dict[str, Any]) -> "Dataset":
        arrays = {name: file[name] for name in ("boards", "turns", "scores")}
        settings["plies"] = tuple(settings["plies"])
        return Dataset(**settings, positions=file["positions"].tolist(), **arrays)

    def grade(self, policy: Policy | ArrayLike, *, batch_size: int = 4096) -> Grades:
        """Marks a function from an array of `boards` to an action for each, or the actions themselves."""
        if not len(self) or batch_size < 1:
            raise ValueError("grading needs at least one position, and one in each batch")
        played = self._scores_of(self._actions_of(policy, batch_size))
        best = self.scores.max(axis=1)
        worst = np.where(self.legal, self.scores, -ILLEGAL).min(axis=1)
        marks = {
            "positions": np.ones(len(self), np.bool_),
            "kept": (played != ILLEGAL) & (np.sign(played) == np.sign(best)),
            "best": played == best,
            "illegal": played == ILLEGAL,
        }
        is_decisive = np.sign(worst) < np.sign(best)
        overall = {name: int(np.count_nonzero(mark)) for name, mark in marks.items()}
        decisive = {name: int(np.count_nonzero(mark & is_decisive)) for name, mark in marks.items()}
        lines = [
            f"{self.game:<24}Positions   Kept the result   Best move   Illegal",
            _grade_row("all", overall),
            _grade_row("where the move matters", decisive),
        ]
        details = {"game": self.game, **overall, "decisive": decisive}
        return Grades("\n".join(lines), details, overall["positions"], overall["kept"], overall["best"])

    def _actions_of(self, policy: Policy | ArrayLike, batch_size: int) -> NDArray[np.int64]:
        if not callable(policy):
            return _as_actions(policy, len(self))
        batches = (self.boards[start : start + batch_size] for start in range(0, len(self), batch_size))
        return np.concatenate([_as_actions(policy(boards.copy()), len(boards)) for boards in batches])

    def _scores_of(self, actions: NDArray[np.int64]) -> NDArray[np.int32]:
        """A number that is no action scores as an illegal one does."""
        is_action = (actions >= 0) & (actions < self.scores.shape[1])
        scores = self.scores[np.arange(len(self)), np.where(is_action, actions, 0)]
        return np.where(is_action, scores, ILLEGAL)


def _grade_row(name: str, counts: dict[str, int]) -> str:
    kept = counts["kept"] / max(counts["positions"], 1)
    best = counts["best"] / max(counts["positions"], 1)
    return f"{name:<24}{counts['positions']:>9,}{kept:>18.1%}{best:>12.1%}{counts['illegal']:>10,}"


def _as_actions(answer: ArrayLike, count: int) -> NDArray[np.int64]:
    actions = np.asarray(answer)
    if actions.shape != (count,) or actions.dtype.kind not in "iu":
        raise ValueError(
            f"a policy gives an integer for each of {count} boards, not {actions.dtype} in {actions.shape}"
        )
    return actions.astype(np.int64)
