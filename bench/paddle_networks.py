"""The benchmark's work with whole networks in Paddle.

usage: paddle_networks.py export FOLDER    writes resnet50, mobilenet and encoder, untrained
       paddle_networks.py load STEM        prints the CPU seconds to make a predictor
"""

import sys
import time

import paddle
from paddle import inference


def export(folder: str) -> None:
    encoder = paddle.nn.TransformerEncoder(paddle.nn.TransformerEncoderLayer(64, 4, 128), 12)
    for name, network, shape in (
        ("resnet50", paddle.vision.models.resnet50(), [-1, 3, 224, 224]),
        ("mobilenet", paddle.vision.models.mobilenet_v3_small(), [-1, 3, 224, 224]),
        ("encoder", encoder, [-1, -1, 64]),
    ):
        network.eval()
        paddle.jit.save(network, f"{folder}/{name}", [paddle.static.InputSpec(shape, name="x")])


def load(stem: str) -> None:
    config = inference.Config(f"{stem}.json", f"{stem}.pdiparams")
    config.disable_glog_info()
    start = time.process_time()
    inference.create_predictor(config)
    print(time.process_time() - start)


if __name__ == "__main__":
    {"export": export, "load": load}[sys.argv[1]](sys.argv[2])
