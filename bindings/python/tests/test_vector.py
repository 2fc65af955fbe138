import numpy as np
import pytest

from inarow import Board, VectorEnv
from inarow.pettingzoo import raw_env


def random_actions(observations, chance):
    return (chance.random(observations["action_mask"].shape) * observations["action_mask"]).argmax(axis=1)


@pytest.mark.parametrize("game", ["connect4", "trinity", "tictactoe", "drop:9x4:5", "free:4x7:3", "free:12x12:5:renju"])
def test_it_equals_the_pettingzoo_environment_step_for_step(game):
    vector, plain, chance = VectorEnv(game, 4), [raw_env(game) for _ in range(4)], np.random.default_rng(1)
    (seen, infos), ended, games = vector.reset(), [False] * 4, 0
    for each in plain:
        each.reset()
    for _ in range(300):
        for index, each in enumerate(plain):
            expected = each.observe(each.agent_selection)
            assert each.agent_selection == f"player_{infos['player'][index]}"
            np.testing.assert_equal(seen["observation"][index], expected["observation"])
            np.testing.assert_equal(seen["action_mask"][index], 1 if ended[index] else expected["action_mask"])
        actions, actors = random_actions(seen, chance), [each.agent_selection for each in plain]
        for each, action, was_over in zip(plain, actions, ended, strict=True):
            each.reset() if was_over else each.step(action)
        seen, rewards, ended, truncated, infos = vector.step(actions)
        assert rewards.tolist() == [each.rewards[actor] for each, actor in zip(plain, actors, strict=True)]
        assert ended.tolist() == [each.terminations["player_0"] for each in plain]
        games += ended.sum() + truncated.sum() * 1000
    assert 0 < games < 1000


def test_it_fits_gymnasiums_spaces():
    env = VectorEnv("trinity", 3)
    assert env.reset(seed=1)[0] in env.observation_space
    observations, rewards, *_ = env.step(env.action_space.sample())
    assert {key: value[0] for key, value in observations.items()} in env.single_observation_space
    assert (rewards.dtype, env.single_action_space.n, env.metadata["autoreset_mode"].name) == (
        "float32",
        82,
        "NEXT_STEP",
    )


def test_an_illegal_action_loses_and_a_meaningless_one_changes_nothing():
    env = VectorEnv("tictactoe", 2)
    with pytest.raises(RuntimeError, match="reset"):
        env.step([0, 0])
    env.reset()
    env.step([0, 0])
    for actions, message in [
        ([1, 9], r"actions\[1\] is 9"),
        ([-1, 1], "is -1"),
        ([1], "shape"),
        ([1.0, 1.0], "integers"),
    ]:
        with pytest.raises(ValueError, match=message):
            env.step(actions)
    seen, rewards, ended, *_ = env.step([0, 1])
    assert (rewards.tolist(), ended.tolist(), seen["observation"].sum(axis=(1, 2, 3)).tolist()) == (
        [-1, 0],
        [1, 0],
        [1, 2],
    )


@pytest.mark.parametrize("game", ["connect4", "trinity"])
def test_an_opponent_answers_and_repeats_under_a_seed(game):
    def play(seed, side=None):
        env, chance, history = VectorEnv(game, 8, seed, "easy:nodes=2000", side=side), np.random.default_rng(1), []
        seen, _ = env.reset()
        for _ in range(60):
            seen, rewards, _, _, infos = env.step(random_actions(seen, chance))
            history.append((rewards.tolist(), infos["player"].tolist()))
        return np.array(history)

    tossed = play(1)
    assert (tossed == play(1)).all()
    assert (tossed != play(2)).any()
    assert ({*tossed[:, 1].ravel()}, {*play(1, "o")[:, 1].ravel()}) == ({0, 1}, {1})
    assert (tossed[:, 0] == -1).sum() > 5 * (tossed[:, 0] == 1).sum()


def test_the_learner_sees_the_opponents_reply():
    env = VectorEnv("connect4", 1, opponent="minimax:depth=1", side="o")
    assert env.reset()[0]["observation"][0, :, :, 1].tolist() == Board("4").to_numpy().tolist()
