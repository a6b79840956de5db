import random

import pytest

from explorer.ir.chain import Chain, Link
from explorer.ir.names import Names
from explorer.ir.origin import GAP, PATH_LIMIT, InlinedCall


@pytest.mark.parametrize("seed", range(10))
def test_chain_behaves_like_a_list(seed):
    chance, chain, model = random.Random(seed), Chain(None), []
    for _ in range(200):
        place = chance.randrange(len(model) + 1)
        if place == len(model) or chance.random() < 0.5:
            item = Link()
            chain.insert(item, model[place] if place < len(model) else None)
            model.insert(place, item)
        elif chance.random() < 0.5:
            chain.remove(model.pop(place))
        else:
            head, tail = chain.split_after(model[place])
            assert (list(head), list(tail)) == (model[: place + 1], model[place + 1 :])
            assert all(item.chain is half for half in (head, tail) for item in half)
            chain = head.join(tail)
        assert list(chain) == model
        assert all(item.chain is chain for item in model)


def test_fresh_names_avoid_the_sources_and_do_not_grow():
    names = Names()
    names.reserved |= {"t.2", "1"}
    assert [names.fresh(like) for like in ("t", "t.1", "t.3", "7", "u")] == [
        *("t.1", "t.3", "t.4", "2", "u.1")
    ]
    names.rewind(1)
    assert [names.fresh("t"), names.fresh("0")] == ["t.3", "2"]


def test_a_deep_call_path_is_shortened_in_the_middle():
    call = None
    for depth in range(100):
        call = InlinedCall(f"f{depth}", outer=call)
    path = call.short_path()
    assert len(path) == PATH_LIMIT
    assert [c.function for c in path[14:19]] == ["f14", "f15", GAP, "f85", "f86"]
    assert path[16].label == "69 calls"
