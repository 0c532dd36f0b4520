import runpy

import numpy as np
import pytest

import pirkit

paddle = pytest.importorskip("paddle")
bridge = pytest.importorskip("pirkit.paddle")
hub_errors = pytest.importorskip("huggingface_hub.errors")


def reference(config, tensors, ids):
    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
        return x * tensors[f"{name}.weight"] + tensors[f"{name}.bias"]

    def linear(x, name):
        return x @ tensors[f"{name}.weight"] + tensors[f"{name}.bias"]

    length = ids.shape[1]
    x = tensors["wte.weight"][ids].astype("float64") + tensors["wpe.weight"][:length]
    for i in range(config["n_layer"]):
        parts = np.split(linear(norm(x, f"h.{i}.ln_1"), f"h.{i}.attn.c_attn"), 3, -1)
        heads = []
        for q, k, v in zip(*(np.split(part, config["n_head"], -1) for part in parts)):
            scores = np.einsum("bqd,bkd->bqk", q, k) / np.sqrt(q.shape[-1])
            shares = np.exp(scores - scores.max(-1, keepdims=True)) * np.tri(length)
            heads.append(shares / shares.sum(-1, keepdims=True) @ v)
        x = x + linear(np.concatenate(heads, -1), f"h.{i}.attn.c_proj")
        h = linear(norm(x, f"h.{i}.ln_2"), f"h.{i}.mlp.c_fc")
        h = h / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (h + 0.044715 * h**3)))
        x = x + linear(h, f"h.{i}.mlp.c_proj")
    return norm(x, "ln_f") @ tensors["wte.weight"].T


def test_distilgpt2_matches_numpy(root, tmp_path):
    example = runpy.run_path(root / "examples/gpt2.py")
    try:
        config, tensors = example["download"]()
    except (hub_errors.LocalEntryNotFoundError, hub_errors.HfHubHTTPError) as error:
        pytest.skip(f"the weights cannot be downloaded: {error}")
    example["build"](config, tensors).save(tmp_path / "gpt2.json")
    module = pirkit.load(tmp_path / "gpt2.json")
    assert module.outputs["logits"].type.shape == (-1, -1, config["vocab_size"])

    settings = paddle.inference.Config(
        str(tmp_path / "gpt2.json"), str(tmp_path / "gpt2.pdiparams")
    )
    settings.disable_glog_info()
    predictor = paddle.inference.create_predictor(settings)
    for shape in [(1, 1), (2, 9)]:
        ids = np.random.default_rng(0).integers(config["vocab_size"], size=shape)
        wanted = reference(config, tensors, ids)
        np.testing.assert_allclose(bridge.run(module, {"ids": ids})["logits"], wanted, atol=2e-3)
        (deployed,) = predictor.run([paddle.to_tensor(ids)])
        np.testing.assert_allclose(deployed.numpy(), wanted, atol=2e-3)
    (tmp_path / "gpt2.pdiparams").unlink()
