import numpy as np
import pytest

import pirkit
from pirkit import pd

paddle = pytest.importorskip("paddle")
bridge = pytest.importorskip("pirkit.paddle")


@pytest.fixture
def exported(tmp_path):
    """A layer, its export, and an input."""
    paddle.seed(0)
    layers = paddle.nn.Conv2D(3, 4, 3), paddle.nn.BatchNorm2D(4), paddle.nn.ReLU()
    layer = paddle.nn.Sequential(*layers)
    layer.eval()
    spec = paddle.static.InputSpec([None, 3, 5, 5], name="x")
    paddle.jit.save(layer, str(tmp_path / "model"), [spec])
    return layer, pirkit.load(tmp_path / "model.json"), paddle.rand([2, 3, 5, 5])


def test_an_export_runs_as_its_layer_does(exported):
    layer, module, x = exported
    (y,) = bridge.run(module, {"x": x.numpy()}).values()
    np.testing.assert_allclose(y, layer(x).numpy(), atol=1e-6)


def test_a_program_comes_back_with_its_weights(exported):
    _, module, _ = exported
    scope = paddle.static.Scope()
    again = bridge.from_program(bridge.to_program(module, scope=scope), scope=scope)
    assert not pirkit.Diff(module, again) and len(again.weights) == 6
    np.testing.assert_equal(dict(again.weights), dict(module.weights))


def test_another_programs_weight_in_the_global_scope_is_kept():
    first, second = pirkit.Module(), pirkit.Module()
    for module, number in ((first, 2.0), (second, 3.0)):
        with module.build():
            pd.fetch(pd.parameter("contested", np.float32([number])), "y")
    bridge.to_program(first)
    program = bridge.to_program(first)
    with pytest.raises(pirkit.Error, match="another weight named contested"):
        bridge.to_program(second)
    assert bridge.from_program(program).weights["contested"] == 2
    program = bridge.to_program(second, scope=paddle.static.global_scope())
    assert bridge.from_program(program).weights["contested"] == 3


def test_paddles_own_executor_runs_the_program(exported):
    layer, module, x = exported
    wanted = layer(x).numpy()
    program = bridge.to_program(module)
    fetch = program.global_block().ops[-1]
    with paddle.base.framework._dygraph_guard(None):
        executor = paddle.static.Executor(paddle.CPUPlace())
        (y,) = executor.run(program, {"x": x.numpy()}, fetch.operands_source())
    np.testing.assert_allclose(y, wanted, atol=1e-6)


def test_a_program_of_to_static_is_given_its_outputs_and_weights(exported):
    layer, _, x = exported
    wanted = layer(x).numpy()
    spec = paddle.static.InputSpec([None, 3, 5, 5], name="x")
    traced = paddle.jit.to_static(
        layer, [spec], full_graph=True, backend=None
    ).forward.concrete_program
    program, outputs = traced.main_program, {"y": traced.outputs[0]}
    with pytest.raises(pirkit.Error, match="nothing for the parameter"):
        bridge.from_program(program, outputs, weights={})
    module = bridge.from_program(program, outputs, weights=layer.state_dict())
    np.testing.assert_allclose(bridge.run(module, {"x": x.numpy()})["y"], wanted, atol=1e-6)


def test_outputs_whose_columns_have_a_gap_are_returned(building):
    x = pd.data("x", [1], "uint8")
    with pytest.raises(pirkit.Error, match="no output"):
        bridge.run(building, {"x": [1]})
    pd.fetch(first := x + 1, "a")
    pd.fetch(x + 2, "b")
    first.uses[0].op.erase()
    assert bridge.run(building, {"x": [1]}) == {"b": 3}


def test_bfloat16_is_fed_only_as_its_bits(building):
    pd.fetch(pd.cast(pd.data("x", [1], "bfloat16"), "float32"), "y")
    assert bridge.run(building, {"x": np.uint16([16256])}) == {"y": 1}
    with pytest.raises(pirkit.Error, match="not uint8"):
        bridge.run(building, {"x": np.uint8([1])})


def test_outputs_of_both_kinds_are_returned(module):
    with module.build():
        x = pd.data("x", [2], "int32")
        pd.op("builtin.shadow_output", x + 1, output_name="shadow")
        pd.fetch(x * 3, "fetched")
    outputs = bridge.run(module, {"x": [1, 2]})
    assert {name: y.tolist() for name, y in outputs.items()} == {
        "shadow": [2, 3],
        "fetched": [3, 6],
    }


@pytest.mark.parametrize(
    ("feeds", "message"),
    [
        ({}, "inputs are"),
        ({"x": [1, 2, 3]}, "shape"),
        ({"x": [0.5, 1]}, "float64"),
        ({"x": [2**40, 1]}, "cannot hold"),
    ],
)
def test_a_feed_that_does_not_fit_is_refused(building, feeds, message):
    pd.fetch(pd.data("x", [2], "int32") + 1, "y")
    with pytest.raises(pirkit.Error, match=message):
        bridge.run(building, feeds)


def test_a_missing_weight_is_refused(exported):
    _, module, x = exported
    with pytest.raises(pirkit.Error, match="has no weight"):
        bridge.run(pirkit.parse(str(module)), {"x": x.numpy()})
