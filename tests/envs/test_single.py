"""`SitAndGo-v0` at one table."""

import copy
import random
import subprocess
import sys

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.cards.holdings import HOLDING_MASKS, HOLDING_NAMES
from holdem_lab.engine.driver import new_scratch
from holdem_lab.engine.state import dealt_cards
from tests.agents import SHORT, episode, make, mixing, one_at_a_time

FIELD = ["ada", "cleo", "dara"]
PAID = hl.Rules(stack=(300, 200, 400, 300), payouts=(5, 3, 2))


def simulated(bot, field=FIELD, **options):
    bots = {each if isinstance(each, str) else f"bot {place}": each for place, each in enumerate(field)}
    options = {"tournaments": 5, "seed": 9, "rules": SHORT, "log": "actions", "jobs": 1} | options
    return hl.simulate(bots | {"agent": bot}, **options)


def own(frame):
    return frame[frame["bot"] == "agent"]


def episodes(env, count=5, seed=9):
    return [episode(env, seed=None if number else seed) for number in range(count)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"equity": False, "reward": "icm", "adjust": True, "render_mode": "ansi"}])
def test_it_passes_gymnasiums_checker(options):
    from gymnasium.utils.env_checker import check_env

    check_env(make(**options).unwrapped)


@pytest.mark.parametrize("equity", [True, False])
def test_an_agent_that_copies_a_batched_bot_plays_its_tournaments_and_everyone_sees_the_same_numbers(equity):
    seen = {"batched": [], "view": []}

    def noting(name):
        def policy(observations, masks, randoms):
            seen[name] += [row.tobytes() for row in observations]
            return mixing(observations, masks, randoms)

        return policy

    run = simulated(hl.batched(noting("batched"), equity=equity))
    simulated(one_at_a_time(noting("view"), equity))
    played = episodes(make(field=FIELD, rules=SHORT, equity=equity))
    observations = np.concatenate([each.observations for each in played])
    decisions = run.decisions("agent", equity=equity)

    assert [each.info["place"] for each in played] == own(run.standings)["place"].tolist()
    assert [each.info["seat"] for each in played] == own(run.standings)["seat"].tolist()
    assert [sum(each.rewards) for each in played] == own(run.standings)["prize"].tolist()
    assert [action for each in played for action in each.actions] == decisions["choice"].tolist()
    assert list(decisions.filter(like="obs_")) == [f"obs_{name}" for name in hl.envs.observation_names(equity)]
    np.testing.assert_array_equal(observations, decisions.filter(like="obs_"))
    np.testing.assert_array_equal(np.concatenate([each.masks for each in played]), decisions.filter(like="mask_"))
    assert seen["view"] == [row.tobytes() for row in observations]
    assert sorted(seen["batched"]) == sorted(seen["view"])


def test_with_other_seats_than_bots_it_plays_the_tournaments_of_a_studys_candidate():
    rules = hl.Rules(stack=300, seats=3)
    played = episodes(make(field=FIELD, rules=rules, adjust=True), 9)
    expected = hl.objective(hl.batched(mixing), field=FIELD, rules=rules, seed=9, tournaments=9, jobs=1)
    assert [each.info["seat"] for each in played] == [0, 1, 2] * 3
    assert np.mean([sum(each.rewards) for each in played]) == pytest.approx(expected)


def test_the_field_may_hold_python_bots_and_batched_ones():
    def coin(view, rng):
        return hl.CALL if rng.random() < 0.5 + len(view.history) % 2 / 4 else hl.FOLD

    field = {"bot 0": coin, "bot 1": hl.batched(mixing, equity=False), "shark": "shark"}
    env, run = make(field=field, rules=SHORT), simulated(hl.batched(mixing), [*list(field.values())[:2], "shark"])
    assert [each.info["place"] for each in episodes(env)] == own(run.standings)["place"].tolist()
    assert env.unwrapped.replay()._records[-1].players == run.replay(4)._records[-1].players


def test_an_observation_names_the_agents_cards_and_the_board():
    played = episodes(make(field=FIELD, rules=SHORT))
    decisions, names = simulated(hl.batched(mixing)).decisions("agent"), np.array(hl.envs.observation_names())
    assert {len(board) for board in decisions["board"]} == {0, 6, 8, 10}
    observations = np.concatenate([each.observations for each in played])
    for observation, cards, board in zip(observations, decisions["cards"], decisions["board"], strict=True):
        shown = [f"hole_{cards[at : at + 2]}" for at in (0, 2)]
        shown += [f"board_{board[at : at + 2]}" for at in range(0, len(board), 2)]
        assert sorted(names[-104:][observation[-104:] == 1]) == sorted(shown) and observation[-104:].sum() == len(shown)


def test_without_equity_the_other_entries_are_the_same():
    full, cheap = (make(field=FIELD, rules=SHORT, equity=equity) for equity in (True, False))
    kept = np.isin(full.unwrapped.observation_names, cheap.unwrapped.observation_names)
    assert (~kept).sum() == 8 and not kept[0]
    calls = [episode(env, seed=3, policy=lambda *rows: [1]).observations for env in (full, cheap)]
    np.testing.assert_array_equal(calls[0][:, kept], calls[1])


