"""Copies what is public from the engine's rows, for Python bots to read."""

from holdem_lab.bots.adviser import Adviser
from holdem_lab.bots.history import Action, PastHand
from holdem_lab.bots.view import Watched
from holdem_lab.cards.deck import UNKNOWN_CARD, card_text
from holdem_lab.cards.holdings import HOLDING_NAMES
from holdem_lab.engine.rows import LOG_ACTIONS, LOG_HANDS, LOG_LEVELS, Rows
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import State
from holdem_lab.game.betting import ACTIONS
from holdem_lab.game.table import STREETS

_ACTION_FIELDS = ["tournament", "hand", "street", "seat", "action", "amount", "to_call", "pot"]
_HAND_FIELDS = ["tournament", "hand", "button", "small_blind", "big_blind", "ante", "board", "pot", "players"]
_PLAYER_FIELDS = ["seat", "stack_before", "stack_after", "won", "showdown", "cards"]


class Spectator:
    """Has the engine log every action, and takes back the rows that the run did not ask for once it has read them."""

    def __init__(self, setup: Setup, state: State) -> None:
        state["settings"]["log"] = LOG_ACTIONS
        self._setup, self._state, self._written = setup, state, state["written"]
        self._log, self._adviser = LOG_LEVELS.index(setup.log), Adviser(setup.charts)
        self._names = setup.names
        self._rows: Rows | None = None
        self._read = (0, 0, 0)
        self._tournament = -1

    def catch_up(self, rows: Rows, tournament: int) -> Watched:
        """The tournament in play, up to now."""
        if rows is not self._rows:  # picking fields is slow, so it is done only when the buffers have grown
            self._rows, self._actions = rows, rows.actions[_ACTION_FIELDS]
            self._hands, self._players = rows.hands[_HAND_FIELDS], rows.player_hands[_PLAYER_FIELDS]
        if tournament != self._tournament:
            names = tuple(self._names[bot] for bot in self._state["bot"][: self._setup.seats])
            self._tournament, self._watched = tournament, Watched(names, self._setup.rules, self._adviser)
            self._actions_by_hand = {0: self._watched.actions}
        _, hands, players, actions = self._written.item()
        hands_read, players_read, actions_read = self._read
        self._read_actions(actions_read, actions)
        if hands > hands_read:
            self._read_hands(hands_read, hands, players_read)
        if self._log < LOG_ACTIONS:
            self._written["actions"] = actions = 0
        if self._log < LOG_HANDS and hands:
            self._written["hands"] = self._written["player_hands"] = hands = players = 0
        self._read = hands, players, actions
        return self._watched

    def _read_actions(self, start: int, stop: int) -> None:
        names = self._watched.names
        for tournament, hand, street, seat, action, amount, to_call, pot in self._actions[start:stop].tolist():
            if tournament == self._tournament:
                seen = Action(STREETS[street], seat, names[seat], ACTIONS[action], amount, to_call, pot)
                self._actions_by_hand.setdefault(hand, []).append(seen)

    def _read_hands(self, start: int, stop: int, first_player: int) -> None:
        watched = self._watched
        for tournament, hand, button, small, big, ante, board, pot, players in self._hands[start:stop].tolist():
            first_player += players
            if tournament != self._tournament:
                continue
            by_seat: list[tuple[int, int, int, str | None]] = [(0, 0, 0, None)] * len(watched.names)
            for seat, before, after, won, showed, cards in self._players[
                first_player - players : first_player
            ].tolist():
                by_seat[seat] = before, after, won, HOLDING_NAMES[cards] if showed else None
            actions = tuple(self._actions_by_hand.pop(hand, ()))
            dealt = card_text(card for card in board.tolist() if card != UNKNOWN_CARD)
            columns = zip(*by_seat, strict=True)
            watched.past_hands.append(PastHand(hand, button, small, big, ante, dealt, pot, actions, *columns))
        watched.actions = self._actions_by_hand.setdefault(len(watched.past_hands), [])
