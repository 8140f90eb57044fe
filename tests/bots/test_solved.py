import io
import pickle

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import lineup, policy_of
from holdem_lab.bots.solved.book import BOOK_FILE, Book
from holdem_lab.bots.solved.index import _MIX, _PLACE_SHIFT
from holdem_lab.bots.solved.policy import Solved
from holdem_lab.engine.setup import checked_setup
from tests.solved import small_solved_bot
from tests.stored import assert_same_frames

EMPTY = Solved("empty", Book(*[np.zeros(0, dtype=np.uint32)] * 3, np.zeros(0, dtype=np.uint32)))


@pytest.fixture
def bot():
    return small_solved_bot()


def random_rules(generator):
    seats, big_blind = int(generator.integers(2, 11)), int(generator.integers(2, 200))
    ante = int(generator.integers(big_blind)) * int(generator.integers(2))
    return hl.Rules(
        stack=[int(stack) for stack in np.exp(generator.uniform(0, 11, seats)) + 1],
        small_blind=int(generator.integers(1, big_blind + 1)),
        big_blind=big_blind,
        ante=ante,
        big_blind_ante=bool(ante and generator.integers(2)),
        payouts=sorted(generator.integers(1, 9, generator.integers(1, seats + 1)).tolist(), reverse=True),
        max_hands=40,
    )


@pytest.mark.parametrize("seed", range(12))
def test_it_never_makes_an_illegal_choice_under_random_rules(bot, seed):
    """The engine trusts a compiled bot, but checks every answer that comes from Python."""
    rules = random_rules(np.random.default_rng(seed))

    def checked(view, rng):
        return view.ask(bot)

    run = hl.simulate([checked, "random"], rules=rules, seed=seed, tournaments=4, log="actions", jobs=1)
    assert (run.actions["bot"] == "checked").any()


def test_names_never_change_its_choices(bot):
    first, second = (
        hl.simulate({name: bot, other: "bruno"}, tournaments=20, log="actions").actions
        for name, other in (("a", "b"), ("ada", "maniac"))
    )
    assert first.drop(columns="bot").equals(second.drop(columns="bot"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_it_chooses_at_a_table_as_it_does_when_asked_by_one_who_sees_no_hidden_card(seed):
    game = {"rules": random_rules(np.random.default_rng(seed)), "seed": seed, "tournaments": 4, "log": "actions"}
    seated, asked = (
        hl.simulate({"hero": bot, "caller": "caller"}, **game, jobs=1).actions[["street", "action", "amount"]]
        for bot in ("blueprint", lambda view, rng: view.ask("blueprint"))
    )
    assert seated.equals(asked)


def test_in_a_spot_that_it_never_met_it_checks_or_calls_with_a_strong_hand():
    facing = hl.Situation([1000, 1000], 20, actions="raise 60, call, bet 120", board="Kd7c2h").strategy(EMPTY)
    assert (facing.loc[["AA", "KQo", "77"], "call"] == 1).all() and (facing.loc[["43s", "T9o"], "fold"] == 1).all()
    assert (hl.Situation([1000, 1000], 20, actions="call").strategy(EMPTY)["call"] == 1).all()


def test_seats_batches_and_workers_share_one_copy(bot, tmp_path):
    bot.save(tmp_path / "bot.npz")
    again = policy_of(tmp_path / "bot.npz", "again")
    assert again.book is bot.book is pickle.loads(pickle.dumps(bot)).book
    assert all(checked_setup(lineup([bot, again]), seed=seed).seated[1][1] is bot.book.words for seed in (0, 1))


def test_two_solved_bots_at_a_table_each_play_by_their_own_book(bot):
    def run(*bots):
        return hl.simulate(dict(zip("abc", bots, strict=True)), tournaments=30, log="actions").actions

    for actions, empty in ((run(bot, EMPTY, "ada"), "b"), (run(EMPTY, bot, "ada"), "a")):
        raisers = set(actions.query("action in ['bet', 'raise']")["bot"])
        assert raisers == set("abc") - {empty}


def test_a_replay_shows_its_chances(bot):
    assert "its chances: " in str(hl.simulate([bot, "caller"], tournaments=1).replay(0).hand(0))


def test_a_mended_one_is_saved_and_read_back(bot, tmp_path):
    mended = hl.leaks(
        bot, field=["caller"], rules=hl.Rules(stack=100), tournaments=40, out=tmp_path / "mended.toml"
    ).bot
    assert_same_frames(*(hl.simulate([each, "ada"], tournaments=3) for each in (mended, tmp_path / "mended.toml")))


def test_a_learner_can_start_from_it_and_play_against_it(bot):
    learnt = hl.learn([bot], start=bot, rules=hl.Rules(stack=100), budget=40)
    assert learnt.holdout.second == bot.name


def changed(name, change):
    return lambda arrays: arrays | {name: change(arrays[name].copy())}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (changed("format_version", lambda version: version + 1), "upgrade"),
        (changed("menu", lambda menu: menu[::-1]), "upgrade"),
        (changed("rows", lambda rows: rows[:-1]), "a row for each class"),
        (changed("rows", lambda rows: rows ^ 1), "do not add up"),
        (changed("rows", lambda rows: rows.astype(float)), "whole numbers"),
        (changed("parents", lambda parents: parents + 10**6), "tree"),
        (changed("parents", lambda parents: np.arange(len(parents), dtype=np.uint32)), "tree"),
        (changed("facts", lambda facts: facts * 0), "tree"),
        (changed("owners", lambda owners: owners[::-1]), "owner"),
        (changed("owners", lambda owners: owners[1:]), "an owner for each"),
        (changed("name", lambda name: np.array([None], dtype=object)), ""),
        (changed("rows", lambda rows: np.zeros(BOOK_FILE.max_bytes // 4 + 1, np.uint32)), "MB|large"),
        (lambda arrays: {name: each for name, each in arrays.items() if name != "facts"}, "facts"),
    ],
)
def test_a_damaged_oversized_or_newer_file_is_refused_by_name(bot, tmp_path, damage, cause):
    np.savez_compressed(path := tmp_path / "mine.npz", **damage(dict(np.load(io.BytesIO(bot.file_bytes())))))
    with pytest.raises(hl.InputError, match=f"mine.npz: .*({cause})"):
        policy_of(path)


def test_a_file_that_is_cut_off_is_refused_by_name(bot, tmp_path):
    (path := tmp_path / "mine.npz").write_bytes(bot.file_bytes()[:-200])
    with pytest.raises(hl.InputError, match=r"mine\.npz: "):
        policy_of(path)


def test_a_book_that_offers_an_item_that_its_spot_has_not_still_plays_legally(bot):
    all_in = Book(bot.book.parents, bot.book.facts, bot.book.owners, np.full_like(bot.book.rows, 15 << 24))
    run = hl.simulate([lambda view, rng: view.ask(Solved("x", all_in)), "maniac"], tournaments=3, jobs=1)
    assert run.standings["prize"].sum() == pytest.approx(3)


def test_a_file_whose_spots_all_want_one_place_in_the_index_is_refused(tmp_path):
    facts = np.arange(3 << 8, 1 << 28, 1 << 10)  # all on the river
    facts = facts[(facts + 1) * _MIX >> _PLACE_SHIFT & 1023 == 0][:200].astype(np.uint32)
    clashing = Book(facts * 0, facts, np.arange(1, 201, dtype=np.uint32), np.full(200 * 23, 15, dtype=np.uint32))
    Solved("mine", clashing).save(path := tmp_path / "mine.npz")
    with pytest.raises(hl.InputError, match=r"mine\.npz: is damaged: its spots clash"):
        policy_of(path)
