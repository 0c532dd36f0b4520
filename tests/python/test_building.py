import csv
import inspect
import keyword
import subprocess
import sys

import numpy as np
import pytest

import pirkit
from pirkit import pd


def names(module):
    return [op.name.partition(".")[2] for op in module.walk()]


def test_importing_leaves_paddle_alone():
    code = "import sys, pirkit.pd; sys.exit('paddle' in sys.modules)"
    assert subprocess.run([sys.executable, "-B", "-c", code]).returncode == 0


def test_every_op_of_the_table_has_a_function(root):
    with open(root / "dialects/ops.tsv") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if "pd_op." in row["name"]]
    ops = {row["name"][6:] for row in rows if "*" not in row["results"]}
    assert len(ops) > 1600
    assert {name + "_" * keyword.iskeyword(name) for name in ops} <= set(pd.__all__)


def test_signatures_have_the_names_and_defaults_of_the_row():
    parameters = inspect.signature(pd.pool2d).parameters
    assert list(parameters)[:3] == ["x", "kernel_size", "strides"]
    assert parameters["strides"].default == (1, 1)
    assert parameters["data_format"].default == "NCHW"
    assert parameters["pooling_type"].kind == inspect.Parameter.KEYWORD_ONLY


def test_results_come_as_the_row_has_them(building):
    x = pd.data("x", [None, 6])
    assert pd.layer_norm(x).type == pirkit.Type.tensor([-1, 6], np.float32)
    assert [part.type.shape for part in pd.split(x, [2, 4], 1)] == [(-1, 2), (-1, 4)]
    assert [part.type.dtype for part in pd.topk(x, 2)] == ["float32", "int64"]
    assert pd.concat([x, x], axis=1).type.shape == (-1, 12)
    assert (
        pd.cast(x, np.int32).type
        == pd.cast(x, "int32").type
        == pirkit.Type.parse("tensor<-1x6xi32>")
    )


def test_an_op_without_inference_needs_its_types(building):
    pirkit.register_op("my.clamp", operands="x:tensor", attributes="limit:f32", results="y:tensor")
    x = pd.data("x", [4])
    with pytest.raises(pirkit.Error, match="give its result types"):
        pd.op("my.clamp", x, limit=2)
    op = pd.op("my.clamp", x, limit=2, result_types=["tensor<4xf32>"])
    assert (op.attrs["limit"], op.result.type) == (2.0, x.type)


def test_a_layout_that_paddles_interpolation_misreads_is_not_inferred(building):
    x, size = pd.data("x", [1, 2, 3, 4, 5]), {"out_d": 7, "out_h": 8, "out_w": 9}
    assert pd.trilinear_interp(x, data_format="NDHWC", **size).type.shape == (1, 7, 8, 9, 5)
    with pytest.raises(pirkit.Error, match="give its result types"):
        pd.trilinear_interp(x, data_format="NCDHW", **size)


def test_known_sizes_survive_beside_dynamic_ones(building):
    x = pd.data("x", [None, 6])
    batch, width = pd.sizes(x)
    assert width == 6
    assert pd.reshape(x, [batch, 2, width // 2]).type.shape == (-1, 2, 3)
    assert pd.full([batch, 5], 1).type.shape == (-1, 5)
    assert x[:, None, 1::2].type.shape == (-1, 1, 3)


def test_an_error_has_the_callers_line_and_leaves_nothing(building):
    x = pd.data("x", [2, 3])
    with pytest.raises(pirkit.Error, match="reshape") as failure:
        pd.reshape(x, [4, 4])
    line = failure.traceback[0].lineno + 1
    assert failure.value.diagnostics[0].location == (__file__, line, 0)
    assert names(building) == ["data"]
    assert (x + x).op.location == (__file__, line + 4, 0)


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda x, i: i * 0.5, pirkit.Error, "0.5 cannot be an element"),
        (lambda x, i: i + 2**31, pirkit.Error, "cannot be an element"),
        (lambda x, i: i / 2, pirkit.Error, "use //"),
        (lambda x, i: x + i, pirkit.Error, "pd_op.add"),
        (lambda x, i: x * (x == 0), TypeError, "not bool"),
        (lambda x, i: 1 if x > 0 else 0, TypeError, "pd.if_"),
        (lambda x, i: x + np.ones(3), TypeError, "not ndarray"),
        (lambda x, i: list(x), TypeError, "not iterable"),
        (lambda x, i: x[2], pirkit.Error, "no index 2"),
        (lambda x, i: x[0, 0, 0], pirkit.Error, "3 axes"),
        (lambda x, i: x[..., ...], pirkit.Error, "one ellipsis"),
        (lambda x, i: x[::0], ValueError, "zero"),
        (lambda x, i: x[x], pirkit.Error, "one integer"),
        (lambda x, i: x[True], TypeError, "bool"),
        (lambda x, i: pd.cast(x, "float"), pirkit.Error, "dtype"),
        (lambda x, i: pd.data("x", [1]), pirkit.Error, "already named"),
        (lambda x, i: pd.parameter("x", [1.0]), pirkit.Error, "already named"),
        (lambda x, i: pd.full([1], 2**53 + 1, "int64"), pirkit.Error, "less than 2"),
        (lambda x, i: pd.full([1], 300, "uint8"), pirkit.Error, "300 cannot be"),
        (lambda x, i: x[i[0, :1]], pirkit.Error, "without dimensions"),
        (lambda x, i: pd.dropout(x, mode="upscale"), pirkit.Error, "upscale_in_train"),
        (lambda x, i: pd.pool2d(x[None, None], [1, 1], pooling_type="mean"), pirkit.Error, "avg"),
        (lambda x, i: pd.convolution(x[None], x[None], stride=0), pirkit.Error, "1 or more"),
        (lambda x, i: pd.convolution(x[None], x[None], padding="same"), pirkit.Error, "'same'"),
        (lambda x, i: pd.convolution(x[None], x[None], output_padding=1), pirkit.Error, "only a"),
        (lambda x, i: pd.interpolate(x[None, None], scale=0), pirkit.Error, "scaled by 0"),
        (lambda x, i: pd.data("a\0b", [1]), ValueError, "NUL"),
        (lambda x, i: pd.parameter("w", ["a"]), pirkit.Error, "no element type"),
        (lambda x, i: pd.op("pd_op.rellu", x), pirkit.Error, "did you mean pd_op.relu"),
        (lambda x, i: pd.convolution(x, x), pirkit.Error, "spatial axes"),
    ],
)
def test_mistakes_are_refused(building, mistake, error, message):
    values = pd.data("x", [2, 3]), pd.data("i", [2, 3], "int32")
    with pytest.raises(error, match=message):
        mistake(*values)
    assert names(building)[:2] == ["data", "data"]


