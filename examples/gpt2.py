"""Builds GPT-2 from its safetensors, for any batch and length. Usage: gpt2.py MODEL.json

It needs: pip install huggingface_hub safetensors
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy.typing as npt
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

import pirkit
from pirkit import Value, pd

Tensors = dict[str, npt.NDArray[Any]]


def download(name: str = "distilbert/distilgpt2") -> tuple[dict[str, Any], Tensors]:
    config = json.loads(Path(hf_hub_download(name, "config.json")).read_text())
    tensors = load_file(hf_hub_download(name, "model.safetensors"))
    return config, {key.removeprefix("transformer."): array for key, array in tensors.items()}


def build(config: dict[str, Any], tensors: Tensors) -> pirkit.Module:
    width, heads, epsilon = config["n_embd"], config["n_head"], config["layer_norm_epsilon"]

    def weight(name: str) -> Value:
        return pd.parameter(name, tensors[name])

    def linear(x: Value, name: str) -> Value:
        return x @ weight(f"{name}.weight") + weight(f"{name}.bias")

    def norm(x: Value, name: str) -> Value:
        scale, bias = weight(f"{name}.weight"), weight(f"{name}.bias")
        return pd.layer_norm(x, scale, bias, epsilon, begin_norm_axis=2)

    def attention(x: Value, name: str) -> Value:
        packed = pd.reshape(linear(x, f"{name}.c_attn"), [batch, length, 3, heads, width // heads])
        q, k, v = pd.unbind(pd.transpose(packed, [2, 0, 3, 1, 4]))
        scores = pd.matmul(q, k, transpose_y=True) * (width // heads) ** -0.5
        mixed = pd.transpose(pd.softmax(scores + mask) @ v, [0, 2, 1, 3])
        return linear(pd.reshape(mixed, [batch, length, width]), f"{name}.c_proj")

    module = pirkit.Module()
    with module.build():
        ids = pd.data("ids", [None, None], "int64")
        batch, length = pd.sizes(ids)
        mask = pd.triu(pd.full([length, length], float("-inf")), diagonal=1)
        words = weight("wte.weight")
        x = pd.embedding(ids, words) + weight("wpe.weight")[:length]
        for layer in (f"h.{i}" for i in range(config["n_layer"])):
            with pd.scope(layer):
                x = x + attention(norm(x, f"{layer}.ln_1"), f"{layer}.attn")
                hidden = linear(norm(x, f"{layer}.ln_2"), f"{layer}.mlp.c_fc")
                x = x + linear(pd.gelu(hidden, approximate=True), f"{layer}.mlp.c_proj")
        pd.fetch(pd.matmul(norm(x, "ln_f"), words, transpose_y=True), "logits")
    module.run_passes("O")
    return module


if __name__ == "__main__":
    build(*download()).save(sys.argv[1])
