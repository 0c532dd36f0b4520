import copy
import gc
import html
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pirkit
from pirkit import pd


def find(module, name):
    return next(op for op in module.walk() if op.name == name)


def test_ops_values_and_uses(module, root):
    waste = pirkit.load(root / "examples/waste.pir")
    x, scale = waste.inputs["x"], find(waste, "pd_op.scale")
    assert {(use.op.name, use.position) for use in x.uses} == {("pd_op.scale", 0), ("pd_op.exp", 0)}
    assert scale.operands[0] == x and scale.result.op == scale and scale.block == waste.body
    assert (scale.result.name, scale.effect, scale.location.line) == ("%2", "pure", 4)
    assert repr(scale) == "<Op pd_op.scale -> tensor<-1x4xf32>>"
    assert repr(x) == "<Value tensor<-1x4xf32> of pd_op.data>"
    assert str(scale) in str(waste)
    assert waste.outputs["y"].op.name == "pd_op.add"


def test_regions(root):
    nested = pirkit.load(root / "tests/data/models/nested_while_if.json")
    loop = find(nested, "pd_op.while")
    (body,) = loop.blocks
    assert body.parent == loop and nested.body.parent is None
    assert [arg.op for arg in body.args] == [None] * len(loop.results)
    assert len(nested.body.ops) + len(list(body.walk())) <= len(list(nested.walk()))
    assert set(body.ops) < set(nested.walk())


@pytest.mark.parametrize("name", ["every_attribute", "cnn_batch_norm", "nan_attributes", "lstm"])
def test_writing_each_attribute_back_changes_nothing(root, tmp_path, name):
    model = pirkit.load(root / f"tests/data/models/{name}.json")
    model.save(tmp_path / "before.json")
    for op in model.walk():
        # A model numbers even the CPU, which its spelling does not.
        op.attrs.update({k: v for k, v in op.attrs.items() if v is not None and "place_" not in k})
    model.save(tmp_path / "after.json")
    assert (tmp_path / "after.json").read_text() == (tmp_path / "before.json").read_text()


def test_attributes_are_plain_values(cnn):
    conv = find(cnn, "pd_op.conv2d")
    assert (conv.attrs["strides"], conv.attrs["data_format"]) == ([1, 1], "NCHW")
    assert find(cnn, "pd_op.data").attrs["dtype"] == "float32"
    conv.attrs["note"] = 'a "b"'
    conv.attrs["strides"] = np.array([2, 2])
    again = find(pirkit.parse(str(cnn)), "pd_op.conv2d").attrs
    assert (again["note"], again["strides"]) == ('a "b"', [2, 2])
    del conv.attrs["note"]
    assert "note" not in conv.attrs
    with pytest.raises(pirkit.Error, match="pd_op.conv2d"):
        cnn.verify(types=True)


def test_weights_are_views_that_outlive_the_module_and_its_file(root, tmp_path):
    for suffix in (".json", ".pdiparams"):
        shutil.copy(root / f"tests/data/models/cnn_batch_norm{suffix}", tmp_path / f"m{suffix}")
    model = pirkit.load(tmp_path / "m.json").clone().clone()
    name, view = max(model.weights.items(), key=lambda item: item[1].size)
    wanted = view.copy()
    assert np.shares_memory(view, model.weights[name]) and not view.flags.writeable
    (tmp_path / "m.pdiparams").write_bytes(b"")
    del model
    gc.collect()
    assert np.array_equal(view, wanted) and wanted.any()


def test_a_weight_is_changed_by_assignment(cnn):
    twin = copy.copy(cnn)
    name, old = max(cnn.weights.items(), key=lambda item: item[1].size)
    cnn.weights[name] = old * 2
    assert np.array_equal(cnn.weights[name], old * 2) and np.array_equal(twin.weights[name], old)
    for wrong in (old.astype("float64"), old[None]):
        with pytest.raises(pirkit.Error, match="cannot"):
            cnn.weights[name] = wrong
    with pytest.raises(KeyError):
        cnn.weights["unknown"] = old


@pytest.mark.parametrize(
    "array",
    [np.arange(6, dtype=">i4").reshape(2, 3).T, np.float32(2), np.zeros([0, 2]), np.array([True])],
)
def test_any_layout_of_array_makes_a_weight(building, tmp_path, array):
    pd.fetch(pd.parameter("w", array), "y")
    building.save(tmp_path / "m.json")
    kept = pirkit.load(tmp_path / "m.json").weights["w"]
    assert kept.shape == array.shape and np.array_equal(kept, array)


def test_bfloat16_is_held_as_its_bits(building):
    assert pd.parameter("w", np.array([16256], "uint16"), "bfloat16").type.dtype == "bfloat16"
    assert building.weights["w"].tolist() == [16256]


def test_cut_rename_and_set_shapes(cnn):
    (name,) = cnn.inputs
    cnn.cut(outputs=[find(cnn, "pd_op.conv2d").result])
    cnn.rename(name, "image")
    cnn.set_shapes({"image": [7, *cnn.inputs["image"].type.shape[1:]]})
    (output,) = cnn.outputs.values()
    assert (output.type.shape[0], len(cnn.weights)) == (7, 1)
    text = str(cnn)
    with pytest.raises(pirkit.Error, match="nothing"):
        cnn.cut(outputs=["%0", "nothing"])
    assert str(cnn) == text


def test_an_erased_op_keeps_only_its_name_and_attributes(building):
    y = pd.softmax(pd.data("x", [2]))
    op = y.op
    op.erase()
    assert (op.erased, op.name, op.attrs["axis"]) == (True, "pd_op.softmax", -1)
    for use in (lambda: op.operands, lambda: op.result, lambda: y.uses, op.erase):
        with pytest.raises(pirkit.Error, match="no longer"):
            use()
    with pytest.raises(pirkit.Error, match="erased"):
        pd.relu(y)


def test_errors_name_their_place(tmp_path):
    with pytest.raises(pirkit.Error, match=r"<string>:1:21: error: .*%9"):
        pirkit.parse('(%0) = "pd_op.exp" (%9) {} : (f32) -> f32')
    with pytest.raises(pirkit.Error, match="missing.json.*No such file"):
        pirkit.load(tmp_path / "missing.json")


def test_a_notebook_shows_text_as_text(building):
    pd.data("<b>x</b>", [1])
    assert html.escape("<b>x</b>") in building._repr_html_()
    assert "<b>" not in building._repr_html_() + building.graph()._repr_svg_()
    assert "<svg" in building.graph()._repr_svg_()


def test_other_threads_run_during_a_long_call(root, tmp_path):
    """The library waits on a pipe that only this thread can fill."""
    pipe = tmp_path / "program.pir"
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as pool:
        loading = pool.submit(pirkit.load, pipe)
        pipe.write_text((root / "examples/waste.pir").read_text())
        assert list(loading.result().inputs) == ["x"]


def test_a_model_is_cut_at_a_layer_drawn_in_part_and_saved_for_an_older_paddle(cnn, tmp_path):
    (value,) = cnn.find("operands:matmul")
    assert value.op.name == "pd_op.dropout"
    assert "conv2d" in cnn.graph().dot and "conv2d" not in cnn.graph([value], 1).dot
    cnn.cut(outputs=["MaxPool2D"])
    cnn.set_model_version(1)
    cnn.save(tmp_path)
    assert "model version: 1" in pirkit.load(tmp_path).summary()
