"""Seeded, small, runnable programs, dense in all that tempts a pass to go wrong.

Usage: generator.py SEED    prints one program as text
"""

import random
import sys
from dataclasses import dataclass, field, replace

DTYPES = {"b": "bool", "i32": "int32", "i64": "int64", "f16": "float16", "f32": "float32",
          "f64": "float64"}  # fmt: skip
BATCH = 2  # of static shapes


@dataclass(frozen=True)
class Type:
    shape: tuple
    dtype: str = "f32"

    def __str__(self):
        return f"tensor<{''.join(f'{d}x' for d in self.shape)}{self.dtype}>"


@dataclass(frozen=True)
class Value:
    name: str
    type: object
    variable: str  # in-place results and elements of vectors share their source's


@dataclass
class Scope:
    values: list = field(default_factory=list)
    ops: list = field(default_factory=list)  # pure ones, to repeat


def spelled(numbers):
    return "[" + ",".join(map(str, numbers)) + "]"


def vector_of(values):
    return "vec[" + ",".join(str(v.type) for v in values) + "]"


class Writer:
    """Emits ops, and knows which values may still be read."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.lines = []
        self.scopes = [Scope()]
        self.count = 0
        self.freed = set()
        self.given = set()  # inputs, parameters and outputs, which no loop may free
        self.named = set()  # outputs
        self.columns = 0

    def new_values(self, types, variables=()):
        names = [f"%v{self.count + i}" for i in range(len(types))]
        self.count += len(types)
        return [Value(*v) for v in zip(names, types, [*variables, *names[len(variables) :]])]

    def line(self, text):
        self.lines.append("    " * (len(self.scopes) - 1) + text)

    def emit(self, name, operands, attrs, types, variables=()):
        results = self.new_values(types, variables)
        names = ", ".join(v.name if v else "<<NULL VALUE>>" for v in operands)
        given = ", ".join(str(v.type) if v else "<<NULL TYPE>>" for v in operands)
        self.line(
            f'({", ".join(r.name for r in results)}) = "{name if "." in name else "pd_op." + name}"'
            f" ({names}) {{{attrs}}} : ({given}) -> {', '.join(map(str, types))}"
        )
        return results

    def keep(self, value):
        self.scopes[-1].values.append(value)
        return value

    def pure(self, name, operands, attrs="", result=None):
        result = result or operands[0].type
        self.scopes[-1].ops.append((name, operands, attrs, result))
        return self.keep(self.emit(name, operands, attrs, [result])[0])

    def hidden(self, name, operands, attrs, result):
        return self.emit(name, operands, attrs, [result])[0]

    def readable(self, value):
        return value.variable not in self.freed

    def pick(self, wanted=None):
        """A value of the type `wanted`, or any float32 matrix; recent ones are likelier."""
        pool = [v for s in self.scopes for v in s.values if self.readable(v)]
        pool = [v for v in pool if (v.type == wanted if wanted else is_matrix(v.type))]
        if not pool:
            return None
        return self.rng.choice(pool[-4:] if self.rng.random() < 0.6 else pool)

    def full(self, value, shape=(1,), dtype="f32"):
        attrs = f"dtype:{DTYPES[dtype]},place:Place(cpu),shape:{spelled(shape)},value:{value}"
        return self.hidden("full", [], attrs, Type(tuple(shape), dtype))

    def ints(self, *numbers):
        attrs = f"dtype:int64,place:Place(cpu),value:{spelled(numbers)}"
        return self.hidden("full_int_array", [], attrs, Type((len(numbers),), "i64"))

    def combine(self, *values):
        return self.hidden("builtin.combine", values, "", vector_of(values))

    def cast(self, x, dtype):
        return self.pure("cast", [x], f"dtype:{DTYPES[dtype]}", replace(x.type, dtype=dtype))


def is_matrix(type_):
    return isinstance(type_, Type) and type_.dtype == "f32" and len(type_.shape) == 2


def sizes(x):
    return [BATCH if d < 0 else d for d in x.type.shape]


# Each step adds a few ops that read the matrix x.


def unary(w, x):
    w.pure(w.rng.choice(["exp", "tanh", "relu", "abs", "sin", "sigmoid", "reciprocal"]), [x])


def binary(w, x):
    name = w.rng.choice(["add", "multiply", "subtract", "maximum", "divide", "atan2"])
    w.pure(name, [x, w.pick(x.type)])


def repeat(w, _):
    ops = [op for s in w.scopes for op in s.ops if all(map(w.readable, op[1]))]
    if ops:
        name, operands, attrs, result = w.rng.choice(ops[-6:])
        swap = len(operands) == 2 and operands[0].type == operands[1].type and w.rng.random() < 0.4
        w.pure(name, operands[::-1] if swap else operands, attrs, result)


def constant(w, x):
    value = w.rng.choice([0, 1, 1, 2.5])
    if w.rng.random() < 0.6:
        w.keep(w.full(value, sizes(x)))
    else:
        w.pure("full_like", [x, w.full(value)], "dtype:float32,place:Place(undefined:0)")


def scale(w, x):
    attrs = f"bias:{w.rng.choice([0, 0, 0, 0.5])},bias_after_scale:true"
    w.pure("scale", [x, w.full(w.rng.choice([1, 1, 1, -1, 0.3]))], attrs)


def neutral(w, x):
    name, value = w.rng.choice([("multiply", 1), ("add", 0), ("subtract", 0), ("divide", 1)])
    operands = [x, w.full(value, w.rng.choice([(), (1,), x.type.shape[1:]]))]
    w.pure(name, operands[:: w.rng.choice([1, 1, -1])], result=x.type)


def casts(w, x):
    dtype = w.rng.choice(["f32", "f32", "f64", "f64", "f16", "b"])
    y = w.cast(x, dtype)
    if dtype != "f32":
        w.cast(y, "f32")


def copy(w, x):
    kind = w.rng.randrange(7)
    if kind == 0:
        w.pure("concat", [w.combine(x), w.full(0, dtype="i32")], result=x.type)
    elif kind == 1:
        attrs = "axes:[1],decrease_axis:[],infer_flags:[1]"
        w.pure("slice", [x, w.ints(0), w.ints(2147483647)], attrs)
    elif kind == 2:
        w.pure(w.rng.choice(["expand", "reshape"]), [x, w.ints(*x.type.shape)])
    elif kind == 3:
        w.pure("tile", [x, w.ints(1, 1)])
    elif kind == 4:
        w.pure("pad", [x, w.full(0)], "paddings:[0,0,0,0]")
    else:
        w.pure("assign", [x])


def dropout(w, x):
    mode = w.rng.choice(["upscale_in_train", "upscale_in_train", "downgrade_in_infer"])
    attrs = f'fix_seed:false,is_test:{w.rng.choice(["true", "true", "false"])},mode:"{mode}",seed:0'
    types = [x.type, f"{replace(x.type, dtype='u8')}"]
    w.keep(w.emit("dropout", [x, None, w.full(0.5)], attrs, types)[0])


def there_and_back(w, x):
    """Two layout ops that undo each other, often with another step between them."""
    flat = Type((-1 if -1 in x.type.shape else x.type.shape[0] * x.type.shape[1],))
    transposes = w.rng.random() < 0.5
    if transposes:
        y = w.hidden("transpose", [x], "perm:[1,0]", Type(x.type.shape[::-1]))
    else:
        y = w.hidden("flatten", [x], "start_axis:0,stop_axis:1", flat)
    if w.rng.random() < 0.4:
        write(w, w.rng.choice([x, y]))
    if transposes:
        w.pure("transpose", [y], "perm:[1,0]", x.type)
    else:
        w.pure("reshape", [y, w.ints(*x.type.shape)], result=x.type)


def size_of(w, x, axis):
    shape = w.hidden("shape64", [x], "", Type((2,), "i64"))
    attrs = "axes:[0],decrease_axis:[0],infer_flags:[1]"
    return w.hidden("slice", [shape, w.ints(axis), w.ints(axis + 1)], attrs, Type((), "i64"))


def shape_chain(w, x):
    rows, columns = size_of(w, w.pick(x.type), 0), size_of(w, x, 1)
    if w.rng.random() < 0.3:
        rows = w.hidden("increment_", [rows], "value:0", rows.type)
    shape = w.hidden("stack", [w.combine(rows, columns)], "axis:0", Type((2,), "i64"))
    if w.rng.random() < 0.7:
        w.pure("reshape", [x, shape])
    else:
        w.pure("full_with_tensor", [w.full(2), shape], "dtype:float32", x.type)


def arithmetic(w, x):
    """Numbers that could be worked out beforehand."""
    dtype = w.rng.choice(["i32", "i64", "f32", "f64"])
    a, b = (w.full(w.rng.choice([-7, -1.5, 0.1, 2, 3]), (), dtype) for _ in range(2))
    name = w.rng.choice(["add", "subtract", "multiply", "maximum", "scale"])
    if name == "scale":
        attrs = (
            f"bias:{w.rng.choice([0, 0.9, -2])},bias_after_scale:{w.rng.choice(['true', 'false'])}"
        )
        y = w.hidden("scale", [a, w.full(w.rng.choice([1, 0.5, 2.5]))], attrs, a.type)
    else:
        y = w.hidden(name, [a, b], "", a.type)
    w.pure("multiply", [x, w.hidden("cast", [y], "dtype:float32", Type(()))])


def write(w, x):
    name = w.rng.choice(["relu_", "tanh_", "scale_", "add_", "assign_out_"])
    other = w.pick(x.type) or x
    operands, attrs = {
        "scale_": lambda: ([x, w.full(-2)], "bias:1,bias_after_scale:true"),
        "add_": lambda: ([x, other], ""),
        "assign_out_": lambda: ([other, x], ""),
    }.get(name, lambda: ([x], ""))()
    y = w.emit(name, operands, attrs, [x.type], [x.variable])[0]
    if w.rng.random() < 0.5:
        w.keep(y)


def share(w, x):
    if w.rng.random() < 0.3:
        w.keep(w.hidden("share_data", [x], "", x.type))
        return
    if w.rng.random() < 0.3:
        types = [x.type, "vec[tensor<f32>]", vector_of([x])]
        w.keep(w.emit("einsum", [w.combine(x)], 'equation:"ab->ab"', types)[0])
        return
    pair = [x, w.pick()]
    types, variables = [v.type for v in pair], [v.variable for v in pair]
    for element in w.emit("builtin.split", [w.combine(*pair)], "", types, variables):
        w.keep(element)


def scatter(w, x):
    """Reverses the rows of one value over those of another, which is often its equal."""
    rows = x.type.shape[0]
    if rows > 0:
        attrs = f"dtype:int64,place:Place(cpu),shape:[{rows}],values:{spelled(range(rows)[::-1])}"
        index = w.hidden("assign_value", [], attrs, Type((rows,), "i64"))
        target, updates = (w.hidden("abs", [x], "", x.type) for _ in range(2))
        updates = w.rng.choice([updates, target, w.pick(x.type) or x])
        w.keep(w.hidden("scatter", [target, index, updates], "overwrite:true", x.type))


def sums(w, x):
    """Two equal vectors, with another reader of their element between them."""
    pair = [x, w.pick(x.type)]
    for _ in range(2):
        w.keep(w.hidden("add_n", [w.combine(*pair)], "", x.type))
        unary(w, x)


def draw(w, x):
    attrs = "dtype:float32,mean:0,place:Place(cpu),seed:0,std:1"
    if w.rng.random() < 0.5:
        w.keep(w.hidden("gaussian", [w.ints(*sizes(x))], attrs, Type(tuple(sizes(x)))))
    else:
        w.keep(w.hidden("bernoulli", [w.full(0.5, sizes(x))], "", Type(tuple(sizes(x)))))


def region(w, steps, opening=lambda: None):
    w.scopes.append(Scope())
    opening()
    for _ in range(steps):
        step(w)


def close_region(w, values):
    w.emit("cf.yield", values, "", [])
    w.scopes.pop()


def branch(w, x):
    condition = w.rng.choice([w.pick(Type((1,), "b")), w.full(w.rng.randrange(2), dtype="b")])
    results = w.new_values([x.type] * w.rng.randrange(3))
    names, types = ", ".join(r.name for r in results), ", ".join(str(r.type) for r in results)
    w.line(f'({names}) = "pd_op.if" ({condition.name}) {{}} -> {types} {{')
    for ending in ("} else {", "}"):
        region(w, w.rng.randrange(4))
        close_region(w, [w.pick(x.type) or w.full(1, sizes(x)) for _ in results])
        w.line(ending)
    for result in results:
        w.keep(result)


def loop(w, x):
    """Carries a counter and one or two matrices, which are unreadable afterwards."""
    own = [v for v in w.scopes[-1].values if v.type == x.type and w.readable(v)]
    own = [v for v in own if v.variable == v.name and v.variable not in w.given]
    starts = [w.rng.choice(own) if own and w.rng.random() < 0.5 else w.pure("assign", [x])]
    if w.rng.random() < 0.4:
        starts.append(w.pure("sin", [x]))
    counter, limit = w.full(0, dtype="i64"), w.full(w.rng.randrange(1, 4), dtype="i64")
    condition = w.hidden("less_than", [counter, limit], "", Type((1,), "b"))
    w.freed.update(v.variable for v in starts)
    carried = [counter, *starts]
    results, args = (w.new_values([v.type for v in carried]) for _ in range(2))
    w.line(
        f'({", ".join(r.name for r in results)}) = "pd_op.while" (cond={condition.name}, '
        f"inputs={', '.join(v.name for v in carried)}) {{"
    )
    w.line("^" + ", ".join(a.name for a in args))
    w.given.update(a.variable for a in args)
    region(w, w.rng.randrange(1, 6), lambda: [w.keep(a) for a in args[1:]])
    counted = w.hidden("increment", [args[0]], "value:1", counter.type)
    going = w.hidden("less_than", [counted, limit], "", condition.type)
    close_region(w, [going, counted, *(w.pick(x.type) for _ in starts)])
    w.line("}")
    for result in results[1:]:
        w.keep(result)


def output(w, x):
    """Each variable bears one name at most."""
    if len(w.scopes) > 1 or x.variable in w.named:
        return
    if x.variable in w.given or w.rng.random() < 0.7:
        w.emit("fetch", [x], f'col:{w.columns},name:"out{w.columns}"', [x.type])
        w.columns += 1
    else:
        w.emit("builtin.shadow_output", [x], f'output_name:"shadow{len(w.named)}"', [])
    w.named.add(x.variable)
    w.given.add(x.variable)


STEPS = {unary: 5, binary: 4, repeat: 8, constant: 2, scale: 3, neutral: 3, casts: 3, copy: 5,
         dropout: 1, there_and_back: 2, shape_chain: 1.5, arithmetic: 1, write: 6, share: 2,
         scatter: 1, sums: 0.5, draw: 1.5, branch: 2, loop: 1.5, output: 1.5}  # fmt: skip


def step(w):
    chosen = w.rng.choices(list(STEPS), list(STEPS.values()))[0]
    if len(w.scopes) < 3 or chosen not in (branch, loop):
        chosen(w, w.pick())


def generate(seed):
    w = Writer(seed)
    matrix = Type((w.rng.choice([BATCH, -1]), 3))
    for name, type_ in (("x", matrix), ("y", matrix), ("c", Type((1,), "b"))):
        attrs = f'dtype:{DTYPES[type_.dtype]},name:"{name}",place:Place(undefined:0),'
        w.keep(w.hidden("data", [], attrs + f"shape:{spelled(type_.shape)}", type_))
    w.keep(w.hidden("builtin.parameter", [], 'parameter_name:"w"', Type((BATCH, 3))))
    w.given.update(v.variable for v in w.scopes[0].values)
    for _ in range(w.rng.randrange(4, 16)):
        step(w)
    for _ in range(w.rng.randrange(2, 5)):
        output(w, w.pick())
    return "\n".join(w.lines) + "\n"


if __name__ == "__main__":
    print(generate(int(sys.argv[1])), end="")
