"""A board as text for a terminal, as SVG for a notebook, and as pixels for a video."""

import numpy as np
from numpy.typing import NDArray

from ._native import Board

CELL = 36
LETTERS = {"mystic": "M", "bomb": "B", "sabotage": "S"}
SYMBOLS = {"mystic": "◆", "bomb": "✸", "sabotage": "⇄"}
FILLS = {"x": "#d92f3c", "o": "#f7c531", ".": "#eef2fb"}
FRAME = "#2454b8"
SPECIAL_FILLS = {"mystic": "#1fa6b8", "bomb": "#b03ac0", "sabotage": "#596175"}

RENDER_MODES = ["ansi", "human", "rgb_array"]


def _column_labels(board: Board) -> list[str]:
    return [str(column + 1) if board.family == "drop" else chr(ord("a") + column) for column in range(board.columns)]


def _status(board: Board) -> str:
    if board.winner:
        return "draw" if board.winner == "draw" else f"{board.winner} won"
    if board.phase is None:
        return f"{board.turn} to move"
    return f"{board.turn} to move, phase {board.phase}, {board.placements_left} left"


def as_text(board: Board) -> str:
    def symbol(row: int, column: int, stone: str) -> str:
        special = board.special(row, column)
        return LETTERS[special] if special and stone == "." else stone

    lines = [" ".join(_column_labels(board))]
    lines += [" ".join(symbol(row, *cell) for cell in enumerate(stones)) for row, stones in enumerate(board.cells)]
    if board.family != "drop":
        lines = [f"{number or '':>2} {line}" for number, line in enumerate(lines)]
    return "\n".join([*lines, _status(board)])


def _text(x: float, y: float, text: object, fill: str = "#fff", size: int = 12) -> str:
    return f'<text x="{x}" y="{y}" dy=".35em" fill="{fill}" font-size="{size}">{text}</text>'


def _cell(board: Board, row: int, column: int, x: int, y: int) -> str:
    stone = board.cells[row][column]
    special = board.special(row, column)
    ring = ' stroke="#fff" stroke-width="3"' if (row, column) in board.winning_cells else ""
    disc = f'<circle cx="{x}" cy="{y}" r="15" fill="{FILLS[stone]}"{ring}/>'
    # The sides differ in shape as well as in colour.
    if stone == "x":
        return f'{disc}<path d="M{x - 5} {y - 5}l10 10m0-10l-10 10" stroke="#fff" stroke-width="2"/>'
    if stone == "o":
        return f'{disc}<circle cx="{x}" cy="{y}" r="6" fill="none" stroke="#4a3700" stroke-width="2"/>'
    return disc + (_text(x, y, SYMBOLS[special], "#596175", 16) if special else "")


def as_svg(board: Board) -> str:
    left = 8 if board.family == "drop" else 24
    top = 22
    xs = [left + CELL // 2 + CELL * column for column in range(board.columns)]
    ys = [top + CELL // 2 + CELL * row for row in range(board.rows)]
    width = left + CELL * board.columns + 8
    height = top + CELL * board.rows + 26
    parts = [f'<rect width="{width}" height="{height}" rx="10" fill="{FRAME}"/>']
    parts += [_text(x, 12, label) for x, label in zip(xs, _column_labels(board), strict=True)]
    parts += [_text(13, y, row + 1) for row, y in enumerate(ys) if board.family != "drop"]
    parts += [_cell(board, row, column, x, y) for row, y in enumerate(ys) for column, x in enumerate(xs)]
    parts.append(_text(width / 2, height - 13, _status(board), size=13))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" aria-label="{board.position}" font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )


def as_pixels(board: Board) -> NDArray[np.uint8]:
    """Height by width by red, green and blue. A winning stone has a white ring, and a special cell a coloured dot."""
    size = 2 * CELL
    distance = np.hypot(*(np.indices((size, size)) - (size - 1) / 2))[..., None]
    winning = board.winning_cells

    def tile(row: int, column: int) -> NDArray[np.float64]:
        stone = board.cells[row][column]
        special = board.special(row, column)
        discs = [(size, FRAME), (33 if (row, column) in winning else 0, "#ffffff"), (29, FILLS[stone])]
        discs += [(10, SPECIAL_FILLS[special])] if special and stone == "." else []
        pixels = np.zeros((size, size, 3))
        for radius, colour in discs:
            pixels += np.clip(radius - distance, 0, 1) * (list(bytes.fromhex(colour[1:])) - pixels)
        return pixels

    rows = [np.hstack([tile(row, column) for column in range(board.columns)]) for row in range(board.rows)]
    return np.asarray(np.vstack(rows).round(), np.uint8)


def check_render_mode(mode: str | None) -> None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode is 'ansi', 'human', 'rgb_array' or None, not {mode!r}")


def rendered(board: Board, mode: str | None) -> str | NDArray[np.uint8] | None:
    """What an environment's `render` gives."""
    if mode == "rgb_array":
        return as_pixels(board)
    if mode == "human":
        print(board)
    return str(board) if mode == "ansi" else None
