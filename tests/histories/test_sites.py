"""PokerStars and GGPoker histories."""

import gc
import random
import re

import pandas as pd
import pytest

import holdem_lab as hl
from experiments.benchmarks.site_text import site_hands, site_name
from holdem_lab.analysis.plots.frames import Cast
from holdem_lab.support.notices import Notice

from .samples import BLINDS, GAME, GG, PLAY, SEATS, STACKS, SUMMARY, assert_same, lines, stars

ANTES = lines("Ann: posts the ante 5; Bob: posts the ante 5; Cy: posts the ante 5; Di: posts the ante 5")
WALK = lines("Di: folds; Ann: folds; Bob: folds; Cy collected 20 from pot")
WINAMAX = 'Winamax Poker - Tournament "A" buyIn: 1€ level: 1 - HandId: #1-2-3\n*** ANTE/BLINDS ***\nAl posts 10\n\n'


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        path = tmp_path / "hands.txt"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return hl.read_hands(path, **options)

    return read


def stacks(run):
    assert not run.mismatches
    return dict(zip(run.player_hands["bot"], run.player_hands["stack_after"], strict=True))


def test_every_real_hand_ends_on_the_stacks_that_its_site_paid(reference):
    run = hl.read_hands(reference / "site-histories", skip_invalid=True)
    paid = pd.read_csv(reference / "site-histories-stacks.csv", dtype={"hand_id": str, "player": str})
    ours = run.player_hands.merge(run.hands[["tournament", "hand", "hand_id"]])
    ours = ours[ours["hand_id"].isin(paid["hand_id"])]
    assert paid["hand_id"].nunique() == 894 and not run.mismatches
    assert sorted(ours[["hand_id", "bot", "stack_before", "stack_after"]].to_numpy().tolist()) == sorted(
        paid.drop(columns="file").to_numpy().tolist()
    )
    cut = [re.search(r"pokerstars-08.txt: hand (\d+): it is cut off", note)[1] for note in run.skipped]
    assert len(cut) == 2 and {str(int(number) + 1) for number in cut} <= set(run.hands["hand_id"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("site", "rules"),
    [("PokerStars", {"ante": 7}), ("GGPoker", {"ante": 30}), ("GGPoker", {"ante": 20, "big_blind_ante": True})],
)
def test_our_bots_hands_come_back_the_same_from_a_sites_text(read, site, rules):
    rules = hl.Rules(seats=6, stack=(90, 200, 400, 1100, 1300, 25), hands_per_level=3, **rules)
    run = hl.simulate(["bruno", "dara", "random"], tournaments=40, seed=2, rules=rules, log="actions", jobs=1)
    texts = list(site_hands(run, site))
    random.Random(0).shuffle(texts)
    back = read("".join(texts))
    assert not back.mismatches and (run.player_hands.query("won > 0").groupby(["tournament", "hand"]).size() > 1).any()
    for name, order, left_out in [
        ("hands", [], ["ante", "dead_antes"]),  # which are written as paid
        ("player_hands", ["seat"], ["bot", "cards", "starting_hand", "bluffs", "bluff_chances"]),
        ("actions", ["step"], ["bot", "equity", "reason"]),
    ]:
        ours = getattr(run, name).drop(columns=left_out)
        theirs = getattr(back, name).sort_values(["tournament", "hand", *order], ignore_index=True)
        pd.testing.assert_frame_equal(theirs[ours.columns], ours)
    players, theirs = run.player_hands, back.player_hands.sort_values(["tournament", "hand", "seat"], ignore_index=True)
    assert theirs["bot"].tolist() == list(map(site_name, players["bot"], players["seat"]))
    assert theirs["cards"].equals(players["cards"].where((players["seat"] == 0) | (players["showdown"] > 0)))


def test_a_pokerstars_hand_gives_its_numbers_seats_and_every_card_that_it_tells(read):
    run = read(stars(31))
    assert stacks(run) == STACKS
    assert run.hands[["hand_id", "tournament_id", "level", "button"]].to_numpy().tolist() == [["31", "5", 4, 0]]
    players = run.player_hands
    assert players["seat"].tolist() == [1, 3, 5, 0] and players["mucked"].tolist() == [True, False, False, False]
    assert players["starting_hand"].dropna().tolist() == ["QQ", "AA", "KK"]


def test_a_ggpoker_hand_has_antes_separators_early_shows_and_any_title(read):
    run = read(GG)
    assert stacks(run) == {"Hero": 32_625, "5e1f": 0, "77aa": 1_234_442}
    assert run.hands[["hand_id", "level", "big_blind", "ante"]].to_numpy().tolist() == [["TM77", 12, 1000, 125]]


@pytest.mark.parametrize(
    "name",
    ["Ann Lee", "Bob: calls", "Bob: folds", "[Ks Kd]", "x (5 in chips)", "Dealt to Di", "*** me", "Seat 9", "Zoë", "7"],
)
def test_a_name_may_hold_anything(read, name):
    notes = PLAY.replace("Di: folds\n", "Di: folds\nAnn is connected\nAnn has timed out\n")
    run = read(stars(play=notes, summary=SUMMARY).replace("Ann", name))
    assert stacks(run) == {name if each == "Ann" else each: stack for each, stack in STACKS.items()}


@pytest.mark.parametrize(
    "line",
    [
        'Di said, "raises 500 to 900"',
        'Di said, "Ann: folds"',
        'Ed [observer] said, "Bob: posts big blind 20"',
        'Di said, "*** SUMMARY ***"',
        'Di said, "*** HOLE CARDS ***"',
        'Di said, "Bob collected 900 from pot"',
        'Di said, "PokerStars Hand #8: Tournament #5, look"',
        "Ed is sitting out",
        "Ed: sits out",
        "Di has returned",
        "Di is disconnected",
        "Di re-buys and receives 1500 chips for $1.00",
        "Di takes the add-on and receives 2000 chips for $1.00",
        "Di wins the $0.25 bounty for eliminating Ed",
        "Ed finished the tournament in 5th place and received $1.10.",
    ],
)
def test_chat_and_news_change_nothing_wherever_they_stand(read, line):
    text = stars()
    for before in ("Bob: posts", "Di: folds", "*** TURN", "*** SUMMARY"):
        text = text.replace(f"\n{before}", f"\n{line}\n{before}")
    assert_same(read(text), read(stars()))


@pytest.mark.parametrize(
    ("changes", "gains"),
    [
        pytest.param({"play": WALK}, [0, -10, 10, 0], id="no line for the uncalled bet"),
        pytest.param({"play": WALK.replace("20", "30")}, [0, -10, 10, 0], id="the uncalled bet among the winnings"),
        pytest.param({"blinds": ANTES + BLINDS, "play": WALK.replace("20", "40")}, [-5, -15, 25, -5], id="antes"),
        pytest.param(
            {"blinds": f"Cy: posts the ante 20\n{BLINDS}", "play": WALK.replace("20", "40")},
            [0, -10, 10, 0],
            id="a big-blind ante",
        ),
        pytest.param(
            {
                "blinds": "Bob: posts big blind 20\n",
                "play": lines("Cy: raises 20 to 40; Di: folds; Ann: folds; Bob: folds; Cy collected 40 from pot"),
            },
            [0, -20, 20, 0],
            id="no small blind",
        ),
        pytest.param(
            {
                "blinds": f"{BLINDS}Ann: posts big blind 20\n",
                "play": lines("Di: folds; Ann: checks; Bob: folds; Cy: folds; Ann collected 50 from pot"),
            },
            [30, -10, -20, 0],
            id="a newcomer's post",
        ),
        pytest.param(
            {
                "blinds": f"{BLINDS}Di: straddle 40\n",
                "play": lines("Ann: folds; Bob: folds; Cy: folds; Di collected 50 from pot"),
            },
            [0, -10, -20, 30],
            id="a straddle",
        ),
        pytest.param(
            {
                "blinds": ANTES,
                "play": lines("Bob: bets 20; Cy: folds; Di: folds; Ann: folds; Bob collected 20 from pot"),
            },
            [-5, 15, -5, -5],
            id="antes alone",
        ),
        pytest.param({"button": 7, "play": WALK}, [0, -10, 10, 0], id="the button on an empty seat"),
        pytest.param(
            {"seats": SEATS.replace("2000 in chips)", "2000 in chips, €2.50 bounty) is sitting out"), "play": WALK},
            [0, -10, 10, 0],
            id="a bounty, and sitting out",
        ),
        pytest.param(
            {
                "seats": SEATS + "Seat 3: Ed (900 in chips) out of hand (moved from another table into small blind)\n"
                "Seat 5: Flo (0 in chips)\nSeat 8: Gil (40 in chips) is sitting out\n",
                "play": WALK,
            },
            [0, -10, 10, 0],
            id="players who are not dealt in",
        ),
        pytest.param(
            {"play": WALK.replace("20", "19"), "summary": "Total pot 20 | Rake 1\n"}, [0, -10, 9, 0], id="rake"
        ),
    ],
)
def test_what_real_tables_do_is_played(read, changes, gains):
    before = {"Ann": 1500, "Bob": 1500, "Cy": 300, "Di": 2000}
    assert stacks(read(stars(**changes))) == {
        name: stack + gain for (name, stack), gain in zip(before.items(), gains, strict=True)
    }


def test_an_absent_player_who_is_all_in_from_the_blind_and_is_folded_wins_nothing(read):
    play = lines("Dealt to Cy [As Ah]; Di: folds; Ann: folds; Cy: folds; Bob collected 16 from pot")
    blinds = lines("Bob: posts small blind 10; Cy: posts big blind 8 and is all-in")
    run = read(stars(seats=SEATS.replace("(300", "(8"), blinds=blinds, play=play))
    assert stacks(run) == {"Ann": 1500, "Bob": 1508, "Cy": 0, "Di": 2000} and run.hands["big_blind"].item() == 20


@pytest.mark.parametrize(
    ("line", "changed", "absent"),
    [
        ("(2000 in chips)", "(2000 in chips) is sitting out", ["Di"]),
        ("Di: folds", "Di has timed out while disconnected\nDi: folds", ["Di"]),
        ("Di: folds", "Di: sits out\nDi: folds", ["Di"]),
        ("[3c]\n", "[3c]\nAnn has timed out\n", ["Ann"]),
        ("Di: folds", "Di: folds\nDi is sitting out", []),
        ("Di: folds", "Di is sitting out\nDi has returned\nDi: folds", []),
        ("Di: folds", 'Di said, "Ann has timed out"\nDi: folds', []),
    ],
)
def test_a_player_sits_out_a_hand_if_the_site_chose_for_them_and_an_export_keeps_that(
    read, tmp_path, line, changed, absent
):
    run = read(stars().replace(line, changed))
    run.to_phh(tmp_path / "again.phhs")
    assert stacks(run) == STACKS and run.actions.equals(read(stars()).actions)
    for players in (run.player_hands, hl.read_hands(tmp_path / "again.phhs").player_hands):
        assert players.loc[players["sitting_out"], "bot"].tolist() == absent


def test_a_site_that_pays_otherwise_is_a_mismatch_and_odd_chips_are_named(read):
    other = read(stars().replace("Cy collected", "Bob collected"))
    assert "hand 1: the rules pay 900 to Cy and 1,400 to Ann, but the site paid 900 to Bob and" in other.mismatches[0]
    assert other.player_hands["stack_after"].tolist() == [500, 900, 2000, 1900]
    split = stars(blinds=f"Cy: posts the ante 1\n{BLINDS}").replace("calls 280", "calls 279").replace("As Ah", "Kc Kd")
    split = split.replace("1400 from side", "1402 from side").replace("Cy collected 900", "Cy collected {}")
    split = split.replace("*** SUMMARY", "Ann collected {} from main pot\n*** SUMMARY")
    assert not read(split.format(449, 449)).mismatches
    assert read(split.format(448, 450)).mismatches[0].endswith("only odd chips differ")
    (short,) = read(stars().replace("collected 900", "collected 890")).mismatches
    assert "odd chips" not in short


def test_hands_are_grouped_by_tournament_put_in_order_and_counted_once(tmp_path):
    later, earlier = ({"tournament": number, "day": day} for number, day in ((5, 9), (6, 2)))
    (tmp_path / "a.txt").write_text(stars(100, **later) + stars(8, **earlier) + stars(99, **later)[:300])
    (tmp_path / "b.txt").write_text(stars(99, **later) + stars(7, **earlier) + stars(100, **later))
    (tmp_path / "c.txt").write_text(GG.replace("TM77", "TM5").replace("10:00:00", "10:01:00") + GG + GG)
    run = hl.read_hands(tmp_path)
    assert run.hands[["tournament", "hand", "hand_id"]].to_numpy().tolist() == [
        [0, 0, "7"], [0, 1, "8"], [1, 0, "99"], [1, 1, "100"], [2, 0, "TM77"], [2, 1, "TM5"],
    ]  # fmt: skip
    assert not run.skipped and run.player_hands.groupby("tournament").size().tolist() == [8, 8, 6]


def test_a_hand_cut_off_anywhere_is_skipped_by_name_and_the_next_is_read(read):
    lengths = range(stars(1000).index(", $1"), stars(1000).index("*** SUMMARY") + len("*** SUMMARY **"))
    text = "".join(stars(1000 + length)[:length] + stars(5000 + length) for length in lengths)
    run = read(text, skip_invalid=True)
    assert run.hands["hand_id"].tolist() == [str(5000 + length) for length in lengths] and not run.mismatches
    assert [note.partition(".txt: ")[2] for note in run.skipped] == [
        f"hand {1000 + length}: it is cut off before its summary" for length in lengths
    ]
    with pytest.raises(hl.InputError, match=r"cut off.*--skip-invalid"):
        read(text)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: b"".join(hand.encode("utf-8-sig") for hand in re.split("(?=PokerStars)", text)),
        lambda text: text.encode("utf-16"),
        lambda text: b"\xfe\xff" + text.replace("\n", "\r\n").encode("utf-16-be"),
        lambda text: text.replace("\n", " \r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\n\n  "),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace("1500", "1,500").replace("1000", "1 000").replace("1400", "1'400"),
        lambda text: "Transcript for your last 2 hands\n" + text.replace("PokerStars", "****** # 1 ******\nPokerStars"),
        lambda text: text.replace(" - ", " \u2013 ").replace("'", "\u2019"),
        lambda text: text.replace("Hand #", "Game #"),
    ],
)
def test_files_as_people_save_them_read_the_same_as_clean_ones(read, saved):
    text = "".join(map(stars, range(1, 6))).replace("Ann", "Zoë")
    clean = read(text)
    assert_same(read(saved(text)), clean)


