import pytest

from experiments.scripts import pokerkit_differential as differential


@pytest.mark.slow
def test_random_legal_play_differs_from_pokerkit_only_as_the_docs_explain():
    counts = differential.compare_hands(300, seed=1)
    assert all(counts[f"hands with {players} players"] for players in range(2, 10))
    assert counts["hands with uneven stacks"] > 150 and counts["hands with no difference"] > 270


def test_the_comparison_notices_a_chip_in_the_wrong_stack():
    record, views = next(differential.random_hands(seed=1))
    first, second = record.players
    wrong = [first._replace(stack_after=first.stack_after + 5), second._replace(stack_after=second.stack_after - 5)]
    with pytest.raises(differential.Unexplained, match="the final stacks"):
        differential.differences(record._replace(players=wrong), views)
