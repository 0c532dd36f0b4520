"""Copies the page of fused_and_lowered.log, with a verdict of each kind in its data."""

import json
import sys

front, rest = sys.stdin.read().split('id="data">', 1)
data, back = rest.split("</script>", 1)
report = json.loads(data)
verdicts = {
    "fuse_fc": {
        "proved": False,
        "proved_if": ["rounding", "kernels"],
        "rewrites": [
            {"text": "<b>sure", "proved": True},
            {"text": "likely", "proved": False, "proved_if": ["rounding"]},
            {"text": "in doubt", "proved": False},
        ],
    },
    "fuse_act": {"proved": False, "reason": "it differs"},
}
for step in report["steps"]:
    step.pop("proved_if", None)
    step.update(verdicts.get(step["pass"], {"proved": True}))
data = json.dumps(report).replace("<", "\\u003c")
print(f'{front}id="data">{data}</script>{back}')
