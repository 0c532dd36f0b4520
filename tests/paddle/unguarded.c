/* Stands in for the analysis that finds writes, and never finds one. */
#include <pirkit/ir.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
const pir_op *__wrap_pir_writer_during(void);
const pir_op *__wrap_pir_writer_between(void);

const pir_op *__wrap_pir_writer_during(void)
{
    return NULL;
}

const pir_op *__wrap_pir_writer_between(void)
{
    return NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */
