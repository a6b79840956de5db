"""Call graphs that are too big for Graphviz to lay out."""

import itertools
import random
import re

import pytest

import explorer

SIZE = 320
CALLEES = {
    "tree": lambda n: [2 * n + 1, 2 * n + 1, 2 * n + 2],
    "ring": lambda n: [(n + 1) % SIZE, n],
    "tangle": lambda n: random.Random(n).choices(range(SIZE), k=2),
    "apart": lambda n: [],
}


def functions(callees):
    for number in range(SIZE):
        calls = "".join(f"call @f{n}() : () -> ()\n" for n in callees(number) if n < SIZE)
        yield f"func.func @f{number}() {{ {calls} return }}"


def boxes(svg):
    for path in re.findall(r'class="node">.*? d="([^"]*)"', svg, re.DOTALL):
        numbers = list(map(float, re.findall(r"-?[\d.]+", path)))
        yield [(min(axis), max(axis)) for axis in (numbers[::2], numbers[1::2])]


@pytest.mark.parametrize("shape", CALLEES)
def test_all_is_drawn_and_no_box_covers_another(shape):
    picture = explorer.parse("\n".join(functions(CALLEES[shape]))).call_graph()
    svg, graph = picture.to_svg(), picture.to_networkx()
    drawn = list(boxes(svg))
    assert len(drawn) == SIZE
    assert svg.count('class="edge"') == graph.size()
    assert svg.count("×2<") == sum(calls == 2 for *_, calls in graph.edges(data="calls"))
    for one, other in itertools.combinations(drawn, 2):
        assert any(a[1] < b[0] or b[1] < a[0] for a, b in zip(one, other))
