"""The arithmetic in Foundry's bonuses, such as `@prof * 2`. It is worked out here, and never run as code."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

_LENGTH = 300
_REFERENCE = re.compile(r"@([a-z][\w.]*(?:-[a-z][\w.]*)*)", re.I)
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")
_ARITHMETIC = re.compile(r"(?:[\d .,+\-*/()]|\b(?:floor|ceil|round|abs|min|max)\()*")
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
    "abs": abs,
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
}


def worked_out(formula: str, look_up: Callable[[str], float | None]) -> float | None:
    """None if it holds dice, an unknown reference or anything else that is not arithmetic."""
    if len(formula) > _LENGTH:
        return None
    plain = _REFERENCE.sub(lambda name: f"({look_up(name[1])})", _FLAVOUR.sub("", formula)).strip() or "0"
    if not _ARITHMETIC.fullmatch(plain):
        return None
    try:
        value = _value(ast.parse(plain, mode="eval").body)
    except (SyntaxError, ArithmeticError, KeyError, TypeError, ValueError, RecursionError, MemoryError):
        return None
    return value if abs(value) < 1e6 else None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.BinOp(left, op, right):
            return float(_OPERATORS[type(op)](_value(left), _value(right)))
        case ast.UnaryOp(op, operand):
            return float(_OPERATORS[type(op)](_value(operand)))
        case ast.Call(ast.Name(name), arguments):
            return float(_FUNCTIONS[name](*map(_value, arguments)))
    raise ValueError("not arithmetic")
