/* Adds an op, a rule and a pass. It builds as a plug-in, and as a program that runs the pass:
 *
 *     cc -shared -fPIC examples/own_pass.c -Iinclude -o own_pass.so
 *     pir-opt --load-plugin=own_pass.so --pass=negation_pass,dce PROGRAM.pir
 *
 *     cc examples/own_pass.c -Iinclude build/libpirkit.a -lyajl -lm -o own_pass
 *     ./own_pass PROGRAM.pir
 */
#include <pirkit/pirkit.h>
#include <stdio.h>
#include <stdlib.h>

static const pir_op_def negate = {
    .name = "my.negate",
    .operands = "x:tensor",
    .results = "out:tensor",
    .effect = "pure",
    .zero_sign = "passes",
    .infer = "same",
};

/* negate(negate(x)) -> x */
static pir_rewrite fold_double_negation(pir_rewriter *rw, pir_op *outer)
{
    pir_op *inner = pir_rewriter_producer(rw, pir_op_operand(outer, 0), "my.negate");
    return pir_rewriter_replace(rw, outer, pir_rewriter_look_through(rw, inner, 0));
}

static const pir_rule rules[] = {
    {.name = "double-negation", .root = "my.negate", .apply = fold_double_negation},
};

static const pir_pass negation_pass = {
    .name = "negation_pass",
    .summary = "Remove a negation of a negation",
    .rules = rules,
    .num_rules = PIR_COUNT_OF(rules),
};

static bool register_ops(pir_context *ctx)
{
    return pir_context_register_op(ctx, &negate);
}

static bool register_passes(pir_pass_manager *pm)
{
    return pir_pass_manager_register(pm, &negation_pass);
}

PIR_PLUGIN(register_ops, register_passes);

/* Only the program needs the rest. */

static bool run(pir_context *ctx, const char *path)
{
    pir_pass_manager *pm = pir_pass_manager_create(ctx);
    bool ok = pm && register_ops(ctx) && register_passes(pm) &&
              pir_pass_manager_add(pm, "negation_pass,dce");
    pir_module *module = ok ? pir_module_load(ctx, path, NULL) : NULL;
    ok = module && pir_pass_manager_run(pm, module) && pir_module_save(module, "-", NULL);
    pir_module_destroy(module);
    pir_pass_manager_destroy(pm);
    return ok;
}

int main(int argc, char **argv)
{
    pir_context *ctx = pir_context_create();
    if (!ctx)
        return EXIT_FAILURE;
    pir_context_set_diag_handler(ctx, pir_print_diagnostic, stderr);
    bool ok = run(ctx, argc > 1 ? argv[1] : "-");
    pir_context_destroy(ctx);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
