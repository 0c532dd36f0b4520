"""Seeded layers as people write them, exported by paddle.jit.save.

Every tensor is [batch, length, 4], and any of these sizes may be 1 or dynamic.
Usage: exports.py SEED    prints one layer as Python
"""

import importlib.util
import random
import sys

PREAMBLE = """\
import paddle
from paddle import nn
from paddle.nn import functional as F


class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        self.linear, self.norm, self.dropout = nn.Linear(4, 4), nn.LayerNorm(4), nn.Dropout(0.1)
        self.bias, self.mix = self.create_parameter([4]), self.create_parameter([1, 4, 4])

    def forward(self, x, y):
"""

# In each, {a} and {b} are tensors of one length.
COPIES = [
    "self.dropout({a})",
    "{a}.clone()",
    "({a} * 1)",
    "({a} + 0)",
    "({a} * paddle.ones([1]))",
    "({a} / paddle.ones([]))",
    "({a} + paddle.zeros([1, 1, 4]))",
    "({a} * paddle.ones_like({b}))",
    "{a}.astype('float64').astype('float32')",
    "{a}[:, :]",
    "{a}[0:2147483647]",
    "paddle.concat([{a}])",
    "paddle.tile({a}, [1, 1, 1])",
    "paddle.expand({a}, [-1, -1, 4])",
    "F.pad({a}, [0, 0, 0, 0, 0, 0])",
    "{a}.transpose([1, 0, 2]).transpose([1, 0, 2])",
    "{a}.transpose([1, 2, 0]).transpose([0, 2, 1]).transpose([1, 0, 2])",
    "{a}.unsqueeze(1).squeeze(1)",
    "{a}.reshape([0, 0, 4])",
    "{a}.reshape([0, -1, 4])",
    "{a}.reshape([0, 0, 2, 2]).flatten(2)",
    "{a}.reshape(paddle.shape({a}))",
    "{a}.reshape([{a}.shape[0], {a}.shape[1], 2, 2]).tanh().reshape([{a}.shape[0], -1, 4])",
    "{a}.reshape([-1, 4]).reshape([{a}.shape[0], {a}.shape[1], 4])",
    "paddle.einsum('abc->abc', {a})",
    "{a}.detach()",
]
LAYERS = [
    "paddle.tanh({a})",
    "paddle.exp({a} * 0.1)",
    "F.relu({a})",
    "paddle.sin({a})",
    "F.softmax({a})",
    "self.linear({a})",
    "self.norm({a})",
    "({a} + {b})",
    "({a} * {b})",
    "({a} - {b})",
    "({a} / {b})",
    "({a} + self.bias.reshape([1, 1, 4]))",
    "paddle.matmul(self.mix, {a}.transpose([0, 2, 1])).transpose([0, 2, 1])",
    "paddle.einsum('bsd,btd->bsd', {a}, {b})",
    "paddle.stack([{a}, {b}]).sum(0)",
    "(paddle.concat([{a}, {b}], 2)[:, :, 1:5] + paddle.stack([{a}, {b}]).mean(0))",
    "paddle.concat(paddle.split({a}, 2, 2)[::-1], 2)",
    "paddle.zeros_like({a})",
    "paddle.full([{a}.shape[0], {a}.shape[1], 4], 0.5)",
    "({a} * paddle.shape({b})[1].astype('float32'))",
    "({a} + paddle.cumsum({b})[:1].sum())",
    "({a} + {b}.squeeze(0).reshape([-1, 4]).sum(0))",
    "({a} + {b}[:1].sum(0))",
]
# These give another length.
SHORTER = [
    "{a}[:, -1:]",
    "{a}[:, :1]",
    "{a}[:, :2]",
    "{a}[:, 1:]",
    "{a}.sum(1, keepdim=True)",
    "paddle.gather({a}, paddle.nonzero({a}.sum([0, 2]) > 0).flatten(), 1)",
]
WRITES = ["{a}[:, :, 0] = 2.0", "{a}[:, :, 1:2] += 1.0", "{a}.tanh_()", "{a}.scale_(2.0, 1.0)"]
CONDITIONS = ["{a}.sum() > 0", "x.sum() < 0", "paddle.shape({a})[1] > 1"]


class Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.lines = []
        self.depth = 0
        self.lengths = {"x": "input", "y": "input"}  # of each variable, as a label
        self.said = []  # formulas and their operands, to repeat

    def line(self, text):
        self.lines.append("    " * (2 + self.depth) + text)

    def new_name(self, stem="h"):
        return f"{stem}{len(self.lines)}"

    def pick(self, like=None):
        pool = [v for v, n in self.lengths.items() if not like or n == self.lengths[like]]
        return self.rng.choice(pool[-3:] if self.rng.random() < 0.6 else pool)

    def formula(self, a):
        """An expression of the length of `a`; often one that the layer has had before."""
        said = [s for s in self.said if all(self.lengths.get(v) == self.lengths[a] for v in s[1:])]
        if said and self.rng.random() < 0.3:
            formula, a, b = self.rng.choice(said[-4:])
        else:
            formula, b = self.rng.choice(self.rng.choice([COPIES, LAYERS])), self.pick(a)
            self.said.append((formula, a, b))
        if self.rng.random() < 0.25:
            a = self.rng.choice(COPIES).format(a=a, b=b)
        return formula.format(a=a, b=b)

    def define(self, text, length):
        name = self.new_name()
        self.line(f"{name} = {text}")
        self.lengths[name] = length
        return name

    def body(self, header, finish):
        self.line(header)
        outer, self.depth = dict(self.lengths), self.depth + 1
        for _ in range(self.rng.randrange(3)):
            step(self)
        finish()
        self.lengths, self.depth = outer, self.depth - 1


def layer(w, a):
    w.define(w.formula(a), w.lengths[a])


def shorten(w, a):
    w.define(w.rng.choice(SHORTER).format(a=a), w.new_name("length"))


def write(w, a):
    w.line(w.rng.choice(WRITES).format(a=w.define(w.formula(a), w.lengths[a])))


def reassign(w, names):
    for name in names:
        other = w.pick(name)
        w.line(f"{name} = {other if w.rng.random() < 0.1 else w.formula(other)}")


def branch(w, a):
    names = [w.define(w.formula(a), w.lengths[a]) for _ in range(w.rng.randrange(1, 3))]
    w.body(f"if {w.rng.choice(CONDITIONS).format(a=a)}:", lambda: reassign(w, names))
    if w.rng.random() < 0.7:
        w.body("else:", lambda: reassign(w, names))


def loop(w, a):
    grows, counter = w.rng.random() < 0.4, w.new_name("step")
    w.line(f"{counter} = paddle.zeros([1])")
    if grows:
        first = w.rng.choice([f"{a}[:, :1]", f"{a}.sum(1, keepdim=True)", f"{a} * 2"])
        names = [w.define(first, counter)]
    else:
        names = [w.define(w.formula(a), w.lengths[a]) for _ in range(w.rng.randrange(1, 3))]

    def finish():
        if grows:
            newest = w.formula(w.pick(names[0]))
            w.line(f"{names[0]} = paddle.concat([{names[0]}, {newest}[:, -1:]], 1)")
        else:
            reassign(w, names)
        w.line(f"{counter} += 1")

    w.body(f"while {counter} < {w.rng.randrange(4)}:", finish)


STEPS = {layer: 10, shorten: 1.5, write: 1.5, branch: 2, loop: 1.5}


def step(w):
    chosen = w.rng.choices(list(STEPS), list(STEPS.values()))[0]
    (layer if w.depth > 1 else chosen)(w, w.pick())


def generate(seed):
    w = Writer(seed)
    for _ in range(w.rng.randrange(2, 8)):
        step(w)
    last = list(w.lengths)[-1]
    # Paddle refuses to export an input that no output needs.
    outputs = [f"F.relu({last}) + {w.pick(last)} + {w.pick(last)}", "x - y"]
    for _ in range(w.rng.randrange(3)):
        a = w.pick()
        whole = w.formula(a) if a in "xy" or w.rng.random() < 0.7 else a
        outputs.append(
            whole if w.rng.random() < 0.7 else f"paddle.shape({a})[{w.rng.randrange(3)}]"
        )
    w.line("return " + ", ".join(outputs))
    sizes = [
        w.rng.choice([-1, -1, 1, 2]),
        w.rng.choice([-1, -1, 1, 3]),
        w.rng.choice([4, 4, 4, -1]),
    ]
    broadcast = [1 if w.rng.random() < 0.2 else n for n in sizes[:2]] + sizes[2:]
    return PREAMBLE + "\n".join(w.lines) + f"\n\n\nSHAPES = {dict(x=sizes, y=broadcast)}\n"


def load(source):
    """Paddle must be in a process of its own, since this leaves its static mode."""
    import paddle

    spec = importlib.util.spec_from_file_location(source.stem, source)
    module = sys.modules[source.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    paddle.disable_static()
    paddle.seed(0)
    net = module.Net()
    net.eval()
    return net, module.SHAPES


def export(source):
    """Saves the layer in the file `source` beside it."""
    import paddle

    net, shapes = load(source)
    inputs = [
        paddle.static.InputSpec(shape, "float32", name, stop_gradient=False)
        for name, shape in shapes.items()
    ]
    static = paddle.jit.to_static(net, input_spec=inputs, full_graph=True)
    paddle.jit.save(static, str(source.with_suffix("")))


if __name__ == "__main__":
    print(generate(int(sys.argv[1])), end="")
