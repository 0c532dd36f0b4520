"""Repeats printed networks into one large program, and writes its twin for mlir-opt."""

import itertools
import re
from pathlib import Path

OP = re.compile(r'\s*\((.*?)\) = "(.*?)" \((.*?)\) \{(.*)\} : \((.*)\) -> (.*)')
ATTRIBUTE_WORD = re.compile(r'"[^"]*"|\w+:|Place\(.*?\)|[-\w.+]+')


def mlir_word(match: re.Match[str]) -> str:
    word = match[0]
    if word.endswith(":"):
        return f"{word[:-1]} = "
    return word if re.fullmatch(r'".*"|true|false|-?\d+(\.\d+)?', word) else f'"{word}"'


def mlir_types(types: str) -> str:
    for ours, theirs in (
        ("-1x", "?x"),
        ("xb>", "xi1>"),
        ("xu8", "xui8"),
        ("vec[", "tuple<"),
        ("]", ">"),
    ):
        types = types.replace(ours, theirs)
    return types.replace("<<NULL TYPE>>", "none")


def mlir_line(line: str) -> str:
    """MLIR does not know these ops, so it reads and prints them but merges none."""
    parts = OP.match(line)
    assert parts, line
    results, name, operands, attributes, inputs, outputs = parts.groups()
    operands = operands.replace("<<NULL VALUE>>", "%none")
    attributes = ATTRIBUTE_WORD.sub(mlir_word, attributes)
    types = f"({mlir_types(inputs)}) -> ({mlir_types(outputs)})"
    return f'{results} = "pir.{name}"({operands}) {{{attributes}}} : {types}\n'


def copy_of(text: str, first_value: int) -> str:
    text = re.sub(r"%(\d+)", lambda number: f"%{int(number[1]) + first_value}", text)
    return re.sub(r'(name(?::| = )"[^"]*)', rf"\1.{first_value}", text)


def write(networks: list[str], ops: int, stem: Path) -> None:
    bodies = ["".join(network.splitlines(keepends=True)[1:-1]) for network in networks]
    twins = ["".join(map(mlir_line, body.splitlines())) for body in bodies]
    pairs = itertools.cycle(zip(bodies, twins, strict=True))
    first_value = 0
    with open(f"{stem}.pir", "w") as pir, open(f"{stem}.mlir", "w") as mlir:
        pir.write("{\n")
        mlir.write('%none = "pir.none"() : () -> none\n')
        while ops > 0:
            body, twin = next(pairs)
            pir.write(copy_of(body, first_value))
            mlir.write(copy_of(twin, first_value))
            first_value += len(set(re.findall(r"%\d+", body)))
            ops -= body.count("\n")
        pir.write("}\n")
