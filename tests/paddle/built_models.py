"""Runs in Paddle the models that pirkit builds, cuts and folds. Usage: built_models.py BIN"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import paddle
import same_results as check

PASSES = Path(__file__).resolve().parent.parent / "lit/passes"


def run(*command):
    subprocess.run(command, check=True)


def predict(stem, **inputs):
    executor = paddle.static.Executor(paddle.CPUPlace())
    with paddle.static.scope_guard(paddle.static.Scope()):
        program, _, outputs = paddle.static.load_inference_model(stem, executor)
        return executor.run(program, inputs, outputs)


def weight(rows, columns):
    return ((np.arange(rows * columns) % 7 - 3) / 8).reshape(rows, columns)


def folds_keep_the_numbers():
    run(sys.executable, "-B", PASSES / "with_weights.py", PASSES / "weight_folds.pir")
    folded = list(Path().glob("*.fast.json"))
    assert folded
    for after in folded:
        before = Path(after.name.replace(".fast", ""))
        status, verdict = check.compare(before, after, check.Options(rtol=1e-4))
        assert status == 0, verdict


def the_front_end_computes_its_formula():
    run("front_end", "cell.json")
    x = np.linspace(-1, 1, 15, dtype="float32").reshape(5, 3)
    state = np.zeros((5, 4))
    for steps in range(4):
        scores = np.exp(state @ weight(4, 2))
        scores /= scores.sum(axis=1, keepdims=True)
        for use_log, wanted in ((False, scores), (True, np.log(scores))):
            (got,) = predict("./cell", x=x, steps=np.array(steps), use_log=np.array(use_log))
            np.testing.assert_allclose(got, wanted, rtol=1e-5)
        state = np.tanh(x @ weight(3, 4) + state @ weight(4, 4) + weight(1, 4))


def every_builder_gives_the_shape_that_it_says():
    run("test_builders", "all.json")
    shapes = {"x": (7, 4, 6), "table": (9, 3), "image": (7, 3, 16, 16)}
    arrays = predict("./all", **{name: np.ones(shape, "float32") for name, shape in shapes.items()})
    program = check.load_program(Path("all.json"))
    fetches = check.ops_named(program.global_block(), "pd_op.fetch")
    for fetch, array in zip(fetches, arrays, strict=True):
        assert all(n in (-1, m) for n, m in zip(fetch.result(0).shape, array.shape, strict=True))
    assert arrays[-1].shape == (16,)


def a_cut_network_gives_its_hidden_layer():
    paddle.disable_static()
    sizes = [784, 128, 64, 10]
    layers = [paddle.nn.Linear(*sizes[i : i + 2]) for i in range(3)]
    spec = paddle.static.InputSpec([-1, 784], name="x")
    paddle.jit.save(paddle.nn.Sequential(*layers), "./mlp", [spec])
    x = paddle.rand([2, 784])
    x, wanted = x.numpy(), layers[1](layers[0](x)).numpy()
    paddle.enable_static()
    adds = [
        line
        for line in subprocess.check_output(["pir-opt", "mlp.json"], text=True).splitlines()
        if "pd_op.add" in line
    ]
    run("pir-opt", "mlp.json", f"--outputs={adds[1].split()[0].strip('()')}", "-o", "cut.json")
    np.testing.assert_allclose(predict("./cut", x=x)[0], wanted, rtol=1e-4, atol=1e-6)
    assert Path("cut.pdiparams").stat().st_size < Path("mlp.pdiparams").stat().st_size


if __name__ == "__main__":
    os.environ["PATH"] = f"{Path(sys.argv[1]).resolve()}:{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        paddle.enable_static()
        folds_keep_the_numbers()  # First, since it forks, which Paddle's threads do not survive.
        the_front_end_computes_its_formula()
        every_builder_gives_the_shape_that_it_says()
        a_cut_network_gives_its_hidden_layer()
