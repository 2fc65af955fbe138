import inarow


def minimax_with(maximises):
    def value(board, depth, ply, side):
        if board.winner:
            return {side: float("inf"), "draw": 0}.get(board.winner, float("-inf"))
        if ply == depth:
            return board.evaluate("centre", side)
        values = [value(board.after(move), depth, ply + 1, side) for move in board.legal_moves()]
        return max(values) if maximises(board, ply, side) else min(values)

    def search(board, depth):
        values = {move: value(board.after(move), depth, 1, board.turn) for move in board.legal_moves()}
        return max(values.items(), key=lambda item: item[1])

    return search


def check(search):
    return inarow.check(search, game="trinity", depth=2, positions=12)


def test_a_right_search_is_cleared_with_or_without_its_values():
    right = minimax_with(lambda board, ply, side: board.turn == side)
    assert check(right).fault is None
    assert "only its moves were checked" in check(lambda board, depth: right(board, depth)[0]).text
    assert check("alphabeta").fault is None


def test_a_slip_is_named():
    found = check(minimax_with(lambda board, ply, side: ply % 2 == 0))
    assert (found.fault, found.depth, found.details["slip"]) == ("value", 2, "sides")
    assert found.got != found.expected


def test_an_exception_is_a_crash():
    found = check(lambda board, depth: 1 / 0)
    assert found.fault == "crash"
    assert "ZeroDivisionError" in found.text
