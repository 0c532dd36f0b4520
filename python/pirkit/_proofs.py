"""Proofs, as data. docs/proofs.md says what each word means."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from ._calls import Pointer, from_c, optional_from_c
from ._context import Context
from ._ir import Op
from ._module import Module
from ._native import ffi, lib
from ._passes import Rules

_CONDITIONS = (lib.PIR_IF_ROUNDING, lib.PIR_IF_CONSTANTS, lib.PIR_IF_KERNELS)


@dataclass(frozen=True)
class Doubt:
    """Why something is not proved. `before` and `after` are the ops where the programs part."""

    reason: str
    mismatch: str | None = field(repr=False)
    cause: str | None = field(repr=False)
    differs: bool = field(repr=False)  # if not, it is only beyond the prover
    attribute: str | None = field(repr=False)
    name: str | None = field(repr=False)
    before: Op | None = field(repr=False)
    after: Op | None = field(repr=False)


@dataclass(frozen=True)
class Rewrite:
    """Rewrites that are alike, such as "matmul, add to fc", with the line of each."""

    summary: str
    lines: tuple[int, ...] = field(repr=False)
    conditions: tuple[str, ...]
    doubt: Doubt | None


@dataclass(frozen=True)
class Proof:
    """Proved, or proved if its `conditions` hold, or in `doubt`. It is true only if proved."""

    proved: bool
    conditions: tuple[str, ...]
    doubt: Doubt | None
    rewrites: tuple[Rewrite, ...] = field(repr=False)
    identities: tuple[str, ...] = field(repr=False)
    rules: tuple[str, ...] = field(repr=False)

    def __bool__(self) -> bool:
        return self.proved


def _conditions(bits: int) -> tuple[str, ...]:
    return tuple(from_c(lib.pir_condition_name(bit)) for bit in _CONDITIONS if bits & bit)


def _doubt(proof: Pointer, modules: tuple[Module, Module]) -> Doubt | None:
    if not proof or not proof.mismatch:
        return None
    before, after = (Op(m, named.op) if named.op else None for m, named in zip(modules, proof.ops))
    return Doubt(
        from_c(proof.reason),
        optional_from_c(lib.pir_mismatch_name(proof.mismatch)),
        optional_from_c(lib.pir_cause_name(proof.cause)),
        proof.differs,
        optional_from_c(proof.attribute),
        optional_from_c(proof.name),
        before,
        after,
    )


def _rewrite(rewrite: Pointer, modules: tuple[Module, Module]) -> Rewrite:
    lines = tuple(rewrite.lines[i] for i in range(rewrite.count))
    doubt = _doubt(rewrite.doubt, modules)
    return Rewrite(from_c(rewrite.summary), lines, _conditions(rewrite.conditions), doubt)


def context_of(before: Module, after: Module) -> Context:
    if not isinstance(before, Module) or not isinstance(after, Module):
        raise TypeError("expected two modules")
    before._context._must_be(after._context, "the two modules")
    return before._context


def prove_in_c(before: Module, after: Module, rules: Sequence[Rules] = ()) -> Pointer:
    context = context_of(before, after)
    taught = list(rules)
    for each in taught:
        context._must_be(each._context, "the rules and the modules")
    handles = [each._handle for each in taught]
    proof = ffi.new("pir_proof *")
    modules = before._handle, after._handle
    context._call(lib.pir_prove_with_rules, *modules, handles, len(handles), proof)
    return proof


def prove(before: Module, after: Module, rules: Sequence[Rules] = ()) -> Proof:
    """Tries to prove that `after` does what `before` does, taking `rules` on trust."""
    proof = prove_in_c(before, after, rules)
    return Proof(
        proof.proved,
        _conditions(proof.conditions),
        _doubt(proof, (before, after)),
        tuple(_rewrite(proof.rewrites[i], (before, after)) for i in range(proof.num_rewrites)),
        tuple(from_c(proof.identities[i]) for i in range(proof.num_identities)),
        tuple(from_c(proof.rules[i]) for i in range(proof.num_rules)),
    )
