/* A plug-in with the faults that -D picks. */
#include <pirkit/pirkit.h>
#include <stdlib.h>

#ifdef OTHER_VERSION
#undef PIR_VERSION
#define PIR_VERSION "0.0.7"

/* Loading this at all would fail on the symbol, or else abort. */
extern int pir_long_gone;
__attribute__((constructor)) static void start(void)
{
    if (!pir_long_gone)
        abort();
}
#endif

void pir_never_defined(void);

static pir_rewrite fail(pir_rewriter *rw, pir_module *module)
{
    (void)module;
#ifdef UNRESOLVED
    pir_never_defined();
#endif
    pir_report(pir_rewriter_context(rw), PIR_ERROR, (pir_location){0}, "this pass always fails");
    return PIR_FAILED;
}

static bool register_ops(pir_context *ctx)
{
    pir_op_def def = {.name = "my.op"};
#ifdef BAD_ROW
    def.infer = "missing";
#endif
    return pir_context_register_op(ctx, &def);
}

static bool register_passes(pir_pass_manager *pm)
{
#ifdef TAKEN_NAME
    static const pir_pass pass = {.name = "cse", .run = fail};
#else
    static const pir_pass pass = {.name = "failing", .summary = "Fail", .run = fail};
#endif
    return pir_pass_manager_register(pm, &pass);
}

PIR_PLUGIN(register_ops, register_passes);
