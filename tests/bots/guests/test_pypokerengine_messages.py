"""PyPokerEngine's own dealer is the oracle: it plays the lab's hands again, with the same cards and choices."""

import pickle
import random
import re
from collections import Counter, defaultdict

import pytest
from pypokerengine.api.game import setup_config, start_poker
from pypokerengine.engine.card import Card
from pypokerengine.engine.dealer import Dealer
from pypokerengine.engine.deck import Deck
from pypokerengine.players import BasePokerPlayer

import holdem_lab as hl
from holdem_lab.bots.guests.pypokerengine.cards import showdown
from tests.naive import hand_value

DECK = [suit + rank for rank in "23456789TJQKA" for suit in "CDHS"]
UNEVEN = [300, 2_000, 700, 1_500, 700, 4_000, 150, 1_000, 2_500, 450]


def at_random(fold, call, bounds):
    luck = random.random()
    if luck < 0.25 and bounds["min"] > 0:
        return "raise", bounds["max"] if luck < 0.04 else min(bounds["min"] + random.randrange(40), bounds["max"])
    return ("fold", fold) if luck > (0.7 if call else 0.97) else ("call", call)


def recorder(heard, choose):
    """`heard` gains a list of messages for each uuid."""

    class Recorder(BasePokerPlayer):
        def receive_notification(self, message):
            heard[self.uuid].append(pickle.loads(pickle.dumps(message)))  # a quick deep copy

        def respond_to_ask(self, message):
            self.receive_notification(message)
            return choose(*(each["amount"] for each in message["valid_actions"]))

    return Recorder


def heard_here(tournaments, choose=at_random, seed=1, **rules):
    heard = defaultdict(list)
    bot = hl.guest(recorder(heard, choose))
    hl.simulate([bot], tournaments=tournaments, rules=hl.Rules(**rules), seed=seed, jobs=1, progress=False)
    return heard


def hands_in(heard):
    """Each hand's messages, by the uuids of those who heard them."""
    hands = defaultdict(dict)
    for uuid, messages in heard.items():
        for message in messages[1:]:
            if message["message_type"] == "round_start_message":
                hand = hands[message["seats"][0]["uuid"], message["round_count"]].setdefault(uuid, [])
            hand.append(message)
    return list(hands.values())


def of_type(messages, kind):
    return [message for message in messages if message["message_type"] == f"{kind}_message"]


def heard_there(hand):
    public = next(iter(hand.values()))
    first, last = public[1]["round_state"], public[-1]["round_state"]
    posts, seats = first["action_histories"]["preflop"], first["seats"]
    choices = (each["action"] for each in of_type(public, "game_update"))
    heard, dealer = defaultdict(list), Dealer(first["small_blind_amount"], 0)
    dealer.uuid_list = [seat["uuid"] for seat in reversed(seats)]
    for seat in seats:
        dealer.register_player(seat["name"], recorder(heard, lambda *_: tuple(next(choices).values())[1:])())

    table, holes = dealer.table, {uuid: messages[0]["hole_card"] for uuid, messages in hand.items()}
    seen = {*last["community_card"], *(card for hole in holes.values() for card in hole)}
    spare = [card for card in DECK if card not in seen]
    cards = [card for seat in seats for card in holes.get(seat["uuid"]) or (spare.pop(), spare.pop())]
    cards += last["community_card"] + spare
    table.deck = Deck(cheat=True, cheat_card_ids=[Card.from_str(card).to_id() for card in cards])
    for player, seat in zip(table.seats.players, seats, strict=True):
        player.stack = seat["stack"] + sum(post["amount"] for post in posts if post["uuid"] == seat["uuid"])
    table.dealer_btn = first["dealer_btn"]
    ante = posts[0]["amount"] if posts[0]["action"] == "ANTE" else 0
    dealer._Dealer__exclude_short_of_money_players(table, ante, first["small_blind_amount"])
    dealer.play_round(first["round_count"], first["small_blind_amount"], ante, table)
    return {uuid: heard[uuid] for uuid in hand}


def rules_differ(hand):
    """Heads-up; all-in for a forced bet; or with antes, where it forgets the big blind's option."""
    public = next(iter(hand.values()))
    preflop = [each["action"] for each in public[-1]["round_state"]["action_histories"]["preflop"]]
    before_the_option = preflop[: 2 * len(hand) + 1]  # the antes, the blinds, and the others' first turns
    is_short = any(seat["state"] == "allin" for seat in public[0]["seats"])
    return len(hand) == 2 or is_short or ("ANTE" in preflop and "RAISE" not in before_the_option)


