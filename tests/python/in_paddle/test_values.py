"""What is built gives, in Paddle, what NumPy or Paddle's own API gives."""

import itertools
import operator

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import pirkit
from pirkit import pd

paddle = pytest.importorskip("paddle")
run = pytest.importorskip("pirkit.paddle").run
functional = paddle.nn.functional


def noise(*shape):
    return np.random.default_rng(sum(shape)).standard_normal(shape).astype("float32")


def computed(function, *fed, dynamic=False):
    """As built and after -O. The type that was inferred must fit the result too."""
    feeds = {f"x{i}": np.asarray(array) for i, array in enumerate(fed)}
    module = pirkit.Module()
    with module.build():
        shapes = [[None] * x.ndim if dynamic else x.shape for x in feeds.values()]
        y = function(*(pd.data(name, s, x.dtype) for (name, x), s in zip(feeds.items(), shapes)))
        pd.fetch(y, "y")
    result = run(module, feeds)["y"]
    assert y.type.dtype == result.dtype.name and len(y.type.shape) == result.ndim
    assert all(said in (-1, size) for said, size in zip(y.type.shape, result.shape))
    module.run_passes("O")
    np.testing.assert_array_equal(run(module, feeds)["y"], result, strict=True)
    return result


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32", "int64"])
@pytest.mark.parametrize("name", "add sub mul truediv floordiv mod pow lt le gt ge".split())  # noqa: SIM905
def test_operators(name, dtype):
    apply = getattr(operator, name)
    x = np.array([1, 2, 5] if name == "pow" else [-7, 2, 5], dtype)
    if name == "truediv":
        x = x.astype("float32")
    for function in (lambda x: apply(x, 2), lambda x: apply(3, x), lambda x: apply(x, abs(-x))):
        np.testing.assert_allclose(computed(function, x), function(x), rtol=1e-6, strict=True)


def test_logical_operators_and_where():
    def function(x, where):
        return where((x > 0) & ~(x > 1) | (x < -1) ^ (x < -2), x[:, :1], 0.1)

    x = noise(4, 5) * 2
    np.testing.assert_array_equal(
        computed(lambda x: function(x, pd.where), x), function(x, np.where)
    )


def test_wide_types_keep_their_digits():
    assert computed(lambda x: x**2, np.int64([94906267])).tolist() == [94906267**2]
    assert computed(lambda x: pd.scale(x, 0.5, 0.3), np.float64([2])).tolist() == [1.3]


def test_negation_keeps_the_sign_of_zero():
    assert np.signbit(computed(operator.neg, np.float32([0, -0.0]))).tolist() == [True, False]


@settings(max_examples=300)
@given(st.data(), arrays.array_shapes(max_dims=4, max_side=4), st.booleans())
def test_subscripts(data, shape, dynamic):
    key = data.draw(arrays.basic_indices(shape, allow_newaxis=True))
    x = noise(*shape)
    assume(x[key].ndim <= 6)
    np.testing.assert_array_equal(
        computed(lambda x: x[key], x, dynamic=dynamic), x[key], strict=True
    )


@pytest.mark.parametrize("step", [1, 2, -1, -3])
def test_bounds_beyond_the_ends_and_bounds_that_are_values(step):
    x = noise(5, 2)
    for start, end in itertools.product([-9, -5, -1, 0, 2, 5, 9], repeat=2):
        wanted = x[start:end:step]
        np.testing.assert_array_equal(computed(lambda x: x[start:end:step], x), wanted)  # noqa: B023
        by_values = computed(lambda x, a, b: x[a:b:step], x, np.int32(start), np.int64([end]))
        np.testing.assert_array_equal(by_values, wanted)


@pytest.mark.parametrize("at", [0, 2, -1, -3])
def test_an_index_that_is_a_value(at):
    x = noise(2, 3, 4, 5)
    picked = computed(lambda x, i: x[1, i, None, ::2, i], x, np.int64(at))
    np.testing.assert_array_equal(picked, x[1, at, None, ::2, at], strict=True)