def test_a_guessed_encoding_is_told_once_with_its_line(read):
    text = (stars(1) + stars(2).replace("Ann", "Иван")).encode("cp1251")
    with pytest.warns(Notice, match=f"is not UTF-8.*line {stars().count(chr(10)) + 3} has") as notices:
        read(text)
    assert len(notices) == 1 and "Иван" in read(text, encoding="cp1251").bots


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (stars(2, game=GAME.replace("Hold'em No", "Omaha Pot")), "hand 2: 'Omaha Pot Limit' is not supported"),
        (stars(2, game=GAME.replace("No Limit", "Limit")), 'hand 2: "Hold\'em Limit" is not supported'),
        (stars(2, game=GAME.replace("Hold", "6+ Hold")), r'hand 2: "6\+ Hold\'em No Limit" is not supported'),
        (GG.replace("Hold'em No", "Omaha Pot"), "hand TM77: 'Omaha Pot Limit' is not supported"),
        (stars(2).replace(f"Tournament #5, {GAME}", " Hold'em No Limit ($0.01/$0.02 USD)"), "hand 2: is a cash game"),
        (stars(2).replace("Tournament", "Turnier").replace("SUMMARY", "ENDE"), "hand 2: is written in German"),
        (stars(200002).replace("PokerStars Hand #", "Main PokerStars n°").replace("Seat", "Siège"), "in French"),
        (stars(200002).replace("PokerStars Hand #", "PokerStars 牌局 #"), "line 36 is written in another language"),
        (WINAMAX, "line 36 is in the format of Winamax"),
        ("***** Hand History for Game 12 *****\nAl posts 1\n", "in the format of partypoker"),
        ("CoinPoker Hand #12: Tournament #3\n*** HOLE CARDS ***\n", "in the format of CoinPoker"),
        (stars(2).partition("\n")[2], "line 36 is in no known format, or has lost its heading"),
        (stars(2, play="Hand cancelled\n").replace("*** HOLE CARDS ***\n", ""), "hand 2: the site cancelled it"),
        (stars(2).replace("* FLOP", "* FIRST FLOP"), "a second board is not supported"),
        (stars(2).replace("Di: folds\n", ""), "action 2, 'Ann: raises 980 to 1000': it is Di's turn"),
        (stars(2).replace("Di: folds", "Di: dances"), "'Di: dances': is not an action"),
        (stars(2).replace("Di: folds", "Ed: folds"), "'Ed' is not dealt in"),
        (stars(2).replace("[Qs Qh]", "[Qs Ah]"), "Ah is dealt twice"),
        (stars(2).replace("(1500", "(1.500"), "1.500 is ambiguous"),
        (stars(2).replace("(1500", "(1500000000"), "exceed the limit"),
        (stars(2, blinds="Bob: posts small blind 10\n"), "its blinds are missing"),
        (stars(2, blinds=f"{BLINDS}Di: posts small & big blinds 30\n"), "is not a bet that is known"),
    ],
)
def test_what_is_not_read_is_refused_by_name_hand_by_hand(read, text, cause):
    mixed = stars(1) + text + stars(3)
    with pytest.raises(hl.InputError, match=f"hands.txt: .*{cause}") as refusal:
        read(mixed)
    run = read(mixed, skip_invalid=True)
    assert len(run.skipped) == 1 and str(refusal.value).startswith(run.skipped[0])
    assert run.hands["hand_id"].tolist() == ["1", "3"]


