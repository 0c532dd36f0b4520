"""Writes pirkit.pd: a function for each op of the table. Usage: write_pd.py TABLE OUTPUT"""

import csv
import json
import keyword
import re
import sys
from pathlib import Path
from typing import NamedTuple

# These are not one op each, or take other arguments than their op's row.
WRITTEN = {
    "_builders": "arange convolution data fetch full interpolate op parameter scope sizes where",
    "_control_flow": "if_ while_",
}
HEAD = '''"""Paddle's ops, for `with module.build():` or a rule. Made from the op table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ._building import Operand, Size, build, result, unpacked
from ._context import current_builder
from ._ir import Value
from ._types import DType, Type
'''
OPERANDS = {
    "vector": "Sequence[Value] | Value",
    "Scalar": "Value | float",
    "IntArray": "Sequence[Size] | Size",
}
ATTRIBUTES = {
    "bool": "bool",
    "i32": "int",
    "i64": "int",
    "f32": "float",
    "f64": "float",
    "Scalar": "float",
    "str": "str",
    "Place": "str",
    "DataType": "DType",
    "IntArray": "Sequence[int]",
}
SLOT = re.compile(r"(\w+):(\w+)(?:<.*>|\(\w+\))?(\[\])?([?~*]*)(?:=(.*))?")


class Slot(NamedTuple):
    name: str
    kind: str
    is_array: bool
    marks: str
    default: str | None


def slots(cell: str) -> list[Slot]:
    found = [match for word in cell.split() if (match := SLOT.fullmatch(word))]
    assert cell == "-" or len(found) == len(cell.split()), cell
    return [Slot(m[1], m[2], bool(m[3]), m[4], m[5]) for m in found]


def identifier(name: str) -> str:
    return name + "_" * keyword.iskeyword(name)


def default_of(slot: Slot) -> str | None:
    """As Python source. None leaves it to the library."""
    if slot.default is None:
        return "None" if "?" in slot.marks else None
    if slot.kind in ("DataType", "IntArray") and re.match("type|Undefined", slot.default):
        return "None"
    if slot.kind in ("str", "Place", "DataType") and not slot.is_array:
        return repr(slot.default)
    value = json.loads(slot.default.replace("inf", "Infinity"))
    return repr(tuple(value) if isinstance(value, list) else value).replace("inf", "float('inf')")


def annotated(slot: Slot, is_operand: bool) -> str:
    if is_operand:
        annotation = OPERANDS.get(slot.kind, "Operand" if slot.name in ("x", "y") else "Value")
    else:
        annotation = ATTRIBUTES.get(slot.kind, "Any")
        annotation = f"Sequence[{annotation}]" if slot.is_array else annotation
    default = default_of(slot)
    annotation += " | None" * (default == "None")
    return f"{identifier(slot.name)}: {annotation}" + (f" = {default}" if default else "")


def parameters(operands: list[Slot], attributes: list[Slot]) -> str:
    """In the row's order. Those from a required one that follows a default on are keywords."""
    words = [annotated(slot, True) for slot in operands]
    words += [annotated(slot, False) for slot in attributes]
    has_default = ["=" in word for word in words]
    late = (i for i, is_set in enumerate(has_default) if not is_set and any(has_default[:i]))
    words.insert(next(late, len(words)), "*")
    return ", ".join([*words, "result_types: Sequence[Type | str] | None = None"])


def returned(slot: Slot, index: int) -> tuple[str, str]:
    """The annotation of a result, and the expression for it."""
    if slot.kind == "vector":
        return "list[Value]", f"unpacked(result(made, {index}))"
    return "Value", f"result(made, {index})"


def function(row: dict[str, str], name: str) -> str:
    operands, attributes = slots(row["operands"]), slots(row["attributes"])
    passed = "".join(f"{identifier(slot.name)}, " for slot in operands)
    named = ", ".join(f"{slot.name!r}: {identifier(slot.name)}" for slot in attributes)
    call = f"build({row['name']!r}, ({passed}), {{{named}}}, result_types)"
    shown = [(slot, i) for i, slot in enumerate(slots(row["results"])) if "~" not in slot.marks]
    results = [returned(*each) for each in shown]
    is_single = results == [("Value", "result(made, 0)")]
    if is_single and not attributes and len(operands) in (1, 2):
        way = "current_builder()." + ("unary" if len(operands) == 1 else "binary")
        annotation, body = "Value", f"return {way}({row['name']!r}, {passed}result_types)"
    elif is_single:
        annotation, body = "Value", f"return result({call}, 0)"
    elif results:
        annotation = ", ".join(annotation for annotation, _ in results)
        annotation = f"tuple[{annotation}]" if len(results) > 1 else annotation
        body = f"made = {call}\n    return " + ", ".join(expression for _, expression in results)
    else:
        annotation, body = "None", call
    summary = f"{row['name']}, which gives {', '.join(s.name for s, _ in shown) or 'nothing'}."
    summary += " It needs `result_types`." * (row["infer"] == "-" and bool(results))
    signature = f"def {name}({parameters(operands, attributes)}) -> {annotation}"
    return f'\n\n{signature}:\n    """{summary}"""\n    {body}\n'


def main() -> None:
    text = HEAD
    names = []
    for module, words in WRITTEN.items():
        text += f"from .{module} import {', '.join(words.split())}\n"
        names += words.split()
    with open(sys.argv[1], newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            dialect, _, name = row["name"].partition(".")
            name = identifier(name)
            if dialect == "pd_op" and name not in names and "*" not in row["results"]:
                text += function(row, name)
                names.append(name)
    Path(sys.argv[2]).write_text(f"{text}\n\n__all__ = {sorted(names)}\n")


if __name__ == "__main__":
    main()
