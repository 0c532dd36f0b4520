"""Makes small models that trigger Paddle's fusions, or nearly do. A seed decides everything.

Left out are passes that do nothing in a wheel for the CPU, such as map_op_to_another_pass and
group_norm_silu_fuse_pass, and those for gradients.
"""

import math
import random

import runtimes  # isort: skip (it sets Paddle's flags)
import paddle
from paddle import _C_ops as ops
from paddle.nn import functional as F

PATTERNS = []


def pattern(weight, *pipelines):
    """A pipeline is "onednn", or passes for Python's pass manager, each without its `_pass`."""

    def register(build):
        PATTERNS.extend([(build, pipelines)] * weight)
        return build

    return register


class Model(random.Random):
    """A source of random choices, and of the inputs and weights of the current program."""

    def __init__(self, seed):
        super().__init__(seed)
        self.square = self.chance(0.4) and self.pick(2, 4, 4)  # equal sizes hide a wrong axis
        self.batch = self.pick(-1, 1, self.size())
        self.count, self.outputs = 0, []

    def chance(self, probability):
        return self.random() < probability

    def pick(self, *choices):
        return self.choice(choices)

    def mostly(self, usual, *others):
        return usual if self.chance(0.85) else self.choice(others)

    def size(self):
        return self.square or self.randint(2, 6)

    def shape(self, rank):
        return [self.batch, *(self.size() for _ in range(rank - 1))]

    def permutation(self, rank):
        return self.sample(range(rank), rank)

    def data(self, shape, dtype="float32"):
        self.count += 1
        return paddle.static.data(f"x{self.count}", shape, dtype)

    def weight(self, shape):
        self.count += 1
        w = paddle.create_parameter([abs(n) for n in shape], "float32", name=f"w{self.count}")
        first = paddle.static.default_main_program().global_block().ops[0]
        if first.id() != w.get_defining_op().id():
            w.get_defining_op().move_before(first)  # out of any region
        return w

    def computed(self, shape):
        return self.shared(paddle.sin(self.data(shape)))

    def shared(self, x):
        """Sometimes gives `x` one more user."""
        if self.chance(0.05):
            self.outputs.append(x if self.chance(0.5) else paddle.cos(x))
        return x

    def broadcast(self, shape):
        shape = [self.pick(1, n) for n in shape]
        return shape[self.pick(0, self.randrange(len(shape))) :] if shape else shape

    def either_way(self, op, a, b):
        return op(a, b) if self.chance(0.75) else op(b, a)

    def chain(self, x, *steps):
        """Takes each step with its probability, and now and then two of them out of order."""
        taken = [step for probability, step in steps if self.chance(probability)]
        if len(taken) > 1 and self.chance(0.15):
            taken.append(taken.pop(self.randrange(len(taken))))
        for step in taken:
            x = step(self, self.shared(x))
        return x


# Steps


def activation(m, x):
    return m.pick(
        *[F.relu] * 4,
        *[F.relu6, F.sigmoid, F.tanh, F.hardswish, F.mish, F.swish, F.silu, F.elu, paddle.abs],
        paddle.sqrt,
        F.gelu,
        lambda x: F.gelu(x, approximate=True),
        lambda x: F.leaky_relu(x, m.pick(0.01, 0.25, 1.5)),
        lambda x: F.hardsigmoid(x, m.pick(0.1666667, 0.2), m.pick(0.5, 0.25)),
        lambda x: paddle.clip(x, m.pick(-1.0, 0.0, None), m.pick(0.5, 6.0)),
    )(x)


def relu(m, x):
    return F.relu(x)


def scale(m, x):
    return paddle.scale(x, m.pick(0.5, 0.125, -2.0, 3.0, 1.0), m.pick(0, 0, 0, 0.75), m.chance(0.8))


def bias(m, x, axis=-1):
    width = abs(x.shape[axis])
    along = [width if i == axis % x.ndim else 1 for i in range(x.ndim)]
    if m.chance(0.25):
        b = m.weight(m.pick(x.shape[-1:], x.shape[-1:], m.broadcast(x.shape)))
    elif axis == -1:
        b = m.mostly(m.weight, m.data)(m.mostly([width], along, [1, width]))
    else:
        b = m.weight(along) if m.chance(0.4) else m.weight([width]).reshape(along)
    return m.either_way(paddle.add, x, b)


def residual(m, x):
    source = m.pick(m.computed, m.computed, m.data, m.weight)
    shape = m.mostly(x.shape, m.broadcast(x.shape), [2, *x.shape] if x.ndim < 4 else [1])
    other = source(shape)
    if m.chance(0.2):
        m.outputs.append(other)
    return m.either_way(paddle.add, x, other)