def test_formats_are_told_apart_by_content_and_other_files_in_a_folder_are_passed_over(tmp_path):
    hl.simulate(["maniac", "caller"], tournaments=1, jobs=1).to_phh(tmp_path / "bots.phhs")
    (tmp_path / "bots.phhs").rename(tmp_path / "bots.txt")
    (tmp_path / "site.phhs").write_text(stars())
    (tmp_path / "notes.txt").write_text("PokerStars Tournament #500001, No Limit Hold'em\nYou finished in 3rd place.")
    with pytest.warns(Notice, match="notes.txt: holds no hand history, so it was passed over"):
        assert set(hl.read_hands(tmp_path).bots) == {"maniac", "caller", *STACKS}
    (tmp_path / "other.txt").write_text(WINAMAX * 3)
    (tmp_path / "all.zip").write_bytes(b"PK\x03\x04\0")
    for name, cause in {"notes.txt": "no hand history", "other.txt": "of Winamax", "all.zip": "damaged"}.items():
        with pytest.raises(hl.InputError, match=f"{name}: .*{cause}"):
            hl.read_hands(tmp_path / name)


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (stars(2).encode() + bytes(50), None, "is not a text file"),
        (stars(2).encode("utf-16-le"), None, "UTF-16 with no byte-order mark"),
        (stars(2).replace("Ann", "Иван").encode("cp1251"), "utf-8", "not written in utf-8"),
    ],
    ids=["zero bytes", "bare UTF-16", "another encoding"],
)
def test_hands_in_a_folder_that_are_not_sound_text_are_refused_and_not_passed_over(tmp_path, data, encoding, cause):
    for name, content in {"good.txt": stars(1).encode(), "bad.txt": data, "other.log": bytes(range(200))}.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(hl.InputError, match=f"bad.txt: .*{cause}"):
        hl.read_hands(tmp_path, encoding=encoding)
    with pytest.warns(Notice, match="other.log: holds no hand history, so it was passed over$"):
        assert len(hl.read_hands(tmp_path, encoding=encoding, skip_invalid=True).skipped) == 1