def test_ops_need_a_module_that_is_being_built(module):
    with module.build():
        x = pd.data("x", [2])
    with pytest.raises(pirkit.Error, match="module.build"):
        x + x
    with pirkit.Module().build(), pytest.raises(pirkit.Error, match="another module"):
        pd.relu(x)


def test_an_output_gets_no_column_that_paddle_would_lose(building):
    x = pd.data("x", [2])
    pd.fetch(first := -x, "a")
    pd.fetch(x * 2, "b")
    with pytest.raises(pirkit.Error, match="after the other"), building.build(after=x.op):
        pd.fetch(x, "c")
    first.uses[0].op.erase()
    with pytest.raises(pirkit.Error, match="gap"):
        pd.fetch(x, "c")
    building.cut(outputs=["b"])
    pd.fetch(x, "c")
    assert [op.attrs["col"] for op in building.walk() if op.name == "pd_op.fetch"] == [0, 1]


def test_scopes_nest(building):
    x = pd.data("x", [2])
    with pd.scope("encoder"):
        with pd.scope("attention"):
            inner = -x
        outer = -x
    layers = [value.op.attrs.get("struct_name") for value in (inner, outer, -x)]
    assert layers == ["/encoder/attention/", "/encoder/", None]


def test_building_beside_an_op(module):
    with module.build():
        x = pd.data("x", [2])
        y = pd.exp(x)
    with module.build(before=y.op):
        y.op.set_operand(0, pd.relu(x))
    with module.build(after=x.op):
        pd.tanh(x)
    assert names(module) == ["data", "tanh", "relu", "exp"]


def test_a_region_yields_a_copy_of_what_paddle_would_overwrite(building):
    x = pd.data("x", [2])
    with pd.if_(pd.data("c", [], "bool")) as branch:
        branch.yield_(x, x)
    with branch.else_():
        y = pd.exp(x)
        branch.yield_(y, y)
    assert names(building)[3:] == ["assign", "assign", "yield", "exp", "assign", "yield"]


def test_a_failure_in_a_region_takes_the_whole_op_away(building):
    x, c = pd.data("x", [2]), pd.data("c", [], "bool")
    with pytest.raises(ZeroDivisionError), pd.while_(c, x) as loop:
        pd.exp(*loop.carried) * (1 / 0)
    with pd.if_(c) as branch:
        branch.yield_(pd.exp(x))
    with pytest.raises(pirkit.Error, match="until its last region"):
        branch.results[0]
    with pytest.raises(pirkit.Error, match="must yield 1, not 0"), branch.else_():
        pass
    pd.relu(x)
    assert names(building) == ["data", "data", "relu"]


def test_nothing_is_built_between_two_branches(building):
    c = pd.data("c", [], "bool")
    with pd.if_(c) as branch:
        pass
    between = ~c
    with pytest.raises(pirkit.Error, match="right after"):
        branch.else_()
    between.op.erase()
    with branch.else_():
        pass


def test_a_value_that_leaves_its_region_is_refused(module):
    with pytest.raises(pirkit.Error, match="test_building.py"), module.build():
        c = pd.data("c", [], "bool")
        with pd.while_(c) as loop:
            inner = ~c
            loop.yield_(inner)
        pd.fetch(inner, "y")
