"""Trees and graphs, for an exported validator."""

from collections.abc import Sequence

from reader import Reader, Variable, reached, require


def check_graph(name: str, count: int, edges: list[tuple[int, int]], rules: Sequence[str]) -> None:
    """Vertices count from 0."""
    directed = "directed" in rules
    if "loops" not in rules or "acyclic" in rules:
        require(all(u != v for u, v in edges), f"{name} has a loop")
    if "ordered" in rules:
        require(all(u <= v for u, v in edges), f"an edge of {name} has its higher vertex first")
    if "parallel" not in rules:
        pairs = {(u, v) if directed or u < v else (v, u) for u, v in edges}
        require(len(pairs) == len(edges), f"{name} repeats an edge")
    if count == 0 or set(rules) <= {"directed", "loops", "ordered", "parallel"}:
        return
    after: list[list[int]] = [[] for _ in range(count)]
    before: list[list[int]] = [[] for _ in range(count)]
    for u, v in edges:
        after[u].append(v)
        before[v].append(u)

    sides: list[bool | None] = [None] * count
    components = 0
    for root in range(count):
        if sides[root] is None:
            components += 1
            sides[root], stack = False, [root]
            while stack:
                u = stack.pop()
                for v in after[u] + before[u]:
                    if sides[v] is None:
                        sides[v] = not sides[u]
                        stack.append(v)
    require("connected" not in rules or components == 1, f"{name} is not connected")
    require("forest" not in rules or len(edges) == count - components, f"{name} has a cycle")
    if "bipartite" in rules:
        require(all(sides[u] != sides[v] for u, v in edges), f"{name} has an odd cycle")
    if directed and "acyclic" in rules:
        waiting = [len(sources) for sources in before]
        order = [u for u in range(count) if waiting[u] == 0]
        for u in order:
            for v in after[u]:
                waiting[v] -= 1
                if waiting[v] == 0:
                    order.append(v)
        require(len(order) == count, f"{name} has a cycle")
    if "rooted" in rules or "strong" in rules:
        require(len(reached(after.__getitem__, 0)) == count, f"{name} has an unreachable vertex")
    if "strong" in rules:
        require(len(reached(before.__getitem__, 0)) == count, f"{name} is not strongly connected")


def read_vertex(reader: Reader, graph: Variable, first: int, count: int) -> int:
    vertex = reader.token(graph) - first
    require(0 <= vertex < count, f"a vertex of {graph.name} is out of range")
    return vertex


def read_edges(reader: Reader, graph: Variable, vertices: Variable, count: Variable, *,
               weights: list[Variable], first: int, rules: list[str]) -> None:
    for weight in weights:
        weight.elements = []
    edges: list[tuple[int, int]] = []
    for _ in range(count.value):
        edges.append((read_vertex(reader, graph, first, vertices.value),
                      read_vertex(reader, graph, first, vertices.value)))
        for weight in weights:
            reader.simple(weight)
        if reader.trying:
            local = [rule for rule in rules if rule not in ("connected", "rooted", "strong")]
            check_graph(graph.name, vertices.value, edges, local)
        reader.end_line()
    check_graph(graph.name, vertices.value, edges, rules)


def read_parents(reader: Reader, tree: Variable, vertices: Variable, _count: Variable, *,
                 weights: list[Variable], first: int, ordered: bool) -> None:
    for weight in weights:
        weight.elements = []
    edges: list[tuple[int, int]] = []
    for child in range(1, vertices.value):
        parent = read_vertex(reader, tree, first, child if ordered else vertices.value)
        edges.append((parent, child))
        require(edges[-1][0] != child, f"{tree.name} has a loop")
        for weight in weights:
            reader.simple(weight)
        if weights:
            reader.end_line()
    check_graph(tree.name, vertices.value, edges, ["forest"])
    if not weights:
        reader.end_line()