def test_the_command_reads_a_site_and_bounds_players_and_depth_from_above(command, tmp_path):
    (tmp_path / "hands.txt").write_text(stars() + GG + stars(2)[:200])
    done = command("import", tmp_path, "--skip-invalid", "--max-players", 3, "--max-depth", 20, "--format", "csv")
    assert done.returncode == 0 and re.fullmatch(r"Skipped: .*hand 2: it is cut off.*\n", done.stderr)
    assert {row.partition(",")[0] for row in done.stdout.splitlines() if ",1.0," in row} == {"Hero", "5e1f"}
    assert "max_players" in command("import", tmp_path, "--max-players", 1).stderr.replace("-", "_")


def test_the_garbage_collector_runs_again_after_an_import_that_fails(tmp_path):
    with pytest.raises(hl.InputError, match="cannot be read"):
        hl.read_hands(tmp_path / "missing.txt")
    assert gc.isenabled()


def test_a_player_in_a_crowd_keeps_one_colour_from_plot_to_plot(read):
    run = read("".join(stars(number).replace("Bob", f"Bob{number}") for number in range(20)))
    styles = run.styles(detail=True)
    frames = [styles, styles.iloc[::-1], styles.loc[["Ann"]], run.chips_won(by="position"), run.chip_flow()]
    weighed = [frame.assign(seen=1 * (frame.index.get_level_values("bot") == "Ann")) for frame in frames]
    assert len({Cast(frame, "seen").colours["Ann"] for frame in weighed}) == 1
