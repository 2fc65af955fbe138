import math
from dataclasses import dataclass, field

import numpy as np
import pytest

import inarow
from inarow import Board, Player


def network_for(board):
    """Arbitrary, but the same for a position in any batch."""
    weights = np.random.default_rng(1).integers(-50, 50, (board.observation().size, board.action_count + 1))

    def network(observations):
        waves = np.sin(observations.reshape(len(observations), -1) @ weights + np.arange(weights.shape[1]))
        return 1.1 + waves[:, 1:], waves[:, 0] / 2

    return network


def uniform(observations):
    return np.ones((len(observations), 7)), np.zeros(len(observations))


@dataclass
class Node:
    """PUCT as the manual describes it. `total` is for the side that moved here."""

    mover: str
    prior: float = 0
    visits: int = 0
    total: float = 0
    children: dict = field(default_factory=dict)

    def visit(self, board, network):
        """Returns the value for x."""
        sign = {"x": 1, "o": -1, "draw": 0}
        if board.winner:
            value = sign[board.winner]
        elif not self.children:
            priors, values = (part[0] for part in network(board.observation()[None]))
            legal = board.legal_actions()
            self.children = {action: Node(board.turn, priors[action] / priors[legal].sum()) for action in legal}
            value = sign[board.turn] * values
        else:
            first_play = sign[self.mover] * sign[board.turn] * self.total / self.visits

            def bound(action):
                child = self.children[action]
                mean = child.total / child.visits if child.visits else first_play
                return mean + 1.4 * child.prior * math.sqrt(self.visits) / (1 + child.visits)

            action = max(self.children, key=bound)
            value = self.children[action].visit(board.after(board.move_of(action)), network)
        self.visits += 1
        self.total += sign[self.mover] * value
        return value


@pytest.mark.parametrize("game", ["connect4", "trinity", "tictactoe"])
def test_self_play_equals_the_plain_search_in_any_batch(game):
    network, simulations = network_for(Board(game=game)), 12
    starts = [Board(game=game).after(move) for move in Board(game=game).legal_moves()[:3]]
    played = inarow.self_play(network, 3, positions=starts, simulations=simulations, batch=2, noise=0, seed=1)
    rows = zip(*played, strict=True)
    assert sorted(end.moves[0] for end in played.games) == sorted(start.moves[0] for start in starts)
    for end in played.games:
        board = Board(game=game).after(end.moves[0])
        for ply, move in enumerate(end.moves[1:]):
            observation, policy, result = next(rows)
            assert (observation == board.observation()).all()
            assert result == {board.turn: 1, "draw": 0}.get(end.winner, -1)
            assert policy[board.action_of(move)] >= (policy.max() if ply >= 12 else 1 / simulations - 1e-6)
            if ply % 4 == 0:
                root = Node(board.turn)
                for _ in range(simulations + 1):
                    root.visit(board, network)
                visits = {action: child.visits for action, child in root.children.items() if child.visits}
                assert {action: round(policy[action] * simulations) for action in policy.nonzero()[0]} == visits
            board.play(move)
    assert next(rows, None) is None


def test_self_play_fills_its_batches_and_repeats_under_a_seed():
    sizes = []

    def counting(observations):
        sizes.append(len(observations))
        return uniform(observations)

    def games(seed, **options):
        return [end.notation for end in inarow.self_play(counting, 12, simulations=8, seed=seed, **options).games]

    assert games(1, batch=4) == games(1, batch=4) != games(2, batch=4)
    assert max(sizes) == np.median(sizes) == 4
    assert len(set(games(1, sampled_plies=0, noise=0))) == 1 < len(set(games(1, sampled_plies=0)))


def test_a_network_guides_mcts():
    player = Player("mcts:nodes=300", network=uniform)
    choice = player.choose(Board("12121"))
    assert (choice.best, choice.nodes) == ("1", 300)
    assert player.choose(Board("121212")).value.estimate == 1000

    def loves_the_edge(observations):
        return np.eye(7)[[6] * len(observations)], np.zeros((len(observations), 1))

    assert Player("mcts", network=loves_the_edge).choose(Board(), nodes=3).line == ["7", "7", "7"]
    result = inarow.match(Player("mcts:nodes=60", network=uniform), "random", games=30, seed=1)
    assert result.stronger == "mcts:nodes=60 with uniform"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (np.ones((1, 7)), r"returns \(priors, values\)"),
        ((np.ones((1, 6)), [0]), r"in the shape \(1, 7\)"),
        ((-np.ones((1, 7)), [0]), "not logits"),
        ((np.ones((1, 7)), [np.nan]), "from -1 to 1"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(answer, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Player("mcts", network=lambda _: answer).choose(Board())
    with pytest.raises((TypeError, ValueError), match=message):
        inarow.self_play(lambda _: answer, 1)


def test_bad_arguments_are_refused():
    with pytest.raises(ValueError, match="only mcts takes a network"):
        Player("hard", network=uniform)
    for options in [{"simulations": 0}, {"noise": 2}, {"positions": []}, {"simulations": 10**6, "batch": 100}]:
        with pytest.raises(ValueError, match=next(iter(options))):
            inarow.self_play(uniform, 100, **options)
