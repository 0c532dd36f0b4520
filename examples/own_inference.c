/* A plug-in with an op whose result type has a rule of its own.
 *
 *     cc -shared -fPIC examples/own_inference.c -Iinclude -o own_inference.so
 */
#include <pirkit/pirkit.h>

static void infer_halves(const pir_inference *in)
{
    const pir_type *x = in->operands[0];
    const int64_t *dims = pir_type_dims(x);
    if (pir_type_rank(x) != 2) {
        pir_inference_misfit(in, "it takes a matrix");
    } else if (dims[1] != PIR_DYNAMIC && dims[1] % 2) {
        pir_inference_misfit(in, "%lld columns have no half", (long long)dims[1]);
    } else {
        int64_t half[] = {dims[0], dims[1] == PIR_DYNAMIC ? PIR_DYNAMIC : dims[1] / 2};
        in->results[0] = pir_type_tensor(in->ctx, pir_type_dtype(x), half, 2);
    }
}

static const pir_op_def gate = {
    .name = "my.gate",
    .operands = "x:tensor",
    .results = "out:tensor",
    .effect = "pure",
    .infer = "my.halves",
};

static bool register_ops(pir_context *ctx)
{
    return pir_context_register_inference(ctx, "my.halves", infer_halves, NULL) &&
           pir_context_register_op(ctx, &gate);
}

PIR_PLUGIN(register_ops, NULL);