def batch_norm(m, x, layout="NCHW"):
    vectors = [m.weight([x.shape[1 if layout == "NCHW" else -1]]) for _ in range(4)]
    is_test, epsilon = m.chance(0.9), m.mostly(m.pick(1e-5, 1e-3), 0.125)
    op = m.pick(ops.batch_norm_, ops.batch_norm_, ops.batch_norm)
    return op(x, *vectors, is_test, 0.9, epsilon, layout, is_test, False)[0]


def layer_norm(m, x):
    axis = m.mostly(x.ndim - 1, min(1, x.ndim - 1))
    width = [math.prod(x.shape[axis:])]
    if min(x.shape[axis:]) < 0:
        return x
    return ops.layer_norm(x, m.weight(width), m.weight(width), m.pick(1e-5, 5e-4), axis)


def transpose(m, x):
    last_two = [*range(x.ndim - 2), x.ndim - 1, x.ndim - 2][-x.ndim :] if x.ndim > 1 else [0]
    return x.transpose(m.pick(last_two, m.permutation(x.ndim)))


def reshape(m, x):
    if -1 in x.shape[1:] or x.ndim < 2:
        return x.reshape([-1, 1])
    rest = math.prod(x.shape[1:])
    kept = [m.pick(0, n) for n in x.shape[:-2]]
    merged = [*kept, x.shape[-2] * x.shape[-1] if x.shape[-2] > 0 else -1]
    return x.reshape(m.pick(merged, [-1, rest], [0, 1, rest], [-1, 1, x.shape[-1]], [0, -1, 1]))


def unsqueeze(m, x):
    return x.unsqueeze(m.pick([0], [1], [-1], [x.ndim], [0, 2], [1, 0]))


def linear(m, x, width):
    return paddle.matmul(x, m.weight([x.shape[-1], width])) + m.weight([width])


# Convolutions


