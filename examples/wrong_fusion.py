"""Runs a small network in Paddle Inference, which gets it wrong, and makes it print its passes.

Usage: python wrong_fusion.py > wrong_fusion.log
"""

import tempfile

import numpy as np
import paddle
from paddle import inference, nn

# To keep the log short. Without a list, Paddle prints every pass.
PRINTED = [
    "conv2d_bias_fuse_pass",
    "conv_activation_mkldnn_fuse_pass",
    "matmul_add_act_fuse_pass",
    "constant_folding_pass",
]


class Network(nn.Layer):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2D(3, 8, 3, padding=1)
        self.second = nn.Conv2D(8, 8, 3, padding=1, bias_attr=False)
        self.by_column = self.create_parameter([8])
        self.last = nn.Linear(512, 10)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        features = self.second(nn.functional.relu(self.first(x))) + self.by_column
        return self.last(features.flatten(1))


paddle.seed(0)
network = Network()
network.eval()
image = np.random.default_rng(0).normal(size=(1, 3, 8, 8)).astype("float32")
right = network(paddle.to_tensor(image)).numpy()
with tempfile.TemporaryDirectory() as folder:
    spec = paddle.static.InputSpec([None, 3, 8, 8], name="image")
    paddle.jit.save(network, f"{folder}/model", [spec])
    config = inference.Config(f"{folder}/model.json", f"{folder}/model.pdiparams")
    config.enable_onednn()
    config.switch_ir_debug(True, PRINTED)
    found = inference.create_predictor(config).run([paddle.to_tensor(image)])[0].numpy()
print(f"the largest error is {abs(found - right).max():.2f}")
