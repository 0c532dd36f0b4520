import pytest

import pirkit


@pytest.fixture
def waste(root):
    return pirkit.load(root / "examples/waste.pir")


def test_a_diff_and_its_proof(waste):
    clean = waste.clone()
    assert not pirkit.Diff(waste, clean)
    clean.run_passes("O")
    diff = pirkit.Diff(waste, clean)
    removed = sorted(change.before.name for change in diff.changes if change.kind == "removed")
    assert removed == ["pd_op.exp", "pd_op.full", "pd_op.scale"]
    assert "pd_op.scale" in str(diff)
    assert diff.prove() and "scale-by-one" in diff.prove().identities


def test_a_doubt_names_the_ops(waste):
    wrong = waste.clone()
    scale = next(op for op in wrong.walk() if op.name == "pd_op.scale")
    scale.attrs["bias"] = 2
    (change,) = pirkit.Diff(waste, wrong).changes
    assert (change.kind, change.after, change.details) == ("changed", scale, "bias: 0 -> 2")
    proof = pirkit.prove(waste, wrong)
    assert not proof and proof.doubt.mismatch == "output" and proof.doubt.after.module is wrong


def test_a_diff_of_a_module_that_has_changed_is_refused(waste):
    diff = pirkit.Diff(waste.clone(), waste)
    waste.run_passes("O")
    with pytest.raises(pirkit.Error, match="has changed"):
        str(diff)


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_log_leads_to_the_wrong_pass(root, start, newline):
    text = (root / "examples/miscompiled.log").read_text()
    log = pirkit.Log(start + text.replace("\n", newline))
    (wrong,) = (step for step in log.steps() if not step.prove())
    assert str(log[f"after:{wrong.name}"].parse()) == str(wrong.after)
    assert (log[0].moment, log[-1].moment, log.unfinished_pass) == ("before", "after", None)
    with pytest.raises(IndexError):
        log[len(log)]


def test_conditions_and_rewrites_are_data(root):
    log = pirkit.Log.load(root / "tests/data/logs/fused_and_lowered.log")
    proofs = {step.name: step.prove() for step in log.steps()}
    lowering = proofs["between fuse_act and inplace"]
    assert (lowering.proved, lowering.conditions, lowering.doubt) == (False, ("kernels",), None)
    (fusion,) = proofs["fuse_act"].rewrites
    assert (fusion.summary, fusion.lines) == ("fc, gelu to fc", (140,))
    assert (fusion.doubt.before.name, fusion.doubt.after.name) == ("pd_op.gelu", "pd_op.fc")


def test_a_dump_that_is_cut_short_is_a_warning(root):
    text = (root / "examples/miscompiled.log").read_text()
    with pytest.warns(pirkit.Warning, match="cut short"):
        list(pirkit.Log(text[: text.rindex("\n}")]).steps())


def test_a_notebook_shows_the_page_in_a_frame(root):
    log = pirkit.Log.load(root / "examples/miscompiled.log")
    assert "not proved" in log.html(prove=True)
    for shown in (log._repr_html_(), next(log.steps())._repr_html_()):
        assert shown.startswith("<iframe") and shown.count("<") == 2
