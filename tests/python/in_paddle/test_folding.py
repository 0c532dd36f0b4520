"""Holds the evaluator to Paddle, op by op."""

import numpy as np
import pytest

import pirkit
from pirkit import pd

bridge = pytest.importorskip("pirkit.paddle")

REALS, INTEGERS = ["float32", "float64"], ["int32", "int64"]
NUMBERS = REALS + INTEGERS
# w(...) is a frozen weight of that shape, p(...) a positive one, and b(...) one of bools.
EXACT = {
    "w(5, 7) + w(7)": NUMBERS,
    "w(5, 1) - w(3, 1, 7)": NUMBERS,
    "w(5, 7) * w(5, 7)": NUMBERS,
    "pd.divide(w(5, 7), p(1, 7))": REALS,
    "pd.floor_divide(p(5, 7), p(7)) + pd.remainder(p(5, 7), p(7))": INTEGERS,
    "pd.maximum(w(5, 7), w(7)) - pd.minimum(w(5, 7), w(7))": NUMBERS,
    "pd.abs(w(40)) + pd.square(w(40))": NUMBERS,
    "pd.floor(w(40)) * pd.ceil(w(40)) + pd.relu(w(40))": REALS,
    "pd.scale(w(40), 0.3, bias=0.0)": REALS,
    "pd.scale(w(40), 1.0, bias=0.3)": REALS,
    "pd.scale(w(40), 4.0, bias=3.0)": NUMBERS,
    "pd.scale(w(40), 0.3, bias=0.7, bias_after_scale=False)": REALS,
    "pd.clip(w(40), -1.0, 2.0)": NUMBERS,
    **{f"pd.{op}(w(9, 7), w(7))": NUMBERS for op in ("equal", "not_equal", "less_than")},
    **{
        f"pd.{op}(w(9, 7), w(7))": NUMBERS for op in ("less_equal", "greater_than", "greater_equal")
    },
    **{
        f"pd.{kind}_{op}(b(9, 7), b(7))": ["bool"]
        for kind in ("logical", "bitwise")
        for op in ("and", "or", "xor")
    },
    "pd.logical_not(pd.bitwise_not(b(40)))": ["bool"],
    "pd.all(b(9, 2, 2), axis=[-1, 1])": ["bool"],
    "pd.any(b(2, 9), axis=[0], keepdim=True)": ["bool"],
    "pd.where(b(5, 7), w(5, 7), w(5, 7))": NUMBERS,
    **{f"pd.cast(w(40), '{to}')": [d for d in NUMBERS if d != to] for to in [*NUMBERS, "bool"]},
    "pd.transpose(w(2, 3, 4), [2, 0, 1])": [*NUMBERS, "int16"],
    "pd.flip(w(2, 3, 4), [0, -1])": NUMBERS,
    "w(5, 6, 7)[1:-1, 2, -3:]": NUMBERS,
    "w(5, 6, 7)[::2, 1:100:3]": NUMBERS,
    "pd.expand(w(3, 1), [2, 3, 4])": NUMBERS,
    "pd.tile(w(2, 3), [2, 1, 3])": NUMBERS,
    "pd.concat([w(2, 3), w(2, 1), pd.full([2, 2], 3, dtype)], -1)": NUMBERS,
    "pd.stack([w(2, 3), w(2, 3)], -1)": NUMBERS,
    "pd.stack([w(2, 3), w(2, 3)], 1)": NUMBERS,
    "pd.split(w(2, 7), [3, -1], 1)[1]": NUMBERS,
    "pd.split_with_num(w(6, 2), 0, num=3)[2]": NUMBERS,
    "pd.unbind(w(2, 3, 4), 1)[2]": NUMBERS,
    "pd.stack(pd.meshgrid([w(2), w(3), w(4)]), 0)": NUMBERS,
    "pd.gather(w(3, 5), pd.arange(4, 0, -2), 1)": NUMBERS,
    "pd.index_select(w(5, 3), pd.arange(1, 4), 0)": NUMBERS,
    "pd.tril(w(2, 4, 5), -1) + pd.triu(w(2, 4, 5), 2)": NUMBERS,
    "pd.set_value_with_tensor(w(4, 5), w(2), [1, 0], [2, 4], [1, 3], [0, 1], [0], [])": NUMBERS,
    "pd.set_value_with_tensor_(w(4, 5) + w(5), w(1), [1], [3], [1], [1], [], []) * 2": NUMBERS,
    "pd.flatten(pd.unsqueeze(w(2, 3) + w(3), [1]), 0, 1)": NUMBERS,
    "pd.op('pd_op.arange', 3, -40, -1, dtype=dtype).result": NUMBERS,
    "pd.op('pd_op.arange', 0.5, 9.0, 0.25, dtype=dtype).result": REALS,
    "pd.eye(7, 6, dtype=dtype)": NUMBERS,
    "pd.tril(pd.full([6, 6], 1, dtype))": NUMBERS,
}
INEXACT = [
    *(
        f"pd.{op}(p(40))"
        for op in ["sqrt", "rsqrt", "reciprocal", "exp", "log", "sin", "cos", "tanh", "sigmoid"]
    ),
    "pd.pow(p(40), 2.5)",
    "pd.elementwise_pow(p(40), w(40))",
    "pd.scale(w(400), 0.3, bias=0.7)",
    "pd.sum(w(4, 5, 6), [0, 2], keepdim=True)",
    "pd.mean(w(4, 5), [-1])",
    "pd.matmul(w(4, 5), w(5, 3))",
    "pd.matmul(w(5, 4), w(3, 5), True, True)",
    "pd.op('pd_op.arange', 0.0, 3.05, 0.1, dtype=dtype).result",
    (
        "pd.linspace(pd.full([1], -1, dtype), pd.full([1], 2, dtype), pd.full([1], 7, 'int32'),"
        " dtype, 'cpu')"
    ),
]


