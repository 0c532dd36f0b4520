"""Holds the prover to a file of small fusions, and of changes to them.

    == name
    x 2x3, w 3x4                     the inputs; f32 unless a type says otherwise
    p = matmul(x, w) -> 2x4          an op of both programs
    - y = scale(p, 0.5) {bias:0}     of the earlier; without `->` its type is its first operand's
    + y = ...                        of the later. Each gives `y`; the prover must clear the step
    yes: OLD => NEW | OLD => NEW     it must also clear the step with this text replaced
    no: OLD => NEW                   and must not with this

An operand may be a number, a list of integers, or `_` for an absent one. Among several result
types, `.` is the first operand's.
"""

import re
import subprocess
import sys
from pathlib import Path

OP = re.compile(r"([\w, ]+) = ([\w.]+)\((.*?)\) *(\{.*\})? *(?:-> (.*))?")
NULL = "<<NULL TYPE>>"


def tensor(text, dtype):
    if text.startswith("vec["):
        return text
    return f"tensor<{text}>" if re.search(r"[fiu]\d+$", text) else f"tensor<{text}x{dtype}>"


class Program:
    def __init__(self):
        self.lines, self.types = [], {"_": NULL}

    def emit(self, names, op, operands, attributes, types):
        names = names + [f"unused{len(self.lines)}_{i}" for i in range(len(names), len(types))]
        values = ", ".join("<<NULL VALUE>>" if name == "_" else f"%{name}" for name in operands)
        taken = ", ".join(self.types[name] for name in operands)
        self.lines.append(
            f"({', '.join(f'%{name}' for name in names)}) = "
            f'"{op if "." in op else f"pd_op.{op}"}" ({values}) {attributes} '
            f": ({taken}) -> {', '.join(types)}"
        )
        self.types.update(zip(names, types))

    def operand(self, text):
        if text in self.types:
            return text
        name = f"constant{len(self.lines)}"
        if text.startswith("["):
            kind = tensor(str(len(re.findall(r"\d+", text))), "i64")
            self.emit([name], "full_int_array", [], f"{{value:{text}}}", [kind])
        else:
            dtype, kind = ("float32", "f32") if "." in text else ("int32", "i32")
            attributes = f"{{dtype:{dtype},shape:[1],value:{float(text)}}}"
            self.emit([name], "full", [], attributes, [tensor("1", kind)])
        return name

    def add(self, line):
        if " = " not in line:
            for name, kind in map(str.split, line.split(", ")):
                self.emit([name], "data", [], f'{{name:"{name}"}}', [tensor(kind, "f32")])
            return
        names, op, operands, attributes, results = OP.fullmatch(line).groups()
        operands = [self.operand(text) for text in re.findall(r"\[.*?\]|[^, ]+", operands)]
        first = self.types[operands[0]] if operands else "tensor<f32>"
        dtype = re.search(r"([fiu]\d+)>", first)[1]
        types = [first if kind == "." else tensor(kind, dtype) for kind in (results or ".").split()]
        if op == "builtin.combine":
            types = [f"vec[{','.join(self.types[name] for name in operands)}]"]
        self.emit(names.split(", "), op, operands, attributes or "{}", types)


def prove(case):
    for path, other in (("before.pir", "+"), ("after.pir", "-")):
        program = Program()
        for line in case.splitlines():
            if not line.startswith(other):
                program.add(line.lstrip("+- "))
        program.add('out = fetch(y) {col:0,name:"y"}')
        Path(path).write_text("\n".join(program.lines) + "\n")
    command = ["pir-diff", "--prove", "before.pir", "after.pir"]
    return subprocess.run(command, capture_output=True, text=True)


def variants(lines):
    case = "\n".join(line for line in lines if not line.startswith(("yes: ", "no: ")))
    yield "as written", case, True
    for line in lines:
        word, _, changes = line.partition(": ")
        if word in ("yes", "no"):
            changed = case
            for old, new in (change.split(" => ") for change in changes.split(" | ")):
                assert old in changed, f"no '{old}' to replace, in: {line}"
                changed = changed.replace(old, new)
            yield line, changed, word == "yes"


def main():
    wrong = []
    text = re.sub(r"(?m)^//.*\n", "", Path(sys.argv[1]).read_text())
    for part in text.split("== ")[1:]:
        name, *lines = filter(None, part.splitlines())
        for label, case, is_right in variants(lines):
            done = prove(case)
            wanted = "proved if rounding" if is_right else "not proved"
            if not done.stdout.startswith(f"before.pir -> after.pir: {wanted}"):
                wrong.append(f"{name}, {label}\n    {done.stdout or done.stderr}")
    return "".join(wrong) or 0


if __name__ == "__main__":
    sys.exit(main())
