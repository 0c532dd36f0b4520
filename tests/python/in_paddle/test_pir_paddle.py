"""The commands, on faults that Paddle 3.3.1 really has."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest

import pirkit
from pirkit import pd

pytest.importorskip("paddle")
child = pytest.importorskip("pirkit.paddle._child")
inputs = pytest.importorskip("pirkit.paddle._inputs")

# Other tests run Paddle in this process, which could then not be forked. So one server imports it.
SERVER = """
import contextlib, io, json, os, sys
from pirkit._pir_paddle import main
for line in sys.stdin:
    folder, *words = json.loads(line)
    os.chdir(folder)
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
    print(json.dumps([status, out.getvalue(), err.getvalue()]), flush=True)
"""
RNG = np.random.default_rng(0)


@pytest.fixture(scope="module")
def server():
    package = {"PYTHONPATH": str(Path(pirkit.__file__).parents[1])}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-Bc", SERVER], env=os.environ | package, **pipes) as it:
        yield it


@pytest.fixture
def tool(server, tmp_path, monkeypatch):
    """Checks the exit status, and returns the output; for trouble, the errors."""
    monkeypatch.chdir(tmp_path)

    def run(wanted, *words):
        print(json.dumps([str(word) for word in (tmp_path, *words)]), file=server.stdin, flush=True)
        status, out, err = json.loads(server.stdout.readline())
        assert status == wanted, out + err
        run.errors = err
        return err if wanted == 2 else out

    return run


def save(path, body, shape=(-1, 4), dtype="float32", name="x"):
    module = pirkit.Module()
    with module.build():
        pd.fetch(body(pd.data(name, shape, dtype)), "y")
    module.save(path)
    return path


def weight(name, *shape):
    return pd.parameter(name, RNG.uniform(-1, 1, shape).astype("float32"))


def biased_by_column(x):
    """conv2d_bias_fuse_pass takes the addend for one number a channel."""
    x = pd.tanh(pd.convolution(x, weight("first", 4, 3, 1, 1)))
    y = pd.convolution(x, weight("second", 4, 4, 1, 1)) + weight("by_column", 4)
    return pd.sin(y * 0.5)


def ops_of(path):
    return [op.name.split(".")[1] for op in pirkit.load(path).walk()]


def run_script(path):
    return subprocess.run([sys.executable, path], cwd="/", capture_output=True, text=True)


# check


def test_a_wrong_result_is_traced_to_its_pass_and_reproduced(tool, tmp_path):
    name = "file\"' `x```"
    save("model.json", biased_by_column, [-1, 3, 4, 4], name=name)
    found = json.loads(tool(1, "check", "model.json", "-o", "bug", "--json"))
    assert (found["verdict"], found["passes"]) == ("wrong", ["conv2d_bias_fuse_pass"])
    assert sorted(ops_of("bug/model.json")) == sorted(
        ["data", "parameter", "parameter", "conv2d", "add", "fetch"]
    )
    assert "config.delete_pass('conv2d_bias_fuse_pass')" in Path("bug/report.md").read_text()

    fed = inputs.invent_input(name, [2, 3, 4, 4], "float32", 0, 0)
    first = pirkit.load("model.json").weights["first"][:, :, 0, 0]
    flowed = np.tanh(np.einsum("nchw,oc->nohw", fed, first))
    (cut,) = np.load("bug/inputs_1.npz").values()
    np.testing.assert_allclose(cut, flowed[tuple(map(slice, cut.shape))], atol=1e-6)

    assert cut.size >= 32

    script = tmp_path / "bug/repro.py"
    assert "but Paddle Inference gives" in run_script(script).stderr
    script.write_text(script.read_text().replace("# config.delete", "config.delete"))
    assert run_script(script).returncode == 0
    tool(0, "check", "model.json", "--no-onednn")


def test_a_crash_is_a_finding(tool, root):
    out = tool(1, "check", root / "tests/data/models/cnn_batch_norm.json")
    assert "Segmentation fault" in out
    assert "config.delete_pass('conv2d_bn_onednn_fuse_pass')" in out


def test_a_size_at_a_cut_becomes_a_constant(tool):
    def body(x):
        height = pd.sizes(x)[2] * 2
        return pd.exp(pd.interpolate(pd.relu(x), size=[height, height], mode="nearest"))

    save("model.json", body, [1, 2, -1, -1])
    found = json.loads(tool(1, "check", "model.json", "-o", "bug", "--json", "--shape=x=1,2,3,3"))
    assert (found["verdict"], found["passes"]) == ("error", ["onednn_placement_pass"])
    assert [value.type.dtype for value in pirkit.load("bug/model.json").inputs.values()] == [
        "float32"
    ]


def test_two_faults_that_no_one_pass_cures_name_both(tool):
    def body(x):
        y = pd.convolution(biased_by_column(x), weight("up", 4, 2, 1, 1), transposed=True, groups=2)
        norm = [pd.parameter(name, RNG.uniform(0.2, 2, 4).astype("float32")) for name in "mvsb"]
        return pd.batch_norm_(y, *norm, is_test=True, use_global_stats=True)[0]

    save("model.json", body, [2, 3, 4, 4])
    passes = json.loads(tool(1, "check", "model.json", "--json"))["passes"]
    assert passes == ["conv2d_bias_fuse_pass", "conv2d_transpose_bn_fuse_pass"]


def test_a_model_that_cannot_be_checked_is_trouble(tool):
    save("model.json", lambda x: pd.reshape(x, [7, -1]))
    assert "--shape or --inputs" in tool(2, "check", "model.json")
    tool(0, "check", "model.json", "--shape=x=7,4")
    assert "error" in tool(2, "check", "model.json", "-o", ".")
    Path("other").mkdir()
    Path("other/model.pdiparams").write_text("mine")
    assert "would be replaced" in tool(2, "check", "model.json", "-o", "other")
    assert "no input is named z" in tool(2, "check", "model.json", "--shape=z=1")
    assert "not [7]" in tool(2, "check", "model.json", "--shape=x=7")
    assert "no .npz file" in tool(2, "check", "model.json", "--inputs=model.json")
    assert "No such file" in tool(2, "check", "nowhere.json")
    assert "above 0" in tool(2, "check", "model.json", "--timeout=0")
    assert "not compiled with CUDA" in tool(2, "check", "model.json", "--device=gpu")


@pytest.mark.parametrize(
    ("work", "kind", "words"),
    [
        (lambda: time.sleep(60), "hang", "still running after 0.5 s"),
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "crash", "Killed"),
        (lambda: int("four"), "error", "invalid literal"),
    ],
)
def test_a_child_that_gives_no_result_says_how(work, kind, words):
    with pytest.raises(child.Failure, match=words) as failure:
        child.in_child(work, 0.5 if kind == "hang" else 60)
    assert failure.value.kind == kind


def test_a_crashed_child_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(child.Failure, match="crashed"):
        child.in_child(lambda: (tempfile.mkdtemp(), os._exit(1)), 60)
    assert not list(tmp_path.iterdir())


# compare


def test_a_counterexample_names_the_first_value_to_differ_and_can_be_run_again(tool):
    save("a.json", lambda x: pd.exp(pd.relu(pd.tanh(x))))
    save("b.json", lambda x: pd.exp(pd.abs(pd.tanh(x))))
    out = tool(1, "compare", "a.json", "b.json", "-o", "found")
    assert "in run 1, y differs" in out
    assert "that of pd_op.abs (%2), against pd_op.relu (%2)" in out
    tool(1, "compare", "a.json", "b.json", "--inputs=found/inputs_1.npz")
    again = "--inputs=found/inputs_1.npz", "-o", "found"
    assert "would be lost" in tool(2, "compare", "a.json", "b.json", *again)
    save("rank.json", pd.exp, [4])
    assert "in one, and a tensor<4xf32> in the other" in tool(2, "compare", "a.json", "rank.json")
    save("nan.json", lambda x: pd.sqrt(-1 - x * x))
    tool(1, "compare", "nan.json", "a.json", "--rtol=1e-4")
    np.savez("positive.npz", x=np.ones((3, 4)))
    assert "in every element" in tool(0, "compare", "a.json", "b.json", "--inputs=positive.npz")


def test_rounding_differs_unless_it_is_allowed(tool, root):
    model = root / "tests/data/models/cnn_batch_norm.json"
    fast = pirkit.load(model)
    fast.run_passes("Ofast")
    fast.save("fast.json")
    assert "--rtol=0.0001 would pass" in tool(1, "compare", model, "fast.json")
    assert "up to rounding" in tool(0, "compare", model, "fast.json", "--rtol=1e-4")
    Path("fast.pdiparams").unlink()
    assert "are not at hand" in tool(2, "compare", model, "fast.json")


def test_a_size_that_only_the_later_program_fixes_is_the_one_fed(tool):
    save("free.json", lambda x: pd.reshape(x, [-1, 2]))
    save("fixed.json", lambda x: pd.reshape(x, [6, 2]), shape=(3, 4))
    assert "in every element" in tool(0, "compare", "free.json", "fixed.json")


def test_invented_weights_are_pointed_out(tool):
    save("model.json", lambda x: x + weight("w", 4))
    tool(0, "run", "model.json")
    assert not tool.errors
    Path("model.pdiparams").unlink()
    for command in ("run", "check"):
        tool(0, command, "model.json")
        assert "1 of its weights are not at hand" in tool.errors


def test_an_element_that_rounding_can_flip_is_excused_and_no_other(tool):
    save("a.json", lambda x: pd.floor(x * 0.1 * 10))
    save("b.json", lambda x: pd.floor(x * 0.99999994))
    save("c.json", lambda x: pd.floor(x * 0.9))
    np.savez("x.npz", x=[[1, 2.1, 3.5, 4.5]])
    tool(1, "compare", "a.json", "b.json", "--inputs=x.npz")
    tool(0, "compare", "a.json", "b.json", "--inputs=x.npz", "--rtol=1e-6")
    assert "in 1 of 4" in tool(1, "compare", "a.json", "c.json", "--inputs=x.npz", "--rtol=1e-6")


def test_awkward_numbers_state_and_failure_all_show(tool):
    save("same.json", lambda x: x + 1, dtype="int64")
    save("narrow.json", lambda x: pd.cast(pd.cast(x, "float32"), "int64") + 1, dtype="int64")
    assert "in run 3" in tool(1, "compare", "same.json", "narrow.json")

    def counter():
        return pd.parameter("w", np.zeros((2, 4), "float32"))

    save("fresh.json", lambda x: pd.add(counter(), x))
    save("stateful.json", lambda x: pd.add_(counter(), x) * 1)
    assert "in run 2" in tool(1, "compare", "fresh.json", "stateful.json")
    tool(0, "run", "stateful.json")
    assert "in a second run on the same inputs, y differs" in tool.errors

    save("fails.json", lambda x: pd.reshape(x, [7, -1]))
    assert "only the later program fails" in tool(1, "compare", "fresh.json", "fails.json")
    assert "earlier program does not run" in tool(2, "compare", "fails.json", "fresh.json")


def test_each_step_of_a_log_is_run_or_skipped_with_a_reason(tool, root):
    out = tool(1, "compare", root / "examples/wrong_fusion.log")
    assert "conv2d_bias_fuse_pass: different" in out
    assert "that of onednn_op.fused_conv2d at line" in out
    assert "constant_folding_pass: same: in 3 runs, in every element, if each new constant" in out
    out = tool(1, "compare", root / "tests/data/logs/fused_and_lowered.log")
    assert "\ninplace: same" in out and "3 same, 2 different, 0 skipped" in out
    text = (root / "examples/wrong_fusion.log").read_text()
    Path("odd.log").write_text(text.replace('fuse_activation:"relu"', 'fuse_activation:"odd"'))
    assert "skipped: no definition covers the fused op at line" in tool(1, "compare", "odd.log")


# run and opt


def test_outputs_are_shown_or_saved(tool):
    save("model.json", lambda x: x * 2, name="allow_pickle")
    inputs.write_arrays(Path("x.npz"), {"allow_pickle": np.array([[1, 2, 3, 4]])})
    assert tool(0, "run", "model.json", "--inputs=x.npz") == "y: float32[1, 4] [2. 4. 6. 8.]\n"
    tool(0, "run", "model.json", "--inputs=x.npz", "-o", "y.npz", "--runtime=inference")
    assert np.load("y.npz")["y"].tolist() == [[2, 4, 6, 8]]
    assert "error" in tool(2, "run", "model.json", "--inputs=x.npz", "-o", "x.npz")
    assert tool(0, "run", "model.json") == tool(0, "run", "model.json", "--seed=0")
    assert tool(0, "run", "model.json") != tool(0, "run", "model.json", "--seed=1")


def test_passes_that_need_a_place_and_weights_run_on_text(tool):
    save("test.pir", lambda x: x + pd.exp(weight("w", 4)))
    Path("test.pdiparams").unlink()
    out = tool(0, "opt", "test.pir", "--pass=constant_folding_pass,dead_code_elimination_pass")
    names = [op.name for op in pirkit.parse(out).walk()]
    assert names == ["builtin.parameter", "pd_op.data", "pd_op.add", "pd_op.fetch"]
    save("bias.pir", biased_by_column, [1, 3, 4, 4])
    assert "--onednn" in tool(2, "opt", "bias.pir", "--pass=conv2d_bias_fuse_pass", "--no-onednn")
    assert "Pass nope has not been registered" in tool(2, "opt", "test.pir", "--pass=nope")
