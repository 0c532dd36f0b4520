/* A pass with an option and state, which fuses matmul and add into Paddle's fc.
 * Usage: fuse_fc INPUT OUTPUT [PASSES] */
#include <pirkit/pirkit.h>
#include <stdio.h>
#include <stdlib.h>

static bool is_f32_of_rank(const pir_type *type, size_t rank)
{
    return type && pir_type_dtype(type) == PIR_F32 && pir_type_rank(type) == rank;
}

static bool is_set(const pir_op *op, const char *flag)
{
    bool value = false;
    return pir_attr_as_bool(pir_op_attr(op, flag), &value) && value;
}

/* add(matmul(x, w), bias) -> fc(x, w, bias) */
static pir_rewrite fuse(pir_rewriter *rw, pir_op *add)
{
    pir_op *matmul = pir_rewriter_producer(rw, pir_op_operand(add, 0), "pd_op.matmul");
    pir_value *operands[] = {pir_rewriter_look_through(rw, matmul, 0),
                             pir_rewriter_look_through(rw, matmul, 1), pir_op_operand(add, 1)};
    const pir_type *w = pir_rewriter_type(rw, operands[1]);
    const pir_type *bias = pir_rewriter_type(rw, operands[2]);
    if (!is_f32_of_rank(pir_rewriter_type(rw, operands[0]), 2) || !is_f32_of_rank(w, 2) ||
        !is_f32_of_rank(bias, 1) || pir_type_dims(bias)[0] != pir_type_dims(w)[1] ||
        is_set(matmul, "transpose_x") || is_set(matmul, "transpose_y"))
        return PIR_NO_MATCH;
    if ((double)pir_type_numel(w) < pir_rewriter_option(rw, "min_size"))
        return pir_rewriter_decline(rw, "the weight is small, or its size unknown");

    pir_op *fc = pir_pd_build(pir_rewriter_builder(rw), &(pir_op_spec){"pd_op.fc", operands, 3});
    pir_rewrite outcome = pir_rewriter_replace_with_op(rw, add, fc);
    *(size_t *)pir_rewriter_state(rw) += outcome == PIR_REWRITTEN;
    return outcome;
}

static void report_count(pir_rewriter *rw)
{
    fprintf(pir_rewriter_pass(rw)->user, "fused %zu\n", *(size_t *)pir_rewriter_state(rw));
}

static bool run(pir_context *ctx, const char *input, const char *output, const char *passes)
{
    const pir_pass pass = {
        .name = "fuse_fc",
        .options = &(pir_pass_option){"min_size", 1, "leave smaller weights alone"},
        .num_options = 1,
        .rules = &(pir_rule){"matmul-and-add", "pd_op.add", fuse},
        .num_rules = 1,
        .user = stderr,
        .state_size = sizeof(size_t),
        .end = report_count,
    };
    pir_pass_manager *pm = pir_pass_manager_create(ctx);
    bool ok = pm && pir_pass_manager_register(pm, &pass) && pir_pass_manager_add(pm, passes);
    pir_module *module = ok ? pir_module_load(ctx, input, NULL) : NULL;
    ok = module && pir_pass_manager_run(pm, module) && pir_module_save(module, output, NULL);
    pir_module_destroy(module);
    pir_pass_manager_destroy(pm);
    return ok;
}

int main(int argc, char **argv)
{
    pir_context *ctx = argc > 2 ? pir_context_create() : NULL;
    if (!ctx) {
        fputs("usage: fuse_fc INPUT OUTPUT [PASSES]\n", stderr);
        return EXIT_FAILURE;
    }
    pir_context_set_diag_handler(ctx, pir_print_diagnostic, stderr);
    bool ok = run(ctx, argv[1], argv[2], argc > 3 ? argv[3] : "fuse_fc");
    pir_context_destroy(ctx);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
