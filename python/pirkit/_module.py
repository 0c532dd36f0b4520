"""Modules: reading, writing and editing a whole program."""

from __future__ import annotations

import html
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TextIO

from . import _calls, _passes
from ._building import Builder
from ._calls import Path, Pointer, kept_string, optional_from_c, own, path_to_c, to_c
from ._context import Context, Error, current_context
from ._graph import Graph
from ._ir import Block, Op, Value, handle_in
from ._native import ffi, lib
from ._rewriter import PassRewriter
from ._types import dims_of
from ._weights import Weights

_LINES_IN_A_NOTEBOOK = 500


class Module:
    """A program with its weights. `Module()` is an empty one, and `str` gives its text."""

    def __init__(self) -> None:
        context = current_context()
        self._adopt(context, context._make(lib.pir_module_create))

    def _adopt(self, context: Context, handle: Pointer, *lenders: Pointer) -> Module:
        self._context = context
        self._lock = context._lock
        self._handle = own(handle, lib.pir_module_destroy, context._handle, *lenders)
        self._lenders = lenders  # the modules that own the bytes of its weights
        self._names = _calls.Interned()
        self._editor: object = None  # while passes run: the one rewriter that may change it
        self._declared: tuple[int, dict[str, Pointer]] = (-1, {})
        return self

    def _copy_by(self, copier: Callable[[Pointer], Pointer]) -> Module:
        with self._lock:
            handle = self._context._call(copier, self._handle)
            lenders = [self._handle] if lib.pir_module_owns_weights(self._handle) else []
        return adopt(self._context, handle, *self._lenders, *lenders)

    def clone(self) -> Module:
        """A copy. It shares the bytes of the weights, which never change in place."""
        return self._copy_by(lib.pir_module_clone)

    def raised(self) -> Module:
        """A copy in which lowered, oneDNN and fused ops are spelt out as plain ones."""
        return self._copy_by(lib.pir_module_raise)

    __copy__ = clone

    def __deepcopy__(self, memo: object) -> Module:
        return self.clone()

    # Looking

    @property
    def body(self) -> Block:
        return Block(self, lib.pir_module_body(self._handle))

    def walk(self) -> Iterator[Op]:
        """Each op that it has now, and after each the ops inside that."""
        return self.body.walk()

    def _ports(self, lister: Callable[..., Pointer]) -> dict[str, Value]:
        count = ffi.new("size_t *")
        with ffi.gc(self._context._call(lister, self._handle, count), lib.free) as ports:
            found = [(port.name, Value(self, port.value)) for port in ports[0 : count[0]]]
        return {
            optional_from_c(name) or value.name: value for name, value in found if value._handle
        }

    @property
    def inputs(self) -> dict[str, Value]:
        return self._ports(lib.pir_module_inputs)

    @property
    def outputs(self) -> dict[str, Value]:
        """In the order in which Paddle returns them."""
        return self._ports(lib.pir_module_outputs)

    @property
    def parameters(self) -> dict[str, Value]:
        """Those that a weights file holds, whether their weights are at hand or not."""
        return self._ports(lib.pir_module_weights)

    def _parameters(self) -> dict[str, Pointer]:
        """Their types, which are listed once for each revision."""
        with self._lock:
            if self._declared[0] != self._revision():
                types = {name: value.type._handle for name, value in self.parameters.items()}
                self._declared = self._revision(), types
            return self._declared[1]

    def _set_weight(self, name: str, kind: Pointer, data: Pointer) -> None:
        """The parameters stay as they are, so they need not be listed again."""
        with self._lock:
            types = self._parameters()
            self._edit(lib.pir_module_set_weight, self._handle, to_c(name), kind, data)
            self._declared = self._revision(), types

    def _revision(self) -> int:
        return int(lib.pir_module_revision(self._handle))

    @property
    def weights(self) -> Weights:
        return Weights(self)

    def verify(self, *, types: bool = False) -> None:
        """Raises the first fault. With `types`, recorded types must agree with inference too."""
        self._context._call(lib.pir_module_verify, self._handle)
        if types:
            self._context._call(lib.pir_module_verify_types, self._handle)

    # Writing

    def save(self, path: Path, *, weights: bool = True) -> None:
        """As a JSON model for .json, DOT for .dot, and otherwise text; with a .pdiparams beside."""
        options = [{"no_weights": not weights}]
        self._context._call(lib.pir_module_save, self._handle, path_to_c(path), options)

    def summary(self) -> str:
        """Inputs, outputs, op counts, and the number and size of the parameters."""
        return self._context._text(lib.pir_module_write_summary, self._handle)

    def find(self, name: str) -> list[Value]:
        """The values of a name as pir-opt takes it, such as "%3", a layer or "operands:conv2d"."""
        count = ffi.new("size_t *")
        found = self._context._call(lib.pir_module_find_values, self._handle, to_c(name), count)
        with ffi.gc(found, lib.free):
            return [Value(self, handle) for handle in found[0 : count[0]]]

    def graph(self, around: Sequence[Value] = (), radius: int = 4) -> Graph:
        """With `around`, only the ops within `radius` of these values."""
        values = ffi.new("pir_value *[]", [handle_in(self, Value, value) for value in around])
        options = [(values, len(values), radius)]
        return Graph(self._context._text(lib.pir_module_write_graph, self._handle, options))

    def __str__(self) -> str:
        return self._context._text(lib.pir_module_print, self._handle, ffi.NULL)

    def __repr__(self) -> str:
        return f"<Module of {lib.pir_module_num_ops(self._handle)} ops>"

    def _repr_html_(self) -> str:
        lines = str(self).splitlines()
        if (more := len(lines) - _LINES_IN_A_NOTEBOOK) > 0:
            lines[_LINES_IN_A_NOTEBOOK:] = [f"... and {more} more lines"]
        text = html.escape("\n".join(lines))
        return f'<pre style="white-space: pre; overflow: auto">{text}</pre>'

    # Editing

    def _edit(self, function: Callable[..., Any], *arguments: object) -> None:
        with self._lock:
            if not isinstance(self._editor, PassRewriter | None):
                raise Error("while passes run, a rule changes the module only through its rewriter")
            self._context._call(function, *arguments)

    @contextmanager
    def _at_rest(self) -> Iterator[None]:
        with self._lock:
            if self._editor is not None:
                raise Error("this cannot be done while passes run on the module")
            yield

    @contextmanager
    def _edited_by(self, editor: object) -> Iterator[None]:
        outer, self._editor = self._editor, editor
        try:
            yield
        finally:
            self._editor = outer

    @contextmanager
    def build(self, *, before: Op | None = None, after: Op | None = None) -> Iterator[Module]:
        """Inside the `with`, pirkit.pd and operators add ops: at the end, or beside an op.

        The module is verified when the `with` ends.
        """
        if before is not None and after is not None:
            raise TypeError("give `before` or `after`, not both")
        with self._at_rest():
            handle = self._context._call(lib.pir_builder_create, self._handle)
            builder = Builder(self, own(handle, lib.pir_builder_destroy))
            if before is not None:
                lib.pir_builder_insert_before(handle, handle_in(self, Op, before))
            if after is not None:
                lib.pir_builder_insert_after(handle, handle_in(self, Op, after))
        with builder.made_current():
            yield self
        self.verify()

    def _end_name(self, end: str | Value) -> Pointer:
        if isinstance(end, Value):
            handle_in(self, Value, end)
            end = end.name
        return ffi.new("char[]", to_c(end))

    def cut(
        self, *, inputs: Sequence[str | Value] = (), outputs: Sequence[str | Value] = ()
    ) -> None:
        """Keeps what lies between these ends. Each is a value, or a name as pir-opt takes it."""
        if isinstance(inputs, str) or isinstance(outputs, str):
            raise TypeError("`inputs` and `outputs` are lists")
        with self._at_rest():
            names = [[self._end_name(end) for end in ends] for ends in (inputs, outputs)]
            first, last = (ffi.new("char *[]", each) for each in names)
            cut = [(first, len(first), last, len(last))]
            # A cut that fails may be half done, so a copy goes first.
            for module in (self.clone(), self):
                self._context._call(lib.pir_module_cut, module._handle, cut)

    def rename(self, old: str, new: str) -> None:
        """Renames an input or an output."""
        with self._at_rest():
            self._context._call(lib.pir_module_rename, self._handle, to_c(old), to_c(new))

    def set_shapes(self, shapes: Mapping[str, Sequence[int | None]]) -> None:
        """Sets the shapes of inputs, and carries them to every value."""
        dims = {name: ffi.new("int64_t[]", dims_of(shape)) for name, shape in shapes.items()}
        given = [(ffi.new("char[]", to_c(name)), each, len(each)) for name, each in dims.items()]
        with self._at_rest():
            self._context._call(lib.pir_module_set_shapes, self._handle, given, len(given))

    def set_model_version(self, version: int) -> None:
        """Has it saved as a model for Paddle 3.0 (version 1) to 3.3 (version 4)."""
        with self._at_rest():
            self._context._call(lib.pir_module_set_format_version, self._handle, version)

    def run_passes(
        self,
        *passes: _passes.AnyPass,
        dumps: TextIO | None = None,
        remarks: Callable[[_passes.Remark], object] | None = None,
        max_rewrites: int | None = None,
    ) -> list[_passes.RuleCount]:
        """Runs each in turn: names as for `pir-opt --pass`, such as "O", or your rules and passes.

        `dumps` gets the program before and after each, as a log that pir-diff reads. `remarks` is
        called whenever a rule fires or declines. After a failure, what was rewritten stays so.
        """
        with self._at_rest():
            return _passes.Run(self, dumps, remarks).run(passes, max_rewrites)


