"""Turns what one seat sees into the messages that PyPokerEngine's dealer would have sent it."""

import random
from collections.abc import Iterable, Iterator
from functools import lru_cache
from string import ascii_lowercase
from typing import Any

from holdem_lab.bots.guests.pypokerengine.cards import showdown, suit_first
from holdem_lab.bots.player import Event, HandStart, Seating, Street
from holdem_lab.bots.python.history import Action, PastHand
from holdem_lab.game.rules import Rules, blind_levels
from holdem_lab.game.table import MAX_SEATS, STREETS

Message = dict[str, Any]
_IN, _ALL_IN, _FOLDED = "participating", "allin", "folded"
_NOBODY = "not_found"
_UUID_LETTERS = 22


class Narrator:
    """For one seat of one tournament. Its books are PyPokerEngine's: an uncalled bet stays in the pot to the end."""

    def __init__(self, game: Seating) -> None:
        self._game, self._uuids = game, _uuids(game.tournament)[: len(game.names)]
        self.uuid = self._uuids[game.seat]

    def messages(self, events: Iterable[Seating | Event]) -> Iterator[Message]:
        for event in events:
            if isinstance(event, Action):
                yield self._game_update(event)
            elif isinstance(event, Street):
                yield self._street_start(event)
            elif isinstance(event, HandStart):
                yield from self._round_start(event)
            elif isinstance(event, PastHand):
                yield self._round_result(event)
            else:
                yield self._game_start()

    def ask(self, view: Any) -> Message:
        least, most = (view.min_raise_to, view.max_raise_to) if view.can_raise else (-1, -1)
        state = self._round_state(self._game.seat)
        return {
            "message_type": "ask_message",
            "hole_card": [*self._hole],
            "valid_actions": [
                {"action": "fold", "amount": 0},
                {"action": "call", "amount": self._top_bet},
                {"action": "raise", "amount": {"min": least, "max": most}},
            ],
            "round_state": state,
            "action_histories": {"action_histories": state["action_histories"]},
        }

    def _game_start(self) -> Message:
        rules, count = self._game.rules, len(self._uuids)
        stacks = rules.stack if isinstance(rules.stack, tuple) else (rules.stack,) * count
        (_, small_blind, ante), *later = _levels(rules, count)
        rule = {
            "initial_stack": stacks[self._game.seat],
            "max_round": rules.max_hands,
            "small_blind_amount": small_blind,
            "ante": ante,
            "blind_structure": {first: {"ante": ante, "small_blind": small} for first, small, ante in later},
        }
        game = {"player_num": count, "rule": rule, "seats": self._seats_with(stacks)}
        return {"message_type": "game_start_message", "game_information": game}

    def _round_start(self, hand: HandStart) -> tuple[Message, Message]:
        self._hand, self._hole, self._seats = hand, suit_first(hand.cards), self._seats_with(hand.stacks)
        self._board: tuple[str, ...] = ()
        self._top_bet, self._pot, self._dead_money = hand.big_blind, 0, 0
        self._paid, self._bets = [0] * len(self._seats), [0] * len(self._seats)
        self._all_in: list[int] = []
        self._latest: list[Message] = []
        self._histories = {STREETS[0]: self._latest}
        small, big = self._post_forced_bets(hand)
        self._blank_state: Message = {
            "street": STREETS[0],
            "pot": None,
            "community_card": None,
            "dealer_btn": hand.button,
            "next_player": None,
            "small_blind_pos": small,
            "big_blind_pos": big,
            "round_count": hand.hand + 1,
            "small_blind_amount": hand.small_blind,
            "seats": None,
            "action_histories": None,
        }
        start = {
            "message_type": "round_start_message",
            "round_count": hand.hand + 1,
            "hole_card": [*self._hole],
            "seats": [*map(dict.copy, self._seats)],
        }
        return start, self._street_message(self._next_after(big))

    def _post_forced_bets(self, hand: HandStart) -> tuple[int, int]:
        """Gives the seats of the small and big blinds."""
        dealt_in = [seat for seat in _seats_after(hand.button, len(hand.stacks)) if hand.stacks[seat]]
        if len(dealt_in) == 2:
            dealt_in.reverse()
        small, big = dealt_in[:2]
        is_dead = self._game.rules.big_blind_ante
        for seat in dealt_in if hand.ante and not is_dead else ():
            self._post(seat, hand.ante, {"action": "ANTE"})
        self._bets[small] = self._post(
            small, hand.small_blind, {"action": "SMALLBLIND", "add_amount": hand.small_blind}
        )
        added = hand.big_blind - hand.small_blind
        self._bets[big] = self._post(big, hand.big_blind, {"action": "BIGBLIND", "add_amount": added})
        if is_dead:
            self._dead_money = self._post(big, hand.ante, {"action": "ANTE"})
            self._paid[big] -= self._dead_money
        return small, big

    def _post(self, seat: int, due: int, entry: Message) -> int:
        if chips := min(due, self._seats[seat]["stack"]):
            self._pay(seat, chips)
            self._latest.append({"action": entry["action"], "amount": chips, **entry, "uuid": self._uuids[seat]})
        return chips

    def _pay(self, seat: int, chips: int) -> None:
        player = self._seats[seat]
        player["stack"] -= chips
        self._paid[seat] += chips
        self._pot += chips
        if not player["stack"]:
            player["state"] = _ALL_IN
            self._all_in.append(seat)

    def _game_update(self, action: Action) -> Message:
        _, seat, _, kind, amount, _, _ = action
        uuid = self._uuids[seat]
        if kind == "fold":
            self._seats[seat]["state"], word, declared = _FOLDED, "fold", 0
            self._latest.append({"action": "FOLD", "uuid": uuid})
        else:
            paid, added = amount - self._bets[seat], amount - self._top_bet
            if paid:
                self._pay(seat, paid)
                self._bets[seat] = amount
            if added > 0:
                word, self._top_bet = "raise", amount
                entry = {"action": "RAISE", "amount": amount, "paid": paid, "add_amount": added, "uuid": uuid}
            else:
                word, entry = "call", {"action": "CALL", "amount": amount, "paid": paid, "uuid": uuid}
            self._latest.append(entry)
            declared = self._top_bet
        state = self._round_state(seat)
        return {
            "message_type": "game_update_message",
            "action": {"player_uuid": uuid, "action": word, "amount": declared},
            "round_state": state,
            "action_histories": {"action_histories": state["action_histories"]},
        }

    def _street_start(self, street: Street) -> Message:
        self._board, self._bets, self._top_bet = suit_first(street.board), [0] * len(self._seats), 0
        self._move_on_to(street.street)
        return self._street_message(self._next_after(self._hand.button))

    def _move_on_to(self, street: str) -> None:
        """However many streets pass with no betting, the histories gain one empty list."""
        self._blank_state["street"] = street
        if self._latest and len(self._histories) < len(STREETS):
            self._latest = self._histories[STREETS[len(self._histories)]] = []

    def _street_message(self, next_player: int | str) -> Message:
        state = self._round_state(next_player)
        return {"message_type": "street_start_message", "round_state": state, "street": state["street"]}

    def _round_result(self, hand: PastHand) -> Message:
        self._move_on_to("showdown")
        for player, stack in zip(self._seats, hand.stacks_after, strict=True):
            player["stack"] = stack
        if any(hand.shown):
            shown = showdown(hand.board, hand.shown)
            winners = [self._seats[each.seat].copy() for each in shown if each.is_best]
        else:
            shown, winners = (), [player.copy() for player in self._seats if player["state"] != _FOLDED]
        return {
            "message_type": "round_result_message",
            "round_count": hand.hand + 1,
            "hand_info": [{"uuid": self._uuids[each.seat], "hand": each.info()} for each in shown],
            "round_state": self._round_state(self._next_after(hand.button)),
            "winners": winners,
        }

    def _round_state(self, next_player: int | str) -> Message:
        """Bots keep it and change it, so the books share only their entries for actions, as PyPokerEngine's do."""
        state = self._blank_state.copy()
        state["pot"] = self._pots() if self._all_in else {"main": {"amount": self._pot}, "side": []}
        state["community_card"], state["next_player"] = [*self._board], next_player
        state["seats"] = [*map(dict.copy, self._seats)]
        state["action_histories"] = histories = {}
        for street, entries in self._histories.items():
            histories[street] = entries.copy()
        return state

    def _pots(self) -> Message:
        """One for each player who is all-in, and one for the rest, even if they are empty."""
        paid, pots, so_far = self._paid, [], 0
        live = [(uuid, paid[seat]) for seat, uuid in enumerate(self._uuids) if self._seats[seat]["state"] != _FOLDED]
        for level in sorted([paid[seat] for seat in self._all_in]):
            up_to_here = sum([chips if chips < level else level for chips in paid]) + self._dead_money
            pots.append({"amount": up_to_here - so_far, "eligibles": [uuid for uuid, chips in live if chips >= level]})
            so_far = up_to_here
        most = max(paid)
        deepest = [uuid for uuid, chips in zip(self._uuids, paid, strict=True) if chips == most]
        rest = {"amount": self._pot - so_far, "eligibles": deepest}
        return {"main": {"amount": pots[0]["amount"]}, "side": [*pots[1:], rest]}

    def _seats_with(self, stacks: tuple[int, ...]) -> list[Message]:
        return [
            {"name": name, "uuid": uuid, "stack": stack, "state": _IN if stack else _FOLDED}
            for name, uuid, stack in zip(self._game.names, self._uuids, stacks, strict=True)
        ]

    def _next_after(self, seat: int) -> int | str:
        for other in _seats_after(seat, len(self._seats)):
            if self._seats[other]["state"] == _IN:
                return other
        return _NOBODY


@lru_cache(maxsize=MAX_SEATS**2)
def _seats_after(seat: int, count: int) -> tuple[int, ...]:
    return (*range(seat + 1, count), *range(seat + 1))


@lru_cache(maxsize=1)
def _uuids(tournament: int) -> tuple[str, ...]:
    """By seat. They differ between tournaments, as PyPokerEngine's do between games."""
    draw = random.Random(tournament).choices
    return tuple("".join(draw(ascii_lowercase, k=_UUID_LETTERS)) for _ in range(MAX_SEATS))


@lru_cache(maxsize=1)
def _levels(rules: Rules, seats: int) -> list[tuple[int, int, int]]:
    """Each level's first round, small blind and ante."""
    stakes = blind_levels(rules, seats)[["small_blind", "ante"]].tolist()
    return [(level * rules.hands_per_level + 1, small, ante) for level, (small, ante) in enumerate(stakes)]
