"""With 2 GB of weights, printing reads none of the data, and saving needs little memory."""

import os
import subprocess
import sys
from pathlib import Path

SIZE = 2**31


def peak_megabytes(*arguments):
    child = subprocess.Popen(["pir-opt", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return usage.ru_maxrss / 1024


Path("big.pir").write_text(
    f'(%0) = "builtin.parameter" () {{parameter_name:"w"}} : () -> tensor<{SIZE // 4}xf32>\n'
)
with open("big.pdiparams", "wb") as weights:
    weights.write(bytes(16) + b"\x08\0\0\0" + b"\x08\x05\x10\x80\x80\x80\x80\x02")
    weights.truncate(weights.tell() + SIZE)

# Where the kernel reports a child's peak, it counts this process's too.
assert peak_megabytes("big.pir") < 50
assert peak_megabytes("big.pir", "-o", "copy.json") < 100
copied = os.path.getsize("copy.pdiparams")
os.remove("copy.pdiparams")
os.remove("big.pdiparams")
sys.exit(copied != 28 + SIZE)
