/* dialects/ops.tsv is well formed. */
#include "dialects/infer/rule.h"
#include "fixture.h"

#include <stdio.h>

static void rows_are_sorted_and_decode(void **state)
{
    fixture *f = *state;
    for (unsigned code = PIR_OTHER_OP + 1; code < PIR_NUM_OP_CODES; code++) {
        const pir_op_def *row = &pir_op_rows[code];
        const pir_signature *sig = pir_signature_decode(f->ctx, row, code);
        assert_string_equal(f->diagnostics, "");
        if (code > PIR_OTHER_OP + 1 && strcmp(row[-1].name, row->name) >= 0)
            fail_msg("%s is out of order", row->name);
        char inplace[200];
        snprintf(inplace, sizeof inplace, "%s_", row->name);
        if (!(sig->traits & PIR_HAS_INPLACE_FORM) != !pir_context_op_def(f->ctx, inplace))
            fail_msg("%s is wrong about has_inplace_form", row->name);
        if (sig->infer && !pir_infer_rule_named(sig->infer))
            fail_msg("%s names the unknown rule %s", row->name, sig->infer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(rows_are_sorted_and_decode)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