def lawful_raises(ask):
    """The least and most to raise to by the rules of poker, from what PyPokerEngine says of the hand."""
    state = ask["round_state"]
    entries, seat = state["action_histories"][state["street"]], state["seats"][state["next_player"]]
    bets = defaultdict(
        int, {each["uuid"]: each["amount"] for each in entries if each["action"] not in ("FOLD", "ANTE")}
    )
    top, most = ask["valid_actions"][1]["amount"], seat["stack"] + bets[seat["uuid"]]
    full = max([2 * state["small_blind_amount"]] + [each["add_amount"] for each in entries if "add_amount" in each])
    rivals = [each for each in state["seats"] if each is not seat and each["state"] != "folded"]
    has_acted = any(each["uuid"] == seat["uuid"] and "paid" in each for each in entries)
    is_closed = has_acted and top - bets[seat["uuid"]] < full
    if is_closed or min(most, max(each["stack"] + bets[each["uuid"]] for each in rivals)) <= top:
        return {"min": -1, "max": -1}
    return {"min": min(top + full, most), "max": most}


def with_meant_differences(theirs, ours, kinds):
    for ask in of_type(theirs, "ask"):
        ask["valid_actions"][2]["amount"] = lawful_raises(ask)
    result, own = theirs[-1], ours[-1]
    if not result["hand_info"]:
        del result["round_state"]["community_card"][len(own["round_state"]["community_card"]) :]
    wheels = [each for each in own["hand_info"] if each["hand"]["hand"]["high"] == 1]
    for wheel in wheels:
        next(each for each in result["hand_info"] if each["uuid"] == wheel["uuid"]).update(wheel)
    if result["hand_info"] and (result["round_state"], result["winners"]) != (own["round_state"], own["winners"]):
        kinds["paid otherwise"] += 1  # by kickers, a wheel or odd chips
        result["winners"] = own["winners"]
        for seat, paid in zip(result["round_state"]["seats"], own["round_state"]["seats"], strict=True):
            seat["stack"] = paid["stack"]
    return theirs


def best_hands(hand):
    result = next(iter(hand.values()))[-1]
    cards = {each["uuid"]: hand[each["uuid"]][0]["hole_card"] for each in result["hand_info"]}
    board = result["round_state"]["community_card"]
    values = {uuid: hand_value([DECK.index(card) for card in hole + board]) for uuid, hole in cards.items()}
    return [uuid for uuid, value in values.items() if value == max(values.values())]


def compare_hands(tournaments, seed=1, **rules):
    kinds = Counter()
    for hand in hands_in(heard_here(tournaments, seed=seed, **rules)):
        if rules_differ(hand):
            continue
        for uuid, theirs in heard_there(hand).items():
            assert hand[uuid] == with_meant_differences(theirs, hand[uuid], kinds)
            last = hand[uuid][-1]
            kinds["compared"] += 1
            kinds["showdown"] += bool(last["hand_info"])
            kinds["side pots"] += sum(pot["amount"] > 0 for pot in last["round_state"]["pot"]["side"]) > 1
            kinds["run-out"] += hand[uuid][-2]["message_type"] == "street_start_message"
        if last["hand_info"]:
            assert [each["uuid"] for each in last["winners"]] == best_hands(hand)
    return kinds


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tournaments", "rules"),
    [(6, {"stack": UNEVEN[:4]}), (3, {"stack": UNEVEN[:6], "ante": 5}), (1, {"stack": UNEVEN})],
)
def test_a_player_hears_what_pypokerengine_would_have_told_it(tournaments, rules):
    kinds = compare_hands(tournaments, **rules)
    assert min(kinds["showdown"], kinds["side pots"], kinds["run-out"], kinds["compared"] - kinds["showdown"]) > 0
    assert kinds["paid otherwise"] < kinds["showdown"] / 4


