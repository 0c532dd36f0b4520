import io

import numpy as np
import pytest

import pirkit
from pirkit import pd

RELU_TWICE = """
rule relu-twice {
    (%a) = "pd_op.relu" (%x)
    (%b) = "pd_op.relu" (%a)
} => {
    (%b) = %a
}
"""


@pirkit.rule("pd_op.relu")
def relu_twice(rewriter, op):
    return op.operands[0] if rewriter.producer(op.operands[0], "pd_op.relu") else None


def names(module):
    return [op.name.partition(".")[2] for op in module.walk()]


@pytest.fixture
def twice(module):
    with module.build():
        pd.fetch(pd.exp(pd.relu(pd.relu(pd.data("x", [2])))), "y")
    return module


@pytest.mark.parametrize("in_text", [False, True])
def test_a_rule_fires_with_remarks_dumps_and_counts(twice, in_text):
    remarks, dumps = [], io.StringIO()
    rule = pirkit.Rules(RELU_TWICE) if in_text else relu_twice
    (count,) = twice.run_passes(rule, dumps=dumps, remarks=remarks.append)
    assert names(twice) == ["data", "relu", "exp", "fetch"]
    (fired,) = (remark for remark in remarks if remark.fired)
    assert (count.fired, fired.erased, fired.op.erased) == (1, (fired.op,), True)
    (step,) = pirkit.Log(dumps.getvalue()).steps()
    assert (step.name, str(step.after)) == (count.pass_name, str(twice))


def test_the_guards_hold_for_a_rule_in_python(module):
    with module.build():
        first = pd.relu(pd.data("x", [2]))
        writer = pd.tanh_(first).op
        pd.fetch(pd.relu(first), "y")
    remarks = []
    module.run_passes(relu_twice, remarks=remarks.append)
    assert names(module).count("relu") == 2
    assert [(remark.reason, remark.writer) for remark in remarks] == [("written-between", writer)]


def test_max_rewrites_and_passes_of_one_name(twice):
    twice.run_passes(relu_twice, relu_twice, max_rewrites=0)
    assert names(twice).count("relu") == 2
    unnamed = pirkit.rule()(lambda rewriter, op: rewriter.decline("100% sure"))
    remarks = []
    twice.run_passes(unnamed, unnamed, remarks=remarks.append)
    assert {remark.pass_name for remark in remarks} == {"lambda", "lambda-2"}
    assert remarks[0].explanation == "100% sure"


def test_a_rule_builds_ops_and_weights(module):
    @pirkit.rule("pd_op.multiply")
    def fold(rewriter, op):
        w, factor = op.operands
        weight, number = rewriter.weight(w), rewriter.splat(factor)
        if weight is None or number is None:
            return None
        return pd.assign(rewriter.add_weight(w, "scaled", weight * np.float32(number)))

    with module.build():
        pd.fetch(pd.data("x", [2]) + pd.parameter("w", np.ones(2, "float32")) * 4, "y")
    module.run_passes(fold, "dce")
    assert [weight.tolist() for weight in module.weights.values()] == [[4, 4]]


def test_a_rule_modifies_its_op(module):
    @pirkit.rule("pd_op.softmax")
    def from_the_front(rewriter, op):
        rank = len(rewriter.type(op.result).shape)
        return op.attrs["axis"] < 0 and rewriter.modify(attrs={"axis": op.attrs["axis"] + rank})

    with module.build():
        y = pd.softmax(pd.data("x", [2, 3]))
        pd.fetch(y, "y")
    module.run_passes(from_the_front)
    assert y.op.attrs["axis"] == 1


def test_a_pass_applies_rules_and_edits(twice):
    @pirkit.module_pass
    def both(rewriter, module):
        assert rewriter.apply(relu_twice) and not rewriter.apply(relu_twice)
        module.outputs["y"].op.attrs["seen"] = True
        pd.tanh(module.inputs["x"])
        assert rewriter.erase_dead()

    twice.run_passes(both)
    assert names(twice) == ["data", "relu", "exp", "fetch"]
    assert twice.outputs["y"].op.attrs["seen"] is True


@pytest.mark.parametrize("kind", [KeyError, KeyboardInterrupt])
@pytest.mark.parametrize("place", ["rule", "rule in a pass", "remarks"])
def test_an_exception_comes_out_with_its_traceback(twice, kind, place):
    def faulty(*arguments):
        raise kind("mine")

    rule = pirkit.rule()(faulty)
    in_pass = pirkit.module_pass(lambda rewriter, module: rewriter.apply(rule))
    given = {"rule": rule, "rule in a pass": in_pass, "remarks": relu_twice}[place]
    with pytest.raises(kind, match="mine") as failure:
        twice.run_passes(given, remarks=faulty)
    assert failure.traceback[-1].name == "faulty"
    twice.run_passes(relu_twice)
    assert names(twice).count("relu") == 1


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda rewriter, op: op.erase(), pirkit.Error, "only through its rewriter"),
        (lambda rewriter, op: op.module.run_passes("O"), pirkit.Error, "while passes run"),
        (lambda rewriter, op: [op.operands[0]] * 2, pirkit.Error, "by 2 values"),
        (lambda rewriter, op: 3, TypeError, "int"),
        (lambda rewriter, op: pd.exp(op.operands[0]), pirkit.Error, "ever|end"),
    ],
)
def test_a_wrong_rule_is_an_error(twice, function, error, message):
    with pytest.raises(error, match=message):
        twice.run_passes(pirkit.rule("pd_op.exp")(function))
    twice.verify()


def test_a_rewriter_that_is_kept_is_refused(twice):
    kept = []
    twice.run_passes(pirkit.rule()(lambda rewriter, op: kept.append(rewriter)))
    with pytest.raises(pirkit.Error, match="own call"):
        kept[0].erase()


def test_mistakes_in_passes_and_rules_are_named(twice):
    with pytest.raises(pirkit.Error, match="did you mean 'cse'"):
        twice.run_passes("csee")
    with pytest.raises(pirkit.Error, match="rules:3:.*did you mean"):
        pirkit.Rules(RELU_TWICE.replace('relu" (%x', 'rellu" (%x'))
    with pirkit.Context():
        foreign = pirkit.Rules(RELU_TWICE)
    with pytest.raises(pirkit.Error, match="different contexts"):
        twice.run_passes(foreign)
