#include "compare/proof/equivalence.h"
#include "ir/diagnostic.h"
#include "pirkit/diff.h"

#include <stdio.h>

bool pir_prove(const pir_module *before, const pir_module *after, pir_proof *proof)
{
    pir_context *ctx = before->ctx;
    *proof = (pir_proof){.proved = before == after};
    if (before == after)
        return true;
    if (after->ctx != ctx)
        return PIR_FAIL(ctx, PIR_NOWHERE, "the two programs belong to two contexts");
    pir_mismatch mismatch = {.text.ctx = ctx};
    bool ok = (before->is_verified || pir_module_verify(before)) &&
              (after->is_verified || pir_module_verify(after)) &&
              pir_numbering_of(&mismatch.numberings[0], before) &&
              pir_numbering_of(&mismatch.numberings[1], after) &&
              pir_compare_programs(before, after, &mismatch) && pir_buffer_finish(&mismatch.text);
    if (ok) {
        proof->proved = !mismatch.exists;
        snprintf(proof->reason, sizeof proof->reason, "%s", mismatch.text.data);
    }
    pir_numbering_free(&mismatch.numberings[0]);
    pir_numbering_free(&mismatch.numberings[1]);
    pir_buffer_free(&mismatch.text);
    return ok;
}
