"""Exports models with the Paddle that runs this script, and runs in it what pirkit makes of them.

It also runs there what the newest Paddle has exported, once that is converted, and the reverse.
Usage: older_paddle.py BIN NEWEST_PYTHON, with the Python of Paddle 3.0, 3.1 or 3.2. A newer Paddle
upgrades what it loads, so it cannot show that a file is wrong for its version.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import paddle
import paddle.nn.functional as F
from paddle import inference, nn

SHAPE = (2, 4, 6, 6)
X = np.random.default_rng(0).normal(size=SHAPE).astype("float32")


class Changed(nn.Layer):
    """The ops whose attributes differ between versions, as far as they run on a CPU."""

    def __init__(self):
        super().__init__()
        self.norm = nn.GroupNorm(2, 4)

    def forward(self, x):
        line, volume = x.flatten(2), x.unsqueeze(1)
        return (
            self.norm(x),
            F.max_pool2d(x, 3, 2, 1),
            F.lp_pool2d(x, 2, 2),
            F.avg_pool3d(volume, 2),
            x[:, :1].expand_as(x),
            paddle.kthvalue(x, 2)[0],
            x.repeat_interleave(2, 1),
            x.repeat_interleave(paddle.to_tensor([1, 2, 1, 3]), 1),
            F.leaky_relu(x, 0.3),
            F.softplus(x, 2, 1),
            paddle.logit(F.sigmoid(x), 0.2),
            F.pad(volume, [1] * 6, value=0.7, data_format="NCDHW"),
            F.interpolate(line, scale_factor=2, mode="linear", data_format="NCW"),
            F.interpolate(volume, scale_factor=2, mode="trilinear", data_format="NCDHW"),
            *(F.interpolate(x, scale_factor=2, mode=m) for m in ("nearest", "bilinear", "bicubic")),
        )


class Network(nn.Layer):
    """It has work for -O and -Ofast: a norm to fold, shape arithmetic, repeats and identities."""

    def __init__(self):
        super().__init__()
        self.features = nn.Sequential(
            nn.Conv2D(4, 8, 3, padding=1), nn.BatchNorm2D(8), nn.LeakyReLU(0.1), nn.MaxPool2D(2)
        )
        self.attention = nn.TransformerEncoderLayer(8, 2, 16)

    def forward(self, x):
        y = self.features(x)
        y = y.reshape([y.shape[0], 8, -1]).transpose([2, 0, 1]).transpose([1, 0, 2])
        return self.attention(y * 1), F.softplus(y) + F.softplus(y)


class Branches(nn.Layer):
    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(6, 6)  # Paddle Inference 3.0 opens no model without parameters.

    def forward(self, x):
        x = self.linear(x)
        x = F.leaky_relu(x, 0.2) if x.sum() > 0 else F.softplus(x)
        while x.abs().sum() < 1000:
            x = F.avg_pool2d(x.abs(), 3, 1, 1) * 2
        return x, x + 1


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert not done.returncode and "warning" not in done.stderr, done


def load_and_call(stem):
    return [y.numpy() for y in paddle.utils.flatten(paddle.jit.load(stem)(paddle.to_tensor(X)))]


def predict(stem):
    config = inference.Config(f"{stem}.json", f"{stem}.pdiparams")
    config.disable_glog_info()
    config.disable_mkldnn()
    predictor = inference.create_predictor(config)
    predictor.get_input_handle(predictor.get_input_names()[0]).copy_from_cpu(X)
    predictor.run()
    return [predictor.get_output_handle(y).copy_to_cpu() for y in predictor.get_output_names()]


def contents(stem):
    """The version, and each op's attributes with their kinds."""
    model = json.loads(Path(f"{stem}.json").read_text())
    ops = model["program"]["regions"][0]["blocks"][0]["ops"]
    return model["base_code"]["version"], [(op["#"], sorted(op["A"], key=str)) for op in ops]


def export(layer, name):
    layer.eval()
    paddle.jit.save(layer, name, [paddle.static.InputSpec([-1, *SHAPE[1:]], name="x")])
    np.savez(name, *load_and_call(f"./{name}"))


def try_conversion(name):
    """To this Paddle's version, directly and through text."""
    version = f"--model-version={int(paddle.version.minor) + 1}"
    run("pir-opt", f"{name}.json", version, "-o", f"{name}_converted.json")
    run("pir-opt", f"{name}.json", version, "-o", f"{name}.pir")
    run("pir-opt", f"{name}.pir", "-o", f"{name}_edited.json")
    for stem in (f"./{name}_converted", f"./{name}_edited"):
        for runner in (load_and_call, predict):
            for got, right in zip(runner(stem), np.load(f"{name}.npz").values(), strict=True):
                np.testing.assert_allclose(got, right, rtol=1e-5, atol=1e-4, err_msg=stem)
    print(f"Paddle {paddle.__version__}: {name} runs with {version}")


def try_model(layer):
    name = type(layer).__name__
    export(layer, name)
    version = contents(name)[0]
    assert version == int(paddle.version.minor) + 1

    run("rebuild_ops", f"{name}.json", f"{name}_built.json")
    assert contents(f"{name}_built") == contents(name)
    options = {
        "saved": [],
        "O": ["-O"],
        "Ofast": ["-Ofast"],
        "fixed": [f"--set-shape=image={','.join(map(str, SHAPE))}", "--rename=x=image", "-O"],
        "cut": ["--outputs=fetch_name_0", "--pass=normalize_program"],
    }
    for suffix, flags in options.items():
        run("pir-opt", f"{name}.json", *flags, "-o", f"{name}_{suffix}.json")
    for runner in (load_and_call, predict):
        original = runner(f"./{name}")
        for suffix in ("built", *options):
            assert contents(f"{name}_{suffix}")[0] == version
            wanted = original[:1] if suffix == "cut" else original
            inexact = suffix == "Ofast" or runner is predict  # Paddle's fusions move rounding too.
            for got, right in zip(runner(f"./{name}_{suffix}"), wanted, strict=True):
                np.testing.assert_allclose(got, right, rtol=0, atol=1e-4 * inexact, err_msg=suffix)
    print(f"Paddle {paddle.__version__}, version {version}: {name} keeps its results")


MODELS = (Changed, Network, Branches)


def as_newest():
    for model in MODELS:
        try_conversion(model.__name__)
        export(model(), f"Newest{model.__name__}")


def as_older(tools, newest_python):
    os.environ["PATH"] = f"{Path(tools).resolve()}:{os.environ['PATH']}"
    command = [Path(newest_python).absolute(), "-B", Path(__file__).resolve()]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for model in MODELS:
            try_model(model())
        subprocess.run(command, check=True)
        for model in MODELS:
            try_conversion(f"Newest{model.__name__}")


if __name__ == "__main__":
    paddle.seed(0)
    as_older(*sys.argv[1:]) if sys.argv[1:] else as_newest()
