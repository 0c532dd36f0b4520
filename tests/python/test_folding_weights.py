"""When arithmetic on weights folds. in_paddle/test_folding.py has the numbers."""

import numpy as np
import pytest

import pirkit
from pirkit import pd

WEIGHT = np.array([1, -2, 3], "float32")


def frozen(name, array):
    value = pd.parameter(name, array)
    value.op.attrs["stop_gradient"] = [True]
    return value


def trained(value):
    value.op.attrs["stop_gradient"] = [False]
    return value


def after(module, passes, body):
    with module.build():
        pd.fetch(pd.data("x", [3]) + body(), "y")
    module.run_passes(passes)
    return [op.name.split(".")[1] for op in module.walk()]


def test_a_chain_on_a_frozen_weight_becomes_one_frozen_weight(module):
    names = after(module, "O", lambda: pd.abs(frozen("w", WEIGHT)) * 2)
    assert names == ["data", "parameter", "add", "fetch"]
    ((name, weight),) = module.weights.items()
    assert name.startswith("constant.folded_") and weight.tolist() == [2, 4, 6]
    assert module.parameters[name].op.attrs["stop_gradient"] == [True]


@pytest.mark.parametrize("passes", ["O", "Ofast"])
def test_a_trained_weight_folds_only_under_ofast_and_stays_trained(module, passes):
    names = after(module, passes, lambda: trained(pd.abs(pd.parameter("w", WEIGHT))))
    assert ("abs" in names) == (passes == "O")
    assert [value.op.attrs["stop_gradient"] for value in module.parameters.values()] == [[False]]


def test_a_value_that_is_marked_as_trained_gets_no_frozen_weight(module):
    assert "abs" in after(module, "O", lambda: trained(pd.abs(frozen("w", WEIGHT))))


def written():
    w = frozen("w", WEIGHT)
    before = pd.abs(w)
    return before + pd.exp_(w)


def in_a_region():
    w = frozen("w", WEIGHT)
    with pd.if_(pd.data("go", [], "bool")) as branch:
        branch.yield_(pd.abs(w))
    with branch.else_():
        branch.yield_(pd.full([3], 1))
    return branch.results[0]


def too_large():
    return pd.abs(frozen("w", np.ones(2**20 + 1, "float32")))[:3]


def dequantised():
    return pd.abs(pd.cast(frozen("w", WEIGHT.astype("int8")), "float32") * 0.5)


@pytest.mark.parametrize("body", [written, in_a_region, too_large, dequantised])
def test_what_must_not_fold_stays(module, body):
    assert "abs" in after(module, "Ofast", body)
    assert list(module.weights) == ["w"]


def test_a_fold_with_other_numbers_is_not_proved(module):
    with module.build():
        pd.fetch(pd.data("x", [3]) + pd.abs(frozen("w", WEIGHT)), "y")
    folded = module.clone()
    folded.run_passes("O")
    assert pirkit.prove(module, folded)
    folded.weights[next(iter(folded.weights))] = WEIGHT
    assert not pirkit.prove(module, folded)