def test_changing_hidden_cards_never_changes_an_observation():
    env, rng, compared = make(field=FIELD, rules=SHORT).unwrapped, np.random.default_rng(0), 0
    observation, info = env.reset(seed=2)
    while compared < 120:
        altered = copy.deepcopy(env)._episodes
        state, dealt = altered.tables.states[0], int(env._episodes.tables.states[0]["spot"]["table"]["board"])
        known = dealt | HOLDING_MASKS[state["holding"][info["seat"]]]
        for seat in set(range(4)) - {info["seat"]}:
            state["holding"][seat] = rng.choice(np.flatnonzero(HOLDING_MASKS & known == 0))
            known |= HOLDING_MASKS[state["holding"][seat]]
        state["coming_board"][dealt.bit_count() :], state["deck"] = rng.choice(52, 5 - dealt.bit_count()), 0
        assert dealt_cards(state) != dealt_cards(env._episodes.tables.states[0])
        altered.desk.observations[:] = 0
        altered.tables._scratch = [new_scratch(altered.tables.setup)]  # so that nothing is merely remembered
        altered.desk.answer(0, -1)  # no answer, so it is asked again
        altered.tables.play()
        np.testing.assert_array_equal(altered.observations()[0], observation)
        np.testing.assert_array_equal(altered.desk.masks[0], info["action_mask"])
        observation, _, terminated, _, info = env.step(1)
        observation, info = env.reset() if terminated else (observation, info)
        compared += 1


@pytest.mark.parametrize("reward", ["chips", "icm"])
def test_each_hands_change_is_paid_at_the_first_step_that_ends_after_it(reward):
    run = simulated(hl.batched(mixing), rules=PAID)
    for number, played in enumerate(episodes(make(field=FIELD, rules=PAID, reward=reward))):
        hands = run.player_hands.query("tournament == @number")
        seat, prize = own(run.standings)[["seat", "prize"]].iloc[number]

        def worth_before(hand, hands=hands, seat=seat):
            stacks = hands[hands["hand"] == hand].set_index("seat")["stack_before"]
            if reward == "chips":
                return stacks[seat] / 1200
            payouts = np.array([0.5, 0.3, 0.2])[: len(stacks)]
            return hl.icm(stacks, payouts)[stacks.index.get_loc(seat)] * payouts.sum()

        last = prize if reward == "icm" else own(hands)["stack_after"].iloc[-1] / 1200
        decided_in = own(run.actions).query("tournament == @number")["hand"].tolist()
        worths = [worth_before(0), *map(worth_before, decided_in[1:]), last]
        assert played.rewards == pytest.approx(np.diff(worths).tolist(), abs=1e-12)


@pytest.mark.parametrize(("reward", "luck"), [("prize", "prize_luck"), ("icm", "prize_luck"), ("chips", "win_luck")])
def test_adjusted_rewards_are_less_by_the_luck_that_a_run_measures(reward, luck):
    plain, adjusted = (episodes(make(field=FIELD, rules=PAID, reward=reward, adjust=each)) for each in (False, True))
    taken_off = [sum(one.rewards) - sum(other.rewards) for one, other in zip(plain, adjusted, strict=True)]
    assert taken_off == pytest.approx(
        own(simulated(hl.batched(mixing), rules=PAID, luck=True).standings)[luck].tolist()
    )
    assert all(any(each.rewards[:-1]) == (reward != "prize") for each in adjusted if len(each.rewards) > 9)


@pytest.mark.slow
def test_a_masked_action_is_played_as_the_nearest_on_offer_and_counted():
    env, rng, met = make(field=["caller", "random", "random"], rules=SHORT).unwrapped, np.random.default_rng(1), set()
    _, info = env.reset(seed=0)
    for _ in range(150):
        mask = env.action_masks()
        for action in np.flatnonzero(~mask):
            menu = env._episodes.desk.slips[0]["menu"]
            below = max(each for each in range(1, max(action, 2)) if mask[each])
            nearest = 1 if action == 0 or not mask[7] else 7 if menu[action] == menu[7] else below
            masked, offered = (copy.deepcopy(env).step(each) for each in (action, nearest))
            np.testing.assert_array_equal(masked[0], offered[0])
            assert masked[4]["masked_actions"] == offered[4]["masked_actions"] + 1 == info["masked_actions"] + 1
            met.add((action == 0, min(nearest, 2) + (nearest == 7)))
        _, _, terminated, _, info = env.step(rng.choice([0, 1, 1, 3]))
        info = env.reset()[1] if terminated else info
    assert met == {(True, 1), (False, 1), (False, 2), (False, 3)}


def test_a_tournament_with_no_decision_is_an_episode_of_one_step():
    rules = hl.Rules(stack=10, big_blind=20, small_blind=10)
    played = episodes(make(field=["caller"], rules=rules), 6)
    assert all(len(each.rewards) == 1 and not each.observations.any() for each in played)
    prizes = own(simulated("caller", ["caller"], rules=rules, tournaments=6).standings)["prize"]
    assert [each.rewards[0] for each in played] == prizes.tolist()


