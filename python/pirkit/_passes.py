"""Rules and passes, in Python or in text, and one run of them."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TextIO, TypeAlias

from ._calls import Path, Pointer, callback, from_c, optional_from_c, own, path_to_c, to_c
from ._context import current_context
from ._ir import Op
from ._native import ffi, lib
from ._rewriter import ENDED, PassRewriter, Replacement, Rewriter

if TYPE_CHECKING:
    from ._module import Module

RuleFunction: TypeAlias = Callable[[Rewriter, Op], Replacement]
PassFunction: TypeAlias = Callable[[PassRewriter, "Module"], object]
_REASONS = {
    code: name.removeprefix("PIR_REASON_").lower().replace("_", "-")
    for code, name in ffi.typeof("pir_reason").elements.items()
    if code
}


@dataclass(frozen=True)
class Rule:
    name: str
    roots: tuple[str, ...]
    function: RuleFunction = field(repr=False)


@dataclass(frozen=True)
class Pass:
    name: str
    function: PassFunction = field(repr=False)


def _name_of(function: object) -> str:
    return re.sub(r"\W", "", getattr(function, "__name__", type(function).__name__))


def rule(*roots: str, name: str | None = None) -> Callable[[RuleFunction], Rule]:
    """Makes a rule of `function(rewriter, op)`, to try on the ops of these names, or on all.

    The function returns what replaces the op: a value, one for each result, or an op. It returns
    None to leave the op, or what one of the rewriter's changes has returned.
    """
    if not all(isinstance(root, str) for root in roots):
        raise TypeError('write @pirkit.rule("pd_op.relu"), or @pirkit.rule() for every op')
    return lambda function: Rule(name or _name_of(function), roots, function)


def module_pass(function: PassFunction) -> Pass:
    """Makes a pass of `function(rewriter, module)`."""
    return Pass(_name_of(function), function)


class Rules:
    """Rules in text. Reading them registers the ops that they declare."""

    def __init__(self, text: str, name: str = "rules") -> None:
        data = to_c(text)
        self._read(lib.pir_rules_parse, to_c(name), data, len(data))

    @staticmethod
    def load(path: Path) -> Rules:
        return Rules.__new__(Rules)._read(lib.pir_rules_load, path_to_c(path))

    def _read(self, reader: Callable[..., Pointer], *arguments: object) -> Rules:
        self._context = context = current_context()
        self._handle = own(context._make(reader, *arguments), lib.pir_rules_destroy, context)
        return self

    @property
    def names(self) -> list[str]:
        places = range(lib.pir_rules_count(self._handle))
        return [from_c(lib.pir_rules_name(self._handle, i)) for i in places]

    def __repr__(self) -> str:
        return f"<Rules {', '.join(self.names)}>"


AnyPass: TypeAlias = str | Rule | Pass | Rules


class RuleCount(NamedTuple):
    pass_name: str
    rule: str
    fired: int
    declined: int


@dataclass(frozen=True)
class Remark:
    """A rule has fired, or has declined for a `reason` such as "written-between"."""

    pass_name: str
    rule: str
    op: Op
    reason: str | None
    explanation: str | None
    writer: Op | None
    built: tuple[Op, ...]
    erased: tuple[Op, ...]

    @property
    def fired(self) -> bool:
        return self.reason is None

    def __str__(self) -> str:
        outcome = "fired" if self.fired else f"declined: {self.explanation}"
        return f"{self.op.location}: {self.rule} on {self.op.name} {outcome}"


class Run:
    """One call of Module.run_passes. It keeps alive all that the pass manager borrows."""

    def __init__(
        self, module: Module, dumps: TextIO | None, remarks: Callable[[Remark], object] | None
    ) -> None:
        self.module = module
        self.dumps = dumps
        self.remarks = remarks
        self._context = module._context
        self._kept: list[object] = []

    def _keep(self, made: Pointer) -> Pointer:
        self._kept.append(made)
        return made

    def _string(self, text: str) -> Pointer:
        return self._keep(ffi.new("char[]", to_c(text)))

    def _user(self, function: object) -> Pointer:
        return self._keep(ffi.new_handle((self, function)))

    def rules_to_c(self, rules: Sequence[Rule]) -> Pointer:
        fields = [
            {
                "name": self._string(rule.name),
                "root": self._string(" ".join(rule.roots)) if rule.roots else ffi.NULL,
                "apply": lib.on_rule,
                "user": self._user(rule.function),
            }
            for rule in rules
        ]
        return self._keep(ffi.new("pir_rule[]", fields))

    def _register(self, manager: Pointer, given: Rule | Pass) -> Pointer:
        """Under its name, which is numbered if another pass has it."""
        known = (lib.pir_pass_manager_known(manager, i) for i in itertools.count())
        passes = list(itertools.takewhile(bool, known))
        taken = {optional_from_c(name) for each in passes for name in (each.name, each.alias)}
        names = itertools.chain([given.name], (f"{given.name}-{i}" for i in itertools.count(2)))
        made = self._keep(ffi.new("pir_pass *"))
        made.name = self._string(next(name for name in names if name not in taken))
        if isinstance(given, Rule):
            made.rules, made.num_rules = self.rules_to_c([given]), 1
        else:
            made.run, made.user = lib.on_pass, self._user(given.function)
        self._context._call(lib.pir_pass_manager_register, manager, made)
        return made

    def _spelling(self, manager: Pointer, given: AnyPass) -> Pointer:
        if isinstance(given, Rules):
            self._context._must_be(given._context, "the rules and the module")
            rules = self._keep(given._handle)
            return self._context._call(lib.pir_pass_manager_register_rules, manager, rules).name
        if isinstance(given, Rule | Pass):
            return self._register(manager, given).name
        if isinstance(given, str):
            return to_c(given)
        raise TypeError(f"a pass is a name, Rules, a @rule or a @module_pass, not {given!r}")

    def _watch(self, manager: Pointer) -> None:
        hooks = {"user": self._user(None)}
        if self.dumps is not None:
            hooks |= {"before": lib.on_before, "after": lib.on_after}
        if self.remarks is not None:
            hooks["rewrite"] = lib.on_rewrite
        self._context._call(lib.pir_pass_manager_add_hooks, manager, [hooks])

    def run(self, passes: Sequence[AnyPass], max_rewrites: int | None) -> list[RuleCount]:
        manager = self._context._make(lib.pir_pass_manager_create)
        try:
            for given in passes:
                self._context._call(
                    lib.pir_pass_manager_add, manager, self._spelling(manager, given)
                )
            self._watch(manager)
            if max_rewrites is not None:
                lib.pir_pass_manager_set_max_rewrites(manager, max_rewrites)
            with self.module._edited_by(ENDED):
                self._context._call(lib.pir_pass_manager_run, manager, self.module._handle)
            count = ffi.new("size_t *")
            rows = lib.pir_pass_manager_statistics(manager, count)
            return [
                RuleCount(from_c(getattr(row, "pass")), from_c(row.rule), row.fired, row.declined)
                for row in (rows[i] for i in range(count[0]))
            ]
        finally:
            lib.pir_pass_manager_destroy(manager)
            self._kept.clear()

    def dump(self, event: Pointer, moment: bytes) -> bool:
        arguments = event.module, moment, getattr(event, "pass").name, ffi.NULL
        print(self._context._text(lib.pir_module_print_dump, *arguments), end="", file=self.dumps)
        return True

    def ops(self, handles: Pointer, count: int) -> tuple[Op, ...]:
        return tuple(Op(self.module, handles[i]) for i in range(count))


@callback(on_error=lib.PIR_FAILED)
def on_rule(rewriter: Pointer, op: Pointer) -> int:
    run, function = ffi.from_handle(lib.pir_rewriter_rule(rewriter).user)
    return Rewriter(run.module, rewriter, op)._apply(function)


@callback(on_error=lib.PIR_FAILED)
def on_pass(handle: Pointer, module: Pointer) -> int:
    run, function = ffi.from_handle(lib.pir_rewriter_pass(handle).user)
    rewriter = PassRewriter(run, handle)
    rewriter._run(function, run.module)
    return int(rewriter._outcome)


@callback(on_error=False)
def on_before(event: Pointer, user: Pointer) -> object:
    return ffi.from_handle(user)[0].dump(event, b"before")


@callback(on_error=False)
def on_after(event: Pointer, user: Pointer) -> object:
    return ffi.from_handle(user)[0].dump(event, b"after")


@callback(on_error=False)
def on_rewrite(event: Pointer, user: Pointer) -> bool:
    run = ffi.from_handle(user)[0]
    run.remarks(
        Remark(
            from_c(getattr(event, "pass").name),
            from_c(event.rule.name),
            Op(run.module, event.op),
            _REASONS.get(event.reason),
            optional_from_c(event.explanation) or None,
            Op(run.module, event.writer) if event.writer else None,
            run.ops(event.built, event.num_built),
            run.ops(event.erased, event.num_erased),
        )
    )
    return True
