"""Slow, obvious versions of the compiled code, used as oracles. A card is 4 * rank + suit."""

from collections import Counter
from itertools import combinations

SHAPES = {(1, 1, 1, 1, 1): 0, (2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}


def five_card_value(cards):
    counts = Counter(card // 4 for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    if ranks == [12, 3, 2, 1, 0]:
        ranks = [3, 2, 1, 0, -1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len({card % 4 for card in cards}) == 1
    if straight or flush:
        return (8 if straight and flush else 5 if flush else 4, *ranks)
    return (SHAPES[tuple(sorted(counts.values(), reverse=True))], *ranks)


def hand_value(cards):
    """(category, ranks that break ties...) of the best five cards."""
    return max(map(five_card_value, combinations(cards, 5)))