def program(call, dtype, seed):
    """It stacks the call's result with an input, which keeps that from being folded too."""
    rng, module = np.random.default_rng(seed), pirkit.Module()

    def frozen(array):
        value = pd.parameter(f"w{len(module.parameters)}", array)
        value.op.attrs["stop_gradient"] = [True]
        return value

    names = {
        "w": lambda *shape: frozen((rng.standard_normal(shape) * 3).astype(dtype)),
        "p": lambda *shape: frozen(rng.uniform(1, 9, shape).astype(dtype)),
        "b": lambda *shape: frozen(rng.random(shape) < 0.5),
    }
    with module.build():
        value = eval(call, {"pd": pd, "dtype": dtype, **names})
        pd.fetch(pd.stack([value, pd.data("x", value.type.shape, value.type.dtype)], 0), "y")
    return module, {"x": np.zeros(value.type.shape, value.type.dtype)}


def folded(module, passes):
    copy = module.clone()
    copy.run_passes(passes)
    source = copy.outputs["y"].op.operands[0].op.operands[0].op
    return copy, not source.operands


@pytest.mark.parametrize("call", EXACT)
def test_an_exact_fold_gives_paddles_bits_and_is_proved(call):
    for seed, dtype in enumerate(EXACT[call]):
        module, feed = program(call, dtype, seed)
        after, is_folded = folded(module, "O")
        assert is_folded, dtype
        assert bridge.run(after, feed)["y"].tobytes() == bridge.run(module, feed)["y"].tobytes()
        assert pirkit.prove(module, after), dtype


@pytest.mark.parametrize("call", INEXACT)
def test_an_inexact_fold_waits_for_ofast_and_only_moves_rounding(call):
    for seed, dtype in enumerate(REALS):
        module, feed = program(call, dtype, seed)
        assert not folded(module, "O")[1], dtype
        after, is_folded = folded(module, "Ofast")
        assert is_folded, dtype
        wanted, got = (bridge.run(each, feed)["y"] for each in (module, after))
        np.testing.assert_allclose(got, wanted, rtol=3e-6, atol=3e-6)