def test_the_game_starts_as_it_does_there():
    def fold(*_):
        return "fold", 0

    levels = [(5, 10, 1), (20, 40, 2), (50, 100, 0)]
    here = heard_here(1, fold, seats=3, stack=900, levels=levels, hands_per_level=2, max_hands=6)
    ours = next(iter(here.values()))[0]
    there, config = defaultdict(list), setup_config(max_round=6, initial_stack=900, small_blind_amount=5, ante=1)
    config.set_blind_structure({3: {"ante": 2, "small_blind": 20}, 5: {"ante": 0, "small_blind": 50}})
    for seat in ours["game_information"]["seats"]:
        config.register_player(seat["name"], recorder(there, fold)())
    start_poker(config, verbose=0)
    theirs = next(iter(there.values()))[0]
    for seat, own in zip(theirs["game_information"]["seats"], ours["game_information"]["seats"], strict=True):
        assert len(own["uuid"]) == len(seat["uuid"])
        seat["uuid"] = own["uuid"]
    assert ours == theirs


def test_no_message_holds_a_card_that_the_seat_has_not_seen():
    for hand in hands_in(heard_here(2, stack=UNEVEN[:5], max_hands=10)):
        public = []
        for messages in hand.values():
            board = [[], *(each["round_state"]["community_card"] for each in of_type(messages, "street_start"))][-1]
            assert set(re.findall(r"'([CDHS].)'", repr(messages))) == {*messages[0]["hole_card"], *board}
            public.append([each for each in messages if "hole_card" not in each])
        assert all(each == public[0] for each in public)


def test_other_cards_change_no_message_but_for_the_seats_own():
    def first_hands(seed):
        hands = hands_in(heard_here(1, lambda *_: ("fold", 0), seed=seed, seats=3, max_hands=3))
        for message in (each for hand in hands for messages in hand.values() for each in messages):
            message.pop("hole_card", None)
        return {next(iter(hand.values()))[1]["round_state"]["dealer_btn"]: hand for hand in hands[:1]}

    by_button = defaultdict(list)
    for seed in range(4):  # more deals than buttons
        for button, hand in first_hands(seed).items():
            by_button[button].append(hand)
    assert all(hand == hands[0] for hands in by_button.values() for hand in hands)


def test_heads_up_the_button_posts_the_small_blind_and_acts_last_after_the_flop():
    (hand,) = hands_in(heard_here(1, lambda _, call, __: ("call", call), seats=2, max_hands=1))
    preflop, flop, *_ = (each["round_state"] for each in of_type(next(iter(hand.values())), "street_start"))
    assert preflop["dealer_btn"] == preflop["small_blind_pos"] == preflop["next_player"]
    assert flop["next_player"] == flop["big_blind_pos"] != flop["dealer_btn"]


@pytest.mark.parametrize("big_blind_ante", [False, True])
def test_short_stacks_post_what_they_have_and_hear_of_the_hand_that_puts_them_out(big_blind_ante):
    rules = {"stack": [3, 12, 22, 400], "ante": 5, "big_blind_ante": big_blind_ante}
    heard = heard_here(6, **rules)
    for hand in hands_in(heard):
        for message in next(iter(hand.values()))[1:-1]:
            pot, seats = message["round_state"]["pot"], message["round_state"]["seats"]
            chips = [each["amount"] for each in (pot["main"], *pot["side"])] + [each["stack"] for each in seats]
            assert sum(chips) == 437
            assert min(chips) >= 0
            assert all((each["state"] == "participating") <= (each["stack"] > 0) for each in seats)
    last_stacks = [
        next(seat["stack"] for seat in messages[-1]["round_state"]["seats"] if seat["uuid"] == uuid)
        for uuid, messages in heard.items()
    ]
    assert Counter(last_stacks) == {0: 18, 437: 6}


@pytest.mark.parametrize(
    ("board", "shown", "best", "first"),
    [
        ("2c3d4h9sKd", ("As5d", "KsKh"), [0], ("STRAIGHT", (1, 0))),
        ("AcAdKhQsJd", ("4s3d", "7s2d"), [0, 1], ("ONEPAIR", (14, 0))),
        ("2c3c4c5cKd", ("Ac9d", "KsKh"), [0], ("STRAIGHTFLASH", (1, 0))),
    ],
)
def test_showdowns_that_pypokerengine_misjudges_are_told_as_they_are_paid(board, shown, best, first):
    hands = showdown(board, shown)
    assert [each.seat for each in hands if each.is_best] == best
    assert (hands[0].strength, hands[0].ranks) == first
