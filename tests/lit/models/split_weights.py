"""Writes each float weight of a model to a file of its name, as paddle.static.save_vars does."""

import math
import re
import struct
import subprocess
import sys
from pathlib import Path

model, folder = map(Path, sys.argv[1:])
text = subprocess.check_output(["pir-opt", model], text=True)
rest = model.with_suffix(".pdiparams").read_bytes()
for name, shape in sorted(re.findall(r'parameter_name:"(.*?)".*tensor<(.*)xf32>', text)):
    size = 20 + struct.unpack_from("<i", rest, 16)[0] + 4 * math.prod(map(int, shape.split("x")))
    (folder / name).write_bytes(rest[:size])
    rest = rest[size:]