def test_a_seed_and_a_number_pick_any_episode_even_in_the_middle_of_another():
    env = make(field=FIELD, rules=SHORT)
    fourth = episodes(env)[3]
    env.reset(seed=1)
    env.step(1)
    again = episode(env, seed=9, options={"tournament": 3})
    np.testing.assert_array_equal(again.observations, fourth.observations)
    assert again.info["tournament"] == 3
    assert not np.array_equal(*(episode(make()).observations for _ in range(2)))


def test_a_finished_episode_replays_as_the_run_does_even_after_a_reset():
    env, run = make(field=FIELD, rules=SHORT), simulated(hl.batched(mixing))
    with pytest.raises(hl.InputError, match="no episode has finished"):
        env.unwrapped.replay()
    for number in range(3):
        episode(env, seed=None if number else 9)
        assert repr(env.unwrapped.replay()) == repr(run.replay(number))
    env.reset()
    assert repr(env.unwrapped.replay()) == repr(run.replay(2))


def test_a_replay_that_a_bot_would_play_differently_is_refused():
    rng = np.random.default_rng(0)
    fickle = hl.batched(lambda observations, masks, randoms: (masks * rng.random(masks.shape)).argmax(axis=1))
    env = make(field=[fickle, "caller"])
    episode(env, seed=0, policy=lambda *rows: [0])
    assert "Hand 0" in repr(env.unwrapped.replay())
    env.reset()
    with pytest.raises(hl.InputError, match="went differently"):
        env.unwrapped.replay()


def test_the_text_shows_the_agents_cards_and_its_actions_and_no_hidden_card(capsys):
    env = make(field=FIELD, rules=SHORT, render_mode="ansi")
    _, info = env.reset(seed=9)
    text, holdings = env.render(), env.unwrapped._episodes.tables.states[0]["holding"][:4]
    spaced = [f"{HOLDING_NAMES[each][:2]} {HOLDING_NAMES[each][2:]}" for each in holdings]
    assert [each in text for each in spaced] == [seat == info["seat"] for seat in range(4)]
    assert "agent to act: 0 fold, 1 call" in text and text.endswith("7 all-in to 300")
    played = episode(make(field=FIELD, rules=SHORT, render_mode="human"), seed=9)
    printed = capsys.readouterr().out
    assert printed.startswith(text) and printed.count("agent to act") == len(played.actions)
    assert printed.splitlines()[-1].startswith(str(played.info["place"])) and "equity" not in printed


@pytest.mark.parametrize("action", [-1, 8, 1.5, np.nan, None, "call", True, np.array([1, 2])])
def test_what_is_not_an_action_is_refused_and_the_episode_goes_on(action):
    env = make().unwrapped
    env.reset(seed=0)
    with pytest.raises(hl.InputError, match="action: must be a whole number from 0 to 7"):
        env.step(action)
    np.testing.assert_array_equal(env.step(np.array(1))[0], episode(env, seed=0, policy=lambda *_: [1]).observations[1])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"reward": "chip"}, 'did you mean "chips"'),
        ({"adjust": "no"}, "adjust: must be True or False"),
        ({"equity": None}, "equity: must be True or False"),
        ({"field": ["adda"]}, r"field\[0\]"),
        ({"field": {"agent": "ada"}}, "kept for an agent"),
        ({"field": ["ada"] * 10}, "with the agent, a table has 2 to 10 seats"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(hl.InputError, match=message):
        make(**options)


def test_it_asks_for_a_reset_before_an_episode_after_one_and_after_a_bots_error():
    env = make(field=FIELD, rules=SHORT).unwrapped
    with pytest.raises(hl.InputError, match="no episode has begun; call reset"):
        env.step(1)
    episode(env, seed=0)
    with pytest.raises(hl.InputError, match="is over; call reset"):
        env.step(1)
    env = make(field=[lambda view, rng: hl.CALL if view.hand < 2 else 1 / 0]).unwrapped
    with pytest.raises(hl.InputError, match="ZeroDivisionError"):
        episode(env, seed=0, policy=lambda *rows: [1])
    with pytest.raises(hl.InputError, match="cut short; call reset"):
        env.step(1)


@pytest.mark.slow
def test_the_package_works_without_the_extra_and_says_what_to_install():
    program = """
import sys
sys.modules["gymnasium"] = sys.modules["pettingzoo"] = None
from holdem_lab import envs
from holdem_lab.envs import *
assert len(observation_names()) == 194 and len(ACTIONS) == 8
aec_env()
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert result.stderr.endswith('aec_env needs gymnasium; install it with: pip install "holdem-lab[envs]"\n')


@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
def test_a_request_for_pictures_is_a_type_error_as_stable_baselines3_expects():
    with pytest.raises(TypeError, match="choose from ansi, human"):
        make(render_mode="rgb_array")


def test_a_field_that_draws_from_a_global_generator_is_named():
    env = make(field={"dicey": lambda view, rng: random.choice([hl.CALL, hl.FOLD])}, rules=SHORT)
    with pytest.warns(UserWarning, match="bot 'dicey' draws from the global") as warned:
        episode(env, seed=0)
    assert len(warned) == 1
