"""An agent's file, run as Kaggle runs it."""

import os
import re
import sys
import tokenize
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class AgentFile:
    """The source is kept, so that a worker on another machine needs no copy of the file."""

    path: str
    source: str

    @staticmethod
    def read(path: str | os.PathLike[str]) -> "AgentFile":
        with tokenize.open(path) as file:
            source = file.read()
        compile(source, path, "exec")
        return AgentFile(os.fspath(path), source)

    def mentions_step(self) -> bool:
        return re.search(r"\bstep\b", self.source) is not None

    def run(self) -> Callable[..., Any]:
        """The last callable that the file defines. While it runs, it can import the files beside it."""
        names: dict[str, Any] = {}
        folder = os.path.dirname(self.path)
        sys.path.append(folder)
        try:
            exec(compile(self.source, self.path, "exec"), names)
        finally:
            sys.path.remove(folder)
        callables: list[Callable[..., Any]] = [value for value in names.values() if callable(value)]
        if not callables:
            raise ValueError(f"{self.path} defines no function to be the agent")
        return callables[-1]
