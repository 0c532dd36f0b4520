/* A front end for one model: a recurrent cell that runs a given number of steps, and a classifier.
 *
 *     state = 0
 *     repeat `steps` times: state = tanh(x @ input + state @ recurrent + bias)
 *     scores = softmax(state @ output), or its logarithm if `use_log`
 *
 * Usage: front_end MODEL.json, which also writes MODEL.pdiparams. */
#include <pirkit/pirkit.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FEATURES = 3,
    HIDDEN = 4,
    CLASSES = 2,
};

/* Stands in for trained weights: element i is (i % 7 - 3) / 8. */
static pir_value *weight(pir_builder *b, const char *name, int64_t rows, int64_t columns)
{
    float data[HIDDEN * HIDDEN];
    for (int i = 0; i < rows * columns; i++)
        data[i] = (float)(i % 7 - 3) / 8;
    return pir_pd_parameter(b, name, PIR_F32, (int64_t[]){rows, columns}, 2, data);
}

static pir_value *linear(pir_builder *b, pir_value *x, pir_value *w)
{
    return pir_pd_matmul(PIR_HERE(b), x, w, false, false);
}

static pir_value *run_cell(pir_builder *b, pir_value *x, pir_value *steps)
{
    pir_value *drive = linear(b, x, weight(b, "input", FEATURES, HIDDEN));
    drive = pir_pd_add(PIR_HERE(b), drive, weight(b, "bias", 1, HIDDEN));
    pir_value *recurrent = weight(b, "recurrent", HIDDEN, HIDDEN);

    pir_value *step = pir_pd_full(b, PIR_I64, NULL, 0, 0);
    pir_value *state = pir_pd_scale(b, drive, 0, 0);
    pir_op *loop = pir_pd_while(PIR_HERE(b), pir_pd_less_than(b, step, steps),
                                (pir_value *[]){step, state}, NULL, 2);

    step = pir_pd_scale(b, pir_pd_carried(loop, 0), 1, 1);
    state = pir_pd_add(PIR_HERE(b), drive, linear(b, pir_pd_carried(loop, 1), recurrent));
    state = pir_pd_unary(b, "pd_op.tanh", state);
    pir_pd_end_while(PIR_HERE(b), loop, pir_pd_less_than(b, step, steps),
                     (pir_value *[]){step, state});
    return pir_op_result(loop, 1);
}

static pir_value *classify(pir_builder *b, pir_value *state, pir_value *use_log)
{
    pir_value *logits = linear(b, state, weight(b, "output", HIDDEN, CLASSES));
    pir_op *branch = pir_pd_if(PIR_HERE(b), use_log, 1);

    /* An op without a typed builder is built by name. */
    pir_named_attr axis = {"axis", pir_attr_i32(pir_builder_context(b), -1)};
    pir_op *log_softmax = pir_pd_build(b, &(pir_op_spec){.name = "pd_op.log_softmax",
                                                         .operands = &logits,
                                                         .num_operands = 1,
                                                         .attrs = &axis,
                                                         .num_attrs = 1});
    pir_pd_else(b, branch, (pir_value *[]){pir_op_result(log_softmax, 0)});
    pir_pd_end_if(b, branch, (pir_value *[]){pir_pd_softmax(b, logits, -1)});
    return pir_op_result(branch, 0);
}

static bool build(pir_module *module)
{
    pir_builder *b = pir_builder_create(module);
    if (!b)
        return false;
    pir_value *x = pir_pd_data(b, "x", PIR_F32, (int64_t[]){PIR_DYNAMIC, FEATURES}, 2);
    pir_value *steps = pir_pd_data(b, "steps", PIR_I64, NULL, 0);
    pir_value *use_log = pir_pd_data(b, "use_log", PIR_BOOL, NULL, 0);
    pir_pd_fetch(b, classify(b, run_cell(b, x, steps), use_log), "scores");

    /* The first call that failed has reported why, and the later ones did nothing. */
    bool ok = pir_builder_ok(b);
    pir_builder_destroy(b);
    return ok;
}

int main(int argc, char **argv)
{
    pir_context *ctx = argc == 2 ? pir_context_create() : NULL;
    if (!ctx) {
        fputs("usage: front_end MODEL.json\n", stderr);
        return EXIT_FAILURE;
    }
    pir_context_set_diag_handler(ctx, pir_print_diagnostic, stderr);

    pir_module *module = pir_module_create(ctx);
    bool ok = module && build(module) && pir_module_run_passes(module, "O") &&
              pir_module_save(module, argv[1], NULL);

    pir_module_destroy(module);
    pir_context_destroy(ctx);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
