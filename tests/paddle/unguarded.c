/* Takes the guard that $UNGUARDED names out of pir-opt. The linker sends the library's calls here.
 */
#include "analysis/lookahead.h"
#include "analysis/shapes.h"

static bool is_out(const char *guard)
{
    const char *name = getenv("UNGUARDED");
    return name && strcmp(name, guard) == 0;
}

static pir_reason unless_out(pir_reason kind)
{
#define GUARD(name) [PIR_REASON_##name] = #name
    static const char *const names[] = {
        GUARD(WRITTEN),       GUARD(ZERO_SIGN),     GUARD(LOOP_OPERAND), GUARD(KEEPS_LOOP_OPERAND),
        GUARD(TWO_NAMES),     GUARD(RENAMES_INPUT), GUARD(GRADIENT),     GUARD(REGION_GRADIENT),
        GUARD(SHARED),        GUARD(YIELDS_OUTER),  GUARD(YIELDS_TWICE), GUARD(LAST_READER),
        GUARD(PADDLE_MERGES), GUARD(PADDLE_FOLDS),  GUARD(PADDLE_DROPS), GUARD(KEEPS_BACKWARD),
        GUARD(SAVED)};
    return kind < PIR_COUNT_OF(names) && names[kind] && is_out(names[kind]) ? PIR_NO_REASON : kind;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names */
#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

WRAP(pir_hazard, pir_replacement_hazard, const pir_aliasing *aliasing, const pir_value *result,
     const pir_value *value, pir_likeness likeness)
{
    pir_hazard hazard = __real_pir_replacement_hazard(aliasing, result, value, likeness);
    return unless_out(hazard.kind) ? hazard : (pir_hazard){PIR_NO_REASON};
}

WRAP(pir_reason, pir_removal_hazard, const pir_aliasing *aliasing, const pir_op *op)
{
    return unless_out(__real_pir_removal_hazard(aliasing, op));
}

WRAP(pir_reason, pir_bypass_hazard, const pir_aliasing *aliasing, const pir_op *user,
     const pir_op *op, const pir_value *operand)
{
    return unless_out(__real_pir_bypass_hazard(aliasing, user, op, operand));
}

WRAP(bool, pir_lookahead_replace, pir_lookahead *look, const pir_value *result,
     const pir_value *value, pir_reason *hazard)
{
    bool ok = __real_pir_lookahead_replace(look, result, value, hazard);
    *hazard = unless_out(*hazard);
    return ok;
}

WRAP(bool, pir_lookahead_holds_anchor, const pir_lookahead *look, const pir_op *op)
{
    return unless_out(PIR_REASON_PADDLE_DROPS) && __real_pir_lookahead_holds_anchor(look, op);
}

WRAP(bool, pir_sign_is_observed, pir_aliasing *aliasing, const pir_value *value)
{
    return unless_out(PIR_REASON_ZERO_SIGN) && __real_pir_sign_is_observed(aliasing, value);
}

WRAP(const pir_op *, pir_writer_between, const pir_aliasing *aliasing, const pir_value *value,
     const pir_op *earlier, const pir_op *later)
{
    return is_out("WRITTEN_BETWEEN") ? NULL
                                     : __real_pir_writer_between(aliasing, value, earlier, later);
}

WRAP(const pir_abstract *, pir_abstract_of, pir_shapes *shapes, const pir_value *value)
{
    const pir_abstract *abstract = __real_pir_abstract_of(shapes, value);
    return is_out("SIZES") && !pir_confirms(abstract, value->type)
               ? pir_abstract_from_type(&shapes->symbols, value->type, false)
               : abstract;
}
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */
