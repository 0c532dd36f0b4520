"""A program as a drawing."""

import subprocess
from dataclasses import dataclass, field

from ._context import Error


@dataclass(frozen=True)
class Graph:
    """A notebook shows it as a drawing, through Graphviz."""

    dot: str = field(repr=False)

    def svg(self) -> str:
        try:
            return subprocess.check_output(["dot", "-Tsvg"], input=self.dot, encoding="utf-8")
        except FileNotFoundError:
            raise Error("drawing needs Graphviz: apt-get install graphviz") from None

    _repr_svg_ = svg
