"""Positions with every move's exact score: their arrays, their file, and grading a policy against them."""

import json
import os
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arena import Grades
from ._native import ILLEGAL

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

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes an .npz file that NumPy reads with no pickling. An earlier file is replaced whole or not at all."""
        partial = Path(f"{os.fspath(path)}.partial")
        with partial.open("wb") as file:
            np.savez_compressed(
                file,
                settings=json.dumps({"format": FORMAT, **self._settings()}),
                positions=np.array(self.positions, np.str_),
                boards=self.boards,
                turns=self.turns,
                scores=self.scores,
                legal=self.legal,
            )
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Dataset":
        """Reads what `save` or `dataset(out=...)` wrote."""
        try:
            with np.load(path) as file:
                settings = json.loads(file["settings"].item())
                if (found := settings.pop("format")) == FORMAT:
                    arrays = {name: file[name] for name in ("boards", "turns", "scores")}
                    settings |= {"plies": tuple(settings["plies"]), "positions": file["positions"].tolist()}
                    if all(len(array) == len(settings["positions"]) for array in arrays.values()):
                        return Dataset(**settings, **arrays)
        except (EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error):
            found = FORMAT
        fault = "this is not a whole dataset" if found == FORMAT else f"its format is {found}, and we read {FORMAT}"
        raise ValueError(f"{os.fspath(path)}: {fault}")

    def grade(self, policy: Policy | ArrayLike, *, batch_size: int = 4096) -> Grades:
        """Marks a function from an array of `boards` to an action for each, or the actions themselves."""
        if not len(self) or batch_size < 1:
            raise ValueError("grading needs at least one position, and one in each batch")
        if callable(policy):
            batches = (self.boards[start : start + batch_size] for start in range(0, len(self), batch_size))
            actions = np.concatenate([_as_actions(policy(boards.copy()), len(boards)) for boards in batches])
        else:
            actions = _as_actions(policy, len(self))
        is_action = (actions >= 0) & (actions < self.scores.shape[1])
        played = np.where(is_action, self.scores[np.arange(len(self)), np.where(is_action, actions, 0)], ILLEGAL)
        best, worst = self.scores.max(axis=1), np.where(self.legal, self.scores, -ILLEGAL).min(axis=1)
        is_kept = (played != ILLEGAL) & (np.sign(played) == np.sign(best))

        def count(among: NDArray[np.bool_]) -> dict[str, int]:
            marks = {"positions": True, "kept": is_kept, "best": played == best, "illegal": played == ILLEGAL}
            return {name: int(np.count_nonzero(mark & among)) for name, mark in marks.items()}

        overall, decisive = count(np.ones(len(self), np.bool_)), count(np.sign(worst) < np.sign(best))
        lines = [f"{self.game:<24}Positions   Kept the result   Best move   Illegal"]
        for name, row in (("all", overall), ("where the move matters", decisive)):
            kept, found = (row[key] / max(row["positions"], 1) for key in ("kept", "best"))
            lines.append(f"{name:<24}{row['positions']:>9,}{kept:>18.1%}{found:>12.1%}{row['illegal']:>10,}")
        details = {"game": self.game, **overall, "decisive": decisive}
        return Grades("\n".join(lines), details, overall["positions"], overall["kept"], overall["best"])


def _as_actions(answer: ArrayLike, count: int) -> NDArray[np.int64]:
    actions = np.asarray(answer)
    if actions.shape != (count,) or actions.dtype.kind not in "iu":
        raise ValueError(
            f"a policy gives an integer for each of {count} boards, not {actions.dtype} in {actions.shape}"
        )
    return actions.astype(np.int64)
