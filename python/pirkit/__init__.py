"""Build, inspect and rewrite PaddlePaddle's PIR, without Paddle. docs/python.md is the guide.

`from pirkit import pd` has the ops, and `pirkit.paddle` the exchange with Paddle itself.
"""

from ._attributes import Attribute
from ._calls import from_c as _from_c
from ._context import Context, Diagnostic, Error, Location, Warning, register_op
from ._control_flow import If, While
from ._diffs import Change, Diff
from ._graph import Graph
from ._ir import Attributes, Block, Op, Use, Value
from ._logs import Dump, Log
from ._module import Module, load, parse
from ._native import lib as _lib
from ._passes import Pass, Remark, Rule, RuleCount, Rules, module_pass, rule
from ._proofs import Doubt, Proof, Rewrite, prove
from ._reducing import reduce
from ._rewriter import PassRewriter, Rewriter
from ._types import Type
from ._weights import Weights

__version__ = _from_c(_lib.PIR_VERSION)
__all__ = [
    "Attribute",
    "Attributes",
    "Block",
    "Change",
    "Context",
    "Diagnostic",
    "Diff",
    "Doubt",
    "Dump",
    "Error",
    "Graph",
    "If",
    "Location",
    "Log",
    "Module",
    "Op",
    "Pass",
    "PassRewriter",
    "Proof",
    "Remark",
    "Rewrite",
    "Rewriter",
    "Rule",
    "RuleCount",
    "Rules",
    "Type",
    "Use",
    "Value",
    "Warning",
    "Weights",
    "While",
    "load",
    "module_pass",
    "parse",
    "prove",
    "reduce",
    "register_op",
    "rule",
]