def convolve(m, kind, layout):
    rank = 3 if kind == "conv3d" else 2
    channels = m.square or m.pick(2, 4, 6)
    groups = channels if kind == "depthwise_conv2d" else m.pick(1, 1, 2)
    filters = channels * m.pick(1, 1, 2)
    extent, window = [m.size() + (0 if m.square else 2) for _ in range(rank)], m.pick(1, 3)
    x = m.data([m.batch, channels, *extent] if layout == "NCHW" else [m.batch, *extent, channels])
    strides, paddings = [m.mostly(1, 2)] * rank, [window // 2] * rank
    padding, dilations = m.mostly("EXPLICIT", "SAME"), [1] * rank
    if padding == "EXPLICIT" and m.chance(0.1):
        paddings, dilations = [window - 1] * rank, [2] * rank
    source, windows = m.mostly(m.weight, m.weight, m.data), [window] * rank
    if kind == "conv2d_transpose":
        w = source([channels, filters // groups, *windows])
        return ops.conv2d_transpose(
            x, w, strides, paddings, [], [], padding, groups, dilations, layout
        )
    w = source([filters, channels // groups, *windows])
    if kind == "conv2d":
        return ops.conv2d(x, w, strides, paddings, padding, dilations, groups, layout)
    layout = layout.replace("HW", "DHW") if rank == 3 else layout
    return getattr(ops, kind)(x, w, strides, paddings, padding, groups, dilations, layout)


def convolution(m, kind, with_bias, with_norm, with_residual):
    layout = m.mostly("NCHW", "NHWC")
    return m.chain(
        convolve(m, kind, layout),
        (with_bias, lambda m, x: bias(m, x, 1 if layout == "NCHW" else -1)),
        (with_norm, lambda m, x: batch_norm(m, x, layout)),
        (with_residual, residual),
        (0.6, m.pick(activation, activation, relu)),
        (0.1, scale),
    )


@pattern(14, *["onednn"] * 3, "conv2d_bn_fuse conv2d_add_act_fuse conv2d_add_fuse")
def plain_convolution(m):
    return convolution(m, "conv2d", 0.6, 0.4, 0.4)


@pattern(2, "onednn", "onednn", "conv2d_bn_fuse conv2d_add_fuse")
def depthwise_convolution(m):
    return convolution(m, "depthwise_conv2d", 0.5, 0.4, 0.2)


@pattern(6, "onednn")
def transposed_convolution(m):
    if m.chance(0.2):  # the only bias that is folded into a norm after it
        return batch_norm(m, convolve(m, "conv2d_transpose", "NCHW") + m.weight([1]))
    return convolution(m, "conv2d_transpose", 0.6, 0.6, 0.1)


@pattern(1, "onednn")
def convolution_in_3d(m):
    return convolution(m, "conv3d", 1, 0, 0.2)


@pattern(2, "onednn")
def joined_convolutions(m):
    x, width = m.data(m.shape(4)), m.size()
    parts = [F.conv2d(x, m.weight([width, x.shape[1], 1, 1])) for _ in range(m.pick(1, 2, 2, 3))]
    parts = [m.chain(part, (0.3, lambda m, x: x + m.weight([1, width, 1, 1]))) for part in parts]
    parts[-1] = m.chain(parts[-1], (0.15, activation))
    return activation(m, m.shared(paddle.concat(parts, m.mostly(1, 2, 3))))


# Products


def factor(m, shape, source):
    """A value of this shape, perhaps through ops that a product can absorb."""
    if len(shape) > 1 and m.chance(0.25):
        order = [*range(len(shape) - 2), len(shape) - 1, len(shape) - 2]
        order = m.pick(order, m.permutation(len(shape)))
        before = [shape[order.index(i)] for i in range(len(shape))]
        if min(before[-2:]) > 0 and m.chance(0.6):
            target = [m.pick(0, n) for n in before[:-2]] + before[-2:]
            x = source([*before[:-2], math.prod(before[-2:])]).reshape(target)
        else:
            x = source(before)
        return m.shared(m.shared(x).transpose(order))
    return m.shared(m.chain(source(shape), (0.25, scale)))


def multiply_matrices(m, left, right):
    flip_x, flip_y = (len(shape) > 1 and m.chance(0.15) for shape in (left, right))
    source = m.weight if len(right) < 3 and m.chance(0.7) else m.data
    left, right = (
        [*shape[:-2], shape[-1], shape[-2]] if flip else shape
        for shape, flip in ((left, flip_x), (right, flip_y))
    )
    return paddle.matmul(factor(m, left, m.data), factor(m, right, source), flip_x, flip_y)


@pattern(8, "onednn", "onednn", "matmul_scale_fuse matmul_transpose_fuse")
def product(m):
    left = m.shape(m.pick(2, 3, 4))
    right = [*m.pick([], left[:-2]), left[-1], m.size()]
    y = multiply_matrices(m, left, m.mostly(right, right, left[-1:]))
    steps = (0.3, scale), (0.2, bias), (0.35, residual), (0.4, activation), (0.2, transpose)
    return m.chain(y, *steps, (0.2, scale))


@pattern(2, "onednn")
def merged_heads(m):
    left = m.shape(4)
    y = m.shared(multiply_matrices(m, left, [*left[:2], left[3], m.size()]))
    y = m.shared(y.transpose(m.mostly([0, 2, 1, 3], [0, 1, 3, 2], [0, 3, 1, 2])))
    y = y.reshape([m.pick(0, y.shape[0]), m.pick(0, y.shape[1]), y.shape[2] * y.shape[3]])
    return m.chain(y, (0.3, residual), (0.3, activation), (0.2, scale))


@pattern(10, *["onednn"] * 4, "matmul_add_act_fuse", "fused_gemm_epilogue")
def dense(m):
    x = m.data(m.shape(m.pick(2, 2, 3, 4)))
    width, flip = m.size(), m.chance(0.1)
    y = paddle.matmul(x, m.weight([x.shape[-1], width][:: -1 if flip else 1]), transpose_y=flip)
    steps = (0.6, m.pick(activation, activation, relu)), (0.25, scale), (0.25, reshape)
    return m.chain(y, (1, bias), *steps, (0.1, residual))


@pattern(2, "onednn")
def reshaped_dense(m):
    rows, inner, width = m.size(), m.size(), m.size()
    x = m.data([2, rows, inner]).reshape([2 * rows, inner])
    y = m.shared(x @ m.weight([inner * width]).reshape([inner, width]))
    y = y.reshape(m.pick([2, rows, width], [-1, width], [width, 2 * rows]))
    return m.chain(y, (1, bias), (0.4, activation))


@pattern(2, "horizontal_fuse", "matmul_add_act_fuse horizontal_fuse")
def siblings(m):
    x, biased = m.computed(m.shape(m.pick(2, 3))), m.chance(0.6)
    for _ in range(m.mostly(3, 2, 4)):
        width = m.size()
        y = linear(m, x, width) if biased else x @ m.weight([x.shape[-1], width])
        m.outputs.append(m.chain(y, (0.2, relu)))
    return m.outputs.pop()


# Attention


def attend(m, q, k, v):
    flip = m.chance(0.8)
    on_scores = m.chance(0.3)
    q, k = q if on_scores else scale(m, q), k if flip else k.transpose([0, 1, 3, 2])
    scores = m.chain(paddle.matmul(q, k, transpose_y=flip), (on_scores, scale))
    if m.chance(0.5):
        scores = scores + m.data(m.mostly(scores.shape, [m.batch, 1, 1, scores.shape[3]]))
    return (F.softmax(scores, m.mostly(-1, 3, 2)) @ v).transpose([0, 2, 1, 3])


@pattern(3, "onednn", "multihead_matmul_fuse", "multihead_matmul_fuse")
def attention(m):
    heads, width = m.size(), m.size()
    x = m.data([m.batch, m.size(), heads * width])
    q, k, v = (linear(m, x, heads * width).reshape([0, 0, heads, width]) for _ in "qkv")
    y = attend(m, *(part.transpose([0, 2, 1, 3]) for part in (q, k, v)))
    return y.reshape([0, 0, heads * width])


@pattern(1, "fused_dot_product_attention")
def masked_attention(m):
    shape = m.shape(4)
    q, k, v = (m.data(shape).transpose([0, 2, 1, 3]) for _ in "qkv")
    mask = m.data([m.batch, 1, shape[1], shape[1]], "int32").clip(0, 1).cast("float32")
    scores = paddle.matmul(scale(m, q), k, transpose_y=True) + (mask - 1) * m.mostly(1e4, 2)
    return (F.softmax(scores) @ v).transpose([0, 2, 1, 3])


@pattern(1, "fused_rotary_position_embedding")
def rotary_positions(m):
    positions = m.data([m.batch, 4], "int64")
    cos, sin = (
        m.data([1, 4, 1, 4]).squeeze([0, 2]).gather_nd(positions.unsqueeze(-1)).unsqueeze(2)
        for _ in range(2)
    )
    for x in [m.data([m.batch, 4, 2, 4]) for _ in "qk"]:
        turned = paddle.concat([x[..., 2:] * m.mostly(-1, 2), x[..., :2]], -1)
        m.outputs.append(x * cos + turned * sin)
    return m.outputs.pop()


@pattern(1, "onednn")
def packed_attention(m):
    x = m.data([m.batch, m.size(), 3, m.size(), m.size()]).transpose([2, 0, 3, 1, 4])
    q, k, v = (x[i] for i in m.mostly([0, 1, 2], [1, 0, 2]))
    return (F.softmax(q @ k.transpose([0, 1, 3, 2]), m.mostly(-1, 2)) @ v).transpose([0, 2, 1, 3])


# Normalisation


@pattern(2, "onednn")
def norm_and_relu(m):
    layout = m.mostly("NCHW", "NHWC")
    y = batch_norm(m, m.data(m.shape(m.mostly(4, 2, 3))), layout)
    return m.mostly(relu, activation)(m, m.shared(y))


@pattern(3, "add_norm_fuse", "matmul_add_act_fuse fc_elementwise_layernorm_fuse")
def add_and_norm(m):
    y = linear(m, m.data(m.shape(m.pick(2, 3))), m.size() + 2)
    y = m.shared(residual(m, m.chain(y, (0.2, relu))))
    return layer_norm(m, y) + y if m.chance(0.2) else layer_norm(m, y)


@pattern(1, "add_norm_fuse")
def root_mean_square(m):
    x = m.chain(m.data(m.shape(3)), (0.5, residual))
    mean = x.pow(m.mostly(2, 4)).mean(m.mostly(-1, 1), keepdim=True)
    return paddle.rsqrt(paddle.scale(mean, m.mostly(1.0, 2.0), 1e-6)) * x * m.weight(x.shape[-1:])


@pattern(1, "add_norm_fuse")
def group_norm(m):
    layout = m.pick("NCHW", "NHWC")
    x = m.chain(m.data([m.batch, 4, m.size(), 4]), (0.9, residual))
    y = ops.group_norm(x, m.weight([4]), m.weight([4]), 1e-5, 2, layout)
    return m.chain(y, (0.8, lambda m, x: F.silu(x)))


@pattern(1, "embedding_eltwise_layernorm_fuse")
def embeddings(m):
    shape, width = m.shape(2), m.size() + 2
    parts = [
        F.embedding(m.data(shape, "int64"), m.weight([5, width]), m.mostly(None, 1))
        for _ in range(m.pick(2, 3))
    ]
    return layer_norm(m, m.shared(sum(parts[1:], parts[0])))


# Elements and their order


@pattern(5, "onednn")
def elementwise(m):
    x = m.data(m.shape(m.randint(1, 4)))
    other = m.pick(m.data, m.weight)(m.pick(x.shape, m.broadcast(x.shape)))
    y = m.either_way(m.pick(paddle.add, paddle.subtract, paddle.multiply), x, other)
    return m.chain(y, (0.7, activation), (0.4, scale), (0.3, unsqueeze))


@pattern(2, "onednn")
def softplus(m):
    y = F.softplus(m.data(m.shape(m.randint(1, 4))), m.pick(1, 1, 0.5, 2), m.mostly(20, 1))
    return m.chain(y, (0.9, activation), (0.2, scale))


@pattern(1, "silu_fuse")
def silu(m):
    x = m.computed(m.shape(2))
    return m.either_way(paddle.multiply, x, m.shared(F.sigmoid(m.mostly(x, m.data(x.shape)))))


@pattern(4, "onednn", "onednn", "onednn", "remove_redundant_transpose identity_op_clean")
def transposes(m):
    shape = m.shape(m.randint(2, 4))
    if m.chance(0.5):
        axis = m.randint(0, len(shape))
        x = m.data([*shape[:axis], 1, *shape[axis:]])
        x = x.squeeze(m.mostly([axis], [axis - x.ndim], [axis, x.ndim - 1]))
    else:
        x = m.chain(m.data(shape), (0.6, transpose))
    return m.chain(x, (1, transpose), (0.7, m.pick(reshape, unsqueeze)), (0.2, scale))


@pattern(2, "onednn")
def channel_shuffle(m):
    groups, each, height, width = (m.size() for _ in range(4))
    x = m.data([m.batch, groups * each, height, width])
    y = m.shared(x.reshape([m.pick(0, m.batch), groups, each, height, width]))
    y = m.shared(y.transpose(m.mostly([0, 2, 1, 3, 4], [0, 1, 2, 4, 3], [0, 2, 1, 4, 3])))
    return y.reshape([m.batch, groups * each, *m.mostly([height, width], [height * width, 1])])


@pattern(1, "transpose_flatten_concat_fuse")
def detection_heads(m):
    order, start = m.mostly([0, 2, 3, 1], [0, 3, 1, 2]), m.mostly(1, 2)
    shape = m.shape(4)
    parts = [m.data(shape).transpose(order).flatten(start) for _ in range(m.randint(1, 3))]
    return paddle.concat(parts, m.mostly(1, 0))


@pattern(1, "onednn", "cpu")
def quantised(m):
    def convert(op, x, step):
        y = op(x, step, m.weight([1]), step, step, -1, 8, -128, 127, 0, True, False)[0]
        # The passes want no observers, and Python cannot leave them out.
        for operand in y.get_defining_op().operands()[3:]:
            operand.set_source(paddle.pir.fake_value())
        for result in y.get_defining_op().results()[1:]:
            result.set_type(paddle.pir.fake_value().type())
        return y

    x, step = m.data(m.shape(2)), m.weight([1])
    w = m.weight([x.shape[1], m.size()])
    if m.chance(0.5):
        return x @ convert(ops.dequantize_linear, w, step)
    return convert(ops.dequantize_linear, convert(ops.quantize_linear, x, step), step) @ w


# Whole models


def outputs_of(m, build, seed):
    """One seed gives the same ops each time, on new inputs and weights."""
    m.seed(seed)
    m.outputs = []
    last = build(m)
    return [last, *m.outputs]


def in_branch(m, make):
    return paddle.static.nn.cond(m.data([1]) < 0, make, make)


def in_loop(m, make):
    def body(i, *totals):
        return [i + 1, *map(paddle.add, totals, make())]

    start = [paddle.zeros([1], "int64"), *map(paddle.sin, make())]
    return paddle.static.nn.while_loop(lambda i, *_: i < 2, body, start)[1:]


def export(seed, path):
    """Writes a model without weights. Returns the pipeline that it is meant for."""
    m = Model(seed)
    build, pipelines = m.choice(PATTERNS)
    pipeline = "cpu" if m.chance(0.05) else m.choice(pipelines)
    place = m.mostly(lambda m, make: make(), in_branch, in_loop)
    program = paddle.static.Program()
    with paddle.static.program_guard(program, paddle.static.Program()):
        if m.chance(0.03):
            m.weight([2])  # one that nothing reads
        for col, y in enumerate(place(m, lambda: outputs_of(m, build, f"{seed} again"))):
            paddle._pir_ops.fetch(y, f"y{col}", col).persistable = True
    runtimes.core.serialize_pir_program(program, str(path))
    if pipeline == "fused_gemm_epilogue":  # it skips float32, and Python builds no float16 on a CPU
        path.write_text(path.read_text().replace("t_f32", "t_f16").replace("float32", "float16"))
    return pipeline
