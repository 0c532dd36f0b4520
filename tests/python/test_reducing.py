import numpy as np
import pytest

import pirkit
from pirkit import pd
from pirkit._reducing import Reducer


def has(module, name):
    return any(op.name == name for op in module.walk())


def test_a_reduced_model_has_its_weights_cropped_and_outlives_the_original(module):
    weight = np.arange(24, dtype="float32").reshape(4, 6)
    with module.build():
        pd.fetch(pd.exp(pd.relu(pd.data("x", [2, 4])) @ pd.parameter("w", weight)), "y")

    def has_fault(candidate):
        return has(candidate, "pd_op.matmul") and min(candidate.weights["w"].shape) > 1

    small = pirkit.reduce(module, has_fault)
    del module
    assert [op.name[6:] for op in small.walk()] == ["data", "n.parameter", "matmul", "fetch"]
    np.testing.assert_array_equal(small.weights["w"], weight[:2, :2])


def test_a_program_without_the_fault_is_refused_after_one_try(cnn):
    tried = []
    with pytest.raises(pirkit.Error, match="does not have the fault"):
        pirkit.reduce(cnn, tried.append)
    assert list(map(str, tried)) == [str(cnn)]


def test_a_feeder_gives_each_new_input_from_the_program_that_was_kept(cnn):
    reducer, best, cuts = Reducer(cnn), cnn, 0
    for candidate in reducer:
        feeder, new = reducer.feeder(), candidate.inputs.keys() - best.inputs.keys()
        assert set(feeder.outputs) == new
        assert set(feeder.inputs) == set(best.inputs)
        assert all(feeder.outputs[name].type == candidate.inputs[name].type for name in new)
        cuts += len(new)
        if has(candidate, "pd_op.leaky_relu"):
            reducer.keep()
            best = candidate
    assert cuts >= 2


def test_raising_spells_out_fused_and_lowered_ops(root):
    log = pirkit.Log.load(root / "tests/data/logs/fused_and_lowered.log")
    lowered = log[-1].parse()
    assert any("_kernel" in op.name for op in lowered.walk())
    assert all(op.name.startswith(("pd_op.", "builtin.")) for op in lowered.raised().walk())
