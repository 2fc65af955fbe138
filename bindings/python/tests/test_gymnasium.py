import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env

import inarow
from inarow import Board
from inarow.gymnasium import GAMES, Env, VectorEnv


def first_legal(observations):
    return observations["action_mask"].argmax(axis=1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", GAMES)
def test_gymnasiums_own_checker_passes(name):
    check_env(gymnasium.make(f"inarow/{name}-v0").unwrapped, skip_render_check=name != "Connect4")


def test_the_usual_wrappers_take_it():
    env = gymnasium.make("inarow/Connect4-v0", opponent="alphabeta:depth=2", side="x")
    env = wrappers.FrameStackObservation(wrappers.FlattenObservation(wrappers.RecordEpisodeStatistics(env)), 2)
    observation, info = env.reset(seed=1)
    while "episode" not in info:
        observation, *_, info = env.step(env.get_wrapper_attr("action_masks")().argmax())
    assert (observation.shape, info["episode"]["r"], env.unwrapped.board.winner) == ((2, 84), -1, "o")

    games = wrappers.vector.RecordEpisodeStatistics(VectorEnv("connect4", 3, opponent="alphabeta:depth=2", side="x"))
    games = wrappers.vector.FlattenObservation(games)
    observations, infos = games.reset(seed=1)
    while "episode" not in infos:
        observations, *_, infos = games.step(games.unwrapped.action_masks().argmax(axis=1))
    assert (observations.shape, infos["episode"]["r"].tolist()) == ((3, 91), [-1, -1, -1])
    games.close()
    assert gymnasium.make_vec("inarow/TicTacToe-v0", 2).reset(seed=1)[0].shape == (2, 3, 3, 2)


def test_an_illegal_action_loses_and_a_game_can_start_anywhere():
    env = Env("tictactoe", positions=["b2 a1 b1 a2"])
    observation, info = env.reset()
    assert (observation.sum(), info["player"], env.step(7)[1:3]) == (4, 0, (1, True))
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    assert env.reset(options={"position": "b2"})[1]["player"] == 1
    assert env.step(4)[1:3] == (-1, True)
    with pytest.raises(ValueError, match=r"positions\[1\]: the game is over"):
        Env(positions=["4", "1212121"])


@pytest.mark.parametrize("game", ["connect4", "trinity", "tictactoe"])
@pytest.mark.parametrize("start", [{"side": "x"}, {"side": "o"}, {"plies": 3}])
def test_a_batch_opponent_plays_the_games_of_the_single_environment(game, start):
    if "plies" in start:
        board = Board(game=game)
        for _ in range(start["plies"]):
            board.play(board.legal_moves()[-1])
        start = {"positions": [board]}
    vector, chance = VectorEnv(game, 3, opponent=first_legal, **start), np.random.default_rng(1)
    plain = [Env(game, lambda board: board.move_of(min(board.legal_actions())), **start) for _ in range(3)]
    seen, _ = vector.reset()
    expected = [(each.reset()[0], 0, False) for each in plain]
    for _ in range(40):
        np.testing.assert_equal(seen["observation"], [step[0] for step in expected])
        np.testing.assert_equal(vector.action_masks(), [each.action_masks() for each in plain])
        actions = (chance.random(seen["action_mask"].shape) * seen["action_mask"]).argmax(axis=1)
        steps = zip(plain, actions, expected, strict=True)
        expected = [(each.reset()[0], 0, False) if last[2] else each.step(action)[:3] for each, action, last in steps]
        seen, rewards, ended, *_ = vector.step(actions)
        assert list(zip(rewards, ended, strict=True)) == [step[1:] for step in expected]


def test_a_named_opponent_starts_from_given_positions_too():
    seen, infos = inarow.VectorEnv("connect4", 40, 1, "random", positions=["4", "12"]).reset()
    stones = seen["observation"].sum(axis=(1, 2, 3))
    assert set(zip(stones, infos["player"], strict=True)) == {(1, 1), (2, 0)}


def test_an_observation_is_the_stones_and_trinitys_state(boards):
    for board in boards[::7]:
        planes = board.observation()
        assert (planes[..., 0] - planes[..., 1] == board.to_numpy(board.turn)).all()
        assert (board.observation("x")[..., 0] == board.observation("o")[..., 1]).all()
        if board.phase is not None:
            assert (planes[..., 2] == (np.indices((9, 9)).sum(axis=0) % 3 == board.phase)).all()
            assert (planes[..., 3] == (board.placements_left == 2)).all()
            for plane, kind in enumerate(["mystic", "bomb", "sabotage"], 4):
                assert planes[..., plane].ravel().tolist() == [board.special(*at) == kind for at in np.ndindex(9, 9)]
