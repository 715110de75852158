import re
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from portal.inquiries.replay.drawing import HEIGHT, WIDTH, Column, Node, draw

shapes = st.lists(st.tuples(st.integers(0, 9), st.booleans()), min_size=1, max_size=7)


@settings(max_examples=40)
@given(shapes.filter(lambda columns: any(size for size, _ in columns)))
def test_any_graph_fits_a_ward_monitor_and_accounts_for_every_node(shape):
    columns = [
        Column("-", [Node((c, n), "", "1", "", "") for n in range(size)], f"c{c}", is_chain)
        for c, (size, is_chain) in enumerate(shape)
    ]
    drawing = draw(columns, ())
    assert drawing.width <= 1302
    assert drawing.height <= 360
    assert sum(int(node.title.split()[0]) for node, *_ in drawing.boxes) == sum(n for n, _ in shape)
    for (_, x, y), (_, other_x, other_y) in combinations(drawing.boxes, 2):
        assert abs(x - other_x) > WIDTH or abs(y - other_y) > HEIGHT
    assert all(y + HEIGHT <= drawing.height for _, _, y in drawing.boxes)


def test_an_arrow_is_drawn_only_where_one_thing_led_to_another():
    def column(*keys):
        return Column("-", [Node(key, "", "", "", "") for key in keys], "-")

    drawing = draw([column("a", "b"), column("c", "d")], [("b", "c")])
    middles = {node.key: y + HEIGHT // 2 for node, _, y in drawing.boxes}
    [numbers] = [list(map(int, re.findall(r"\d+", arrow))) for arrow in drawing.arrows]
    assert (numbers[1], numbers[-2]) == (middles["b"], middles["c"])