@pytest.mark.parametrize("dynamic", [False, True])
@pytest.mark.parametrize("rows", [1, 3])
def test_sizes(dynamic, rows):
    def function(x):
        n, m = pd.sizes(x)
        grid = pd.expand(pd.arange(m - 1, -1, -1), [n, m]) + pd.full([n, 1], 3, "int64")
        return pd.reshape(pd.clip(grid, 4, 5) + pd.arange(n)[:, None], [m, n * 1])

    wanted = (np.clip(np.arange(3, -1, -1) + 3, 4, 5) + np.arange(rows)[:, None]).reshape(4, rows)
    np.testing.assert_array_equal(computed(function, noise(rows, 4), dynamic=dynamic), wanted)


@pytest.mark.parametrize("rank", [1, 2, 3])
@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("channels_last", [False, True])
@pytest.mark.parametrize("is_even", [False, True])
def test_convolution(rank, transposed, channels_last, is_even):
    x = noise(2, 4, *[7, 6, 5][:rank])
    w, bias = noise(*([4, 3] if transposed else [6, 2]), *[3, 2, 2][:rank]), noise(6)
    pairs = [(1, 1 if is_even else 2), (0, 0), (1, 1)][:rank]
    options = {"stride": [2, 1, 2][:rank], "dilation": [1, 2, 1][:rank], "groups": 2}
    options |= {"output_padding": [1, 0, 0][:rank]} if transposed else {}
    theirs = getattr(functional, f"conv{rank}d" + "_transpose" * transposed)
    tensors = map(paddle.to_tensor, (x, w, bias))
    wanted = theirs(*tensors, padding=[n for pair in pairs for n in pair], **options).numpy()
    if channels_last:
        x, wanted = np.moveaxis(x, 1, -1), np.moveaxis(wanted, 1, -1)
    options |= {"padding": pairs, "transposed": transposed, "channels_last": channels_last}
    ours = computed(lambda *operands: pd.convolution(*operands, **options), x, w, bias)
    np.testing.assert_allclose(ours, wanted, atol=1e-5, strict=True)


@pytest.mark.parametrize(
    ("mode", "rank", "name"),
    [("nearest", 2, "nearest"), ("nearest", 3, "nearest"), ("cubic", 2, "bicubic")]
    + [("linear", 1, "linear"), ("linear", 2, "bilinear"), ("linear", 3, "trilinear")],
)
@pytest.mark.parametrize("corners", [False, True])
def test_interpolate(mode, rank, name, corners):
    x, size, scale = noise(1, 2, *[4, 5, 3][:rank]), [7, 3, 5][:rank], [1.5, 2, 0.7][:rank]
    corners &= mode != "nearest"

    def theirs(**how):
        layout = ["NCW", "NCHW", "NCDHW"][rank - 1]
        how |= {"mode": name, "align_corners": corners, "data_format": layout}
        return functional.interpolate(paddle.to_tensor(x), **how).numpy()

    def ours(x, **how):
        return pd.interpolate(x, mode=mode, align_corners=corners, **how)

    for found, wanted in [
        (computed(lambda x: ours(x, size=size), x), theirs(size=size)),
        (computed(lambda x, n: ours(x, size=[n, *size[1:]]), x, np.int64(7)), theirs(size=size)),
        (computed(lambda x: ours(x, scale=scale), x), theirs(scale_factor=scale)),
    ]:
        np.testing.assert_allclose(found, wanted, atol=1e-6, strict=True)


@pytest.mark.parametrize("steps", [0, 1, 4])
def test_a_branch_in_a_loop_whose_value_grows(steps):
    def function(x, n):
        i = pd.full([], 0, "int64")
        with pd.while_(i < n, i, x, types=[None, pirkit.Type.tensor([None], "float32")]) as loop:
            i, grown = loop.carried
            with pd.if_(i % 2 > 0) as branch:
                branch.yield_(x)
            with branch.else_():
                branch.yield_(grown[-2:] * 2)
            loop.yield_(i + 1 < n, i + 1, pd.concat([grown, pd.relu(*branch.results)]))
        return loop.results[1] + pd.sum(x)

    x = grown = np.float32([-1, 2])
    for i in range(steps):
        grown = np.concatenate([grown, np.maximum(x if i % 2 else grown[-2:] * 2, 0)])
    np.testing.assert_array_equal(computed(function, x, np.int64(steps)), grown + x.sum())
