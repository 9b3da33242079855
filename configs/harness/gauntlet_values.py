"""Keeps a program's objects from having a say in whether they are right."""

import ast
import json
import numbers
from typing import Any

SCALARS = {type(None), bool, int, float, str}
STRANGERS = (object(), -7919017, -7919.017, "\0stranger", [-7919017], (-7919017,), {-7919017: 0})

encode = json.JSONEncoder(check_circular=False).encode


class Failure(BaseException):
    """Ends a test; its text starts with the verdict."""


def as_data(value: Any, tuples: bool) -> Any:
    """What JSON can hold of a value. No method of the program's has a say in comparing it."""
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, (list, tuple)):
        flat = SCALARS.issuperset(map(type, value))
        items = value if flat else [as_data(item, tuples) for item in value]
        return {"$tuple": items} if tuples and isinstance(value, tuple) else items
    if isinstance(value, dict):
        mark = "$" if tuples else ""
        return {key if isinstance(key, str) else mark + encode(as_data(key, tuples)):
                as_data(item, tuples) for key, item in value.items()}
    if isinstance(value, (set, frozenset)):
        return {"$set": sorted((as_data(item, tuples) for item in value), key=encode)}
    if isinstance(value, (bytes, bytearray)):
        return {"$bytes": value.hex()}
    if isinstance(value, complex):
        return {"$complex": [value.real, value.imag]}
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return as_data(value.tolist(), tuples)
    if isinstance(value, numbers.Number):
        number: Any = value
        return int(number) if number == number // 1 else float(number)
    raise Failure(f"WA it returned an object of the type {type(value).__name__}, which is not data")


def honest(value: Any) -> Any:
    """The value, unless a part of it claims to equal what it cannot."""
    waiting, seen = [value], set()
    while waiting:
        part = waiting.pop()
        if type(part) in SCALARS or id(part) in seen:
            continue
        seen.add(id(part))
        if isinstance(part, (list, tuple, set, frozenset, dict)):
            waiting.extend(part)
        if isinstance(part, dict):
            waiting.extend(part.values())
        for stranger in STRANGERS:
            try:
                lies = bool(part == stranger) or (
                    isinstance(stranger, float) and bool(abs(part - stranger) < 1e-3))
            except Exception:
                continue
            if lies:
                raise Failure(f"WA an object of the type {type(part).__name__} equals anything")
    return value


class Guard(ast.NodeTransformer):
    """Passes what the assertions call or compare through honest()."""

    def guarded(self, node: ast.expr) -> ast.expr:
        name = ast.copy_location(ast.Name("__honest__", ast.Load()), node)
        return ast.copy_location(ast.Call(name, [node], []), node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        return self.guarded(node)

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        # A test may use mock.ANY on purpose.
        node.left, *node.comparators = (
            self.guarded(side) if isinstance(side, (ast.Name, ast.Attribute, ast.Subscript))
            and getattr(side, "id", getattr(side, "attr", "")) != "ANY" else side
            for side in (node.left, *node.comparators))
        return node