def adopt(context: Context, handle: Pointer, *lenders: Pointer) -> Module:
    return Module.__new__(Module)._adopt(context, handle, *lenders)


def open_source(context: Context, name: bytes, text: str | bytes, excerpt: bool) -> Pointer:
    data = ffi.from_buffer(text.encode(errors="surrogateescape") if isinstance(text, str) else text)
    handle = context._make(lib.pir_source_create, name, data, len(data), 1)
    source = own(handle, lib.pir_source_destroy, data)
    lib.pir_source_set_excerpt(source, excerpt)
    return source


def parse(text: str | bytes, *, excerpt: bool = False) -> Module:
    """Reads text, a log of one program, or a JSON model. An excerpt may lack parts."""
    context = current_context()
    source = open_source(context, b"<string>", text, excerpt)
    return adopt(context, context._call(lib.pir_source_parse, source, lib.PIR_ONLY_DUMP))


def load(path: Path, *, weights: Path | bool = True, excerpt: bool = False) -> Module:
    """The same from a file. The weights come from the .pdiparams beside it, or the file named."""
    context = current_context()
    options = {"no_weights": weights is False, "excerpt": excerpt, "read_weights": True}
    if not isinstance(weights, bool):
        options["weights"] = kept_string(_calls.decode(path_to_c(weights)))
    return adopt(context, context._make(lib.pir_module_load, path_to_c(path), [options]))
