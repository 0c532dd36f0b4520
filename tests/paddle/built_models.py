"""Runs in Paddle the models that pirkit builds, cuts and folds. Usage: built_models.py BIN"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import oracle
import runtimes
from runtimes import in_child, paddle

PASSES = Path(__file__).resolve().parent.parent / "lit/passes"


def run(*command):
    subprocess.run(command, check=True)


def predict(stem, **inputs):
    """Every runtime must agree, within the rounding that Paddle Inference's fusions move."""
    model = Path(f"{stem}.json")
    original = oracle.Original(model, [inputs])
    for runtime in oracle.DEFAULT_RUNTIMES:
        found = oracle.difference(original.results, runtime, model, [inputs], 1e-5)
        assert not found, f"{stem} in {runtime.__name__}: {found}"
    return list(original.results[0].values())


def weight(rows, columns):
    return ((np.arange(rows * columns) % 7 - 3) / 8).reshape(rows, columns)


def folds_keep_the_numbers():
    run(sys.executable, "-B", PASSES / "with_weights.py", PASSES / "weight_folds.pir")
    folded = list(Path().glob("*.fast.json"))
    assert folded
    for after in folded:
        before = Path(after.name.replace(".fast", ""))
        original = oracle.Original(before, oracle.make_feeds(before, runs=1))
        assert not list(original.differences(after, tolerance=1e-4)), after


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
    program = runtimes.load_program("all.json")
    fetches = runtimes.ops_named(program, "pd_op.fetch")
    for fetch, array in zip(fetches, arrays, strict=True):
        assert all(n in (-1, m) for n, m in zip(fetch.result(0).shape, array.shape, strict=True))
    assert arrays[-1].shape == (16,)


def export_network():
    paddle.disable_static()
    sizes = [784, 128, 64, 10]
    layers = [paddle.nn.Linear(*sizes[i : i + 2]) for i in range(3)]
    spec = paddle.static.InputSpec([-1, 784], name="x")
    paddle.jit.save(paddle.nn.Sequential(*layers), "./mlp", [spec])
    x = paddle.rand([2, 784])
    return x.numpy(), layers[1](layers[0](x)).numpy()


def a_cut_network_gives_its_hidden_layer():
    x, wanted = in_child(export_network)
    adds = [
        line
        for line in subprocess.check_output(["pir-opt", "mlp.json"], text=True).splitlines()
        if "pd_op.add" in line
    ]
    run("pir-opt", "mlp.json", f"--outputs={adds[1].split()[0].strip('()')}", "-o", "cut.json")
    np.testing.assert_allclose(predict("./cut", x=x)[0], wanted, rtol=1e-4, atol=1e-6)
    assert Path("cut.pdiparams").stat().st_size < Path("mlp.pdiparams").stat().st_size


class TwoMethods(paddle.nn.Layer):
    """Both methods fold the same filter and reshape the same parameter, each in its own way."""

    def __init__(self):
        super().__init__()
        self.conv, self.shift = paddle.nn.Conv2D(3, 4, 1), self.create_parameter([4])
        self.norms = paddle.nn.LayerList(paddle.nn.BatchNorm2D(4, epsilon=e) for e in (0.1, 3.0))

    def forward(self, x):
        return self.norms[0](self.conv(x)).tanh() + self.shift.reshape([4, 1])

    def other(self, x):
        return self.norms[1](self.conv(x)).tanh() + self.shift.reshape([1, 4])


def compare_methods():
    paddle.disable_static()
    net, x = TwoMethods(), paddle.rand([1, 3, 4, 4])
    net.eval()
    wanted = net(x), net.other(x)
    spec = [paddle.static.InputSpec(x.shape, name="x")]
    net.forward = paddle.jit.to_static(net.forward, input_spec=spec, full_graph=True)
    TwoMethods.other = paddle.jit.to_static(TwoMethods.other, input_spec=spec, full_graph=True)
    paddle.jit.save(net, "./two")
    for name in ("two.json", "two.other.json"):
        run("pir-opt", name, "-Ofast", "-o", f"fast_{name}")
    loaded = paddle.jit.load("./fast_two")
    loaded.eval()
    for got, right in zip((loaded(x), loaded.other(x)), wanted, strict=True):
        np.testing.assert_allclose(got.numpy(), right.numpy(), atol=1e-5)


def methods_keep_their_own_weights():
    in_child(compare_methods)


if __name__ == "__main__":
    os.environ["PATH"] = f"{Path(sys.argv[1]).resolve()}:{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        folds_keep_the_numbers()
        the_front_end_computes_its_formula()
        every_builder_gives_the_shape_that_it_says()
        a_cut_network_gives_its_hidden_layer()
        methods_keep_their_own_weights()
