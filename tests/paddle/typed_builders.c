/* Calls each typed builder on seeded random operands, for typed_builders.py.
 * Usage: typed_builders FOLDER SEED COUNT OP...
 * Saves each call that is accepted as FOLDER/N.json, and prints "N builder arguments" for it. */
#include <pirkit/pirkit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct call {
    pir_builder *b;
    uint64_t state;
    pir_dtype dtype;
    int64_t dims[PIR_MAX_RANK];
    int rank;
    bool is_static;
    int num_inputs;
    char told[1000];
} call;

static int between(call *c, int least, int most)
{
    c->state = c->state * 6364136223846793005ULL + 1442695040888963407ULL;
    return least + (int)((c->state >> 33) % (uint64_t)(most - least + 1));
}

static bool one_in(call *c, int count)
{
    return between(c, 1, count) == 1;
}

static int number(call *c, int least, int most)
{
    int drawn = between(c, least, most);
    size_t used = strlen(c->told);
    snprintf(c->told + used, sizeof c->told - used, " %d", drawn);
    return drawn;
}

static int axis(call *c)
{
    return number(c, -c->rank - 1, c->rank);
}

/* Builders take the narrow floats on trust, as meant for another device. */
static pir_dtype any_dtype(call *c)
{
    pir_dtype dtype = one_in(c, 4) ? PIR_F32 : (pir_dtype)between(c, PIR_BOOL, PIR_C128);
    return dtype >= PIR_F8E4M3FN && dtype <= PIR_F16 ? PIR_F32 : dtype;
}

static void set_rank(call *c, int rank)
{
    c->rank = rank;
    for (int i = 0; i < rank; i++)
        c->dims[i] = !c->is_static && one_in(c, 5) ? PIR_DYNAMIC : between(c, 1, rank > 4 ? 2 : 4);
}

static pir_value *input(call *c, pir_dtype dtype, const int64_t *dims, int rank)
{
    char name[16];
    snprintf(name, sizeof name, "x%d", c->num_inputs++);
    pir_value *x = pir_pd_data(c->b, name, dtype, dims, (size_t)rank);
    size_t used = strlen(c->told);
    snprintf(c->told + used, sizeof c->told - used, " %s",
             x ? pir_type_text(pir_value_type(x)) : "");
    return x;
}

static pir_value *first(call *c)
{
    return input(c, c->dtype, c->dims, c->rank);
}

/* Now and then of another element type than the first. */
static pir_value *other(call *c, const int64_t *dims, int rank)
{
    return input(c, one_in(c, 10) ? any_dtype(c) : c->dtype, dims, rank);
}

/* Its shape broadcasts with the first's, when each dynamic size is 2. */
static pir_value *smaller(call *c, pir_dtype dtype)
{
    int64_t dims[PIR_MAX_RANK];
    int rank = one_in(c, 2) ? c->rank : between(c, 0, c->rank);
    for (int i = 0; i < rank; i++)
        dims[i] = one_in(c, 4) ? 1 : c->dims[c->rank - rank + i];
    return input(c, one_in(c, 8) ? any_dtype(c) : dtype, dims, rank);
}

static const pir_type *sized_type(call *c)
{
    for (int i = 0; i < c->rank; i++)
        c->dims[i] = llabs(c->dims[i]);
    const pir_type *type =
        pir_type_tensor(pir_builder_context(c->b), c->dtype, c->dims, (size_t)c->rank);
    snprintf(c->told, sizeof c->told, " %s", pir_type_text(type));
    return type;
}

/* Each of these makes the calls for the builders that `name` may be. */

#define IS(text) (strcmp(name, text) == 0)

static pir_value *source(call *c, const char *name)
{
    static const int64_t ones[1024] = {1, 1};
    const pir_attr *cpu = pir_attr_place(pir_builder_context(c->b), "cpu");
    if (IS("data"))
        return first(c);
    const pir_type *type = sized_type(c);
    if (IS("parameter"))
        return pir_pd_parameter(c->b, "w", c->dtype, c->dims, (size_t)c->rank,
                                (const int64_t[2048]){0});
    return IS("full")    ? pir_pd_full(c->b, c->dtype, c->dims, (size_t)c->rank, 1)
           : IS("splat") ? pir_pd_splat(c->b, type, 1, cpu)
           : IS("ints")  ? pir_pd_ints(c->b, type, ones, cpu)
                         : pir_pd_int_list(c->b, ones, (size_t)c->rank);
}

static pir_value *unary(call *c, const char *name)
{
    pir_value *x = first(c);
    return IS("relu")    ? pir_pd_relu(c->b, x)
           : IS("copy")  ? pir_pd_copy(c->b, x)
           : IS("gelu")  ? pir_pd_gelu(c->b, x, number(c, 0, 1))
           : IS("scale") ? pir_pd_scale(c->b, x, number(c, 0, 6) / 2.0, 1)
           : IS("clip")  ? pir_pd_clip(c->b, x, number(c, -2, 2) / 2.0, 1)
           : IS("cast")  ? pir_pd_cast(c->b, x, any_dtype(c))
                         : pir_pd_unary(c->b, name, x);
}

static pir_value *binary(call *c, const char *name)
{
    pir_value *both[] = {first(c), NULL};
    both[1] = smaller(c, c->dtype);
    int left = number(c, 0, 1);
    pir_value *x = both[left];
    pir_value *y = both[!left];
    return IS("add")         ? pir_pd_add(c->b, x, y)
           : IS("subtract")  ? pir_pd_subtract(c->b, x, y)
           : IS("multiply")  ? pir_pd_multiply(c->b, x, y)
           : IS("divide")    ? pir_pd_divide(c->b, x, y)
           : IS("less_than") ? pir_pd_less_than(c->b, x, y)
                             : pir_pd_binary(c->b, name, x, y);
}

static pir_value *where(call *c, const char *name)
{
    (void)name;
    pir_value *condition = smaller(c, PIR_BOOL);
    pir_value *x = smaller(c, c->dtype);
    return pir_pd_where(c->b, condition, x, smaller(c, c->dtype));
}

static pir_value *along_axis(call *c, const char *name)
{
    pir_value *x = first(c);
    int at = axis(c);
    int from = IS("slice") ? number(c, -5, 1) : 0;
    if (IS("gather"))
        return pir_pd_gather(
            c->b, x,
            input(c, one_in(c, 3) ? any_dtype(c) : PIR_I64, (int64_t[]){3, 1}, between(c, 0, 2)),
            at);
    return IS("squeeze")     ? pir_pd_squeeze(c->b, x, at)
           : IS("unsqueeze") ? pir_pd_unsqueeze(c->b, x, at)
           : IS("softmax")   ? pir_pd_softmax(c->b, x, at)
           : IS("flatten")   ? pir_pd_flatten(c->b, x, at, axis(c))
           : IS("slice")     ? pir_pd_slice(c->b, x, at, from, number(c, -1, 5))
                             : pir_op_result(pir_pd_split(c->b, x, number(c, 1, 2), at), 0);
}

static pir_value *with_list(call *c, const char *name)
{
    int64_t list[PIR_MAX_RANK];
    pir_value *x = first(c);
    if (IS("transpose")) {
        int shift = number(c, 0, c->rank);
        for (int i = 0; i < c->rank; i++)
            list[i] = (i + shift) % c->rank - number(c, 0, 1) * c->rank;
        return pir_pd_transpose(c->b, x, list, (size_t)c->rank);
    }
    size_t count = (size_t)between(c, 0, 3);
    pir_size sizes[3] = {0};
    for (size_t i = 0; i < count; i++)
        sizes[i].number = list[i] = strstr(name, "reshape") ? number(c, -1, 1) : axis(c);
    if (IS("reshape_by"))
        return pir_pd_reshape_by(c->b, x, sizes, count);
    bool keepdim = number(c, 0, 1);
    return IS("reshape") ? pir_pd_reshape(c->b, x, list, count)
           : IS("sum")   ? pir_pd_sum(c->b, x, list, count, keepdim)
           : IS("mean")  ? pir_pd_mean(c->b, x, list, count, keepdim)
                         : pir_pd_max(c->b, x, list, count, keepdim);
}

static pir_value *join(call *c, const char *name)
{
    pir_value *both[] = {first(c), NULL};
    both[1] = other(c, c->dims, c->rank);
    return IS("concat")  ? pir_pd_concat(c->b, both, 2, axis(c))
           : IS("stack") ? pir_pd_stack(c->b, both, 2, axis(c))
                         : pir_pd_unary(c->b, "pd_op.add_n", pir_pd_list(c->b, both, 2));
}

static pir_value *product(call *c, const char *name)
{
    if (IS("embedding")) {
        pir_value *ids = input(c, one_in(c, 2) ? any_dtype(c) : PIR_I32, c->dims, c->rank);
        return pir_pd_embedding(c->b, ids, other(c, (int64_t[]){4, 3}, 2));
    }
    for (int i = c->rank > 2 ? c->rank - 2 : 0; i < c->rank; i++)
        c->dims[i] = 2;
    pir_value *x = first(c);
    pir_value *y = smaller(c, c->dtype);
    bool transpose_x = number(c, 0, 1);
    return pir_pd_matmul(c->b, x, y, transpose_x, number(c, 0, 1));
}

static pir_value *window(call *c, const char *name)
{
    set_rank(c, one_in(c, 6) ? between(c, 3, 5) : 4);
    c->dtype = one_in(c, 2) ? PIR_F32 : c->dtype;
    c->dims[1] = 2;
    c->dims[2] = c->dims[3] = between(c, 2, 5);
    pir_value *x = first(c);
    int size = number(c, 1, 3);
    int stride = number(c, 0, 3);
    int padding = number(c, -1, 2);
    int groups = number(c, 1, 2);
    if (IS("pool2d"))
        return pir_pd_pool2d(c->b, x, groups == 1 ? "max" : "avg", size, stride, padding);
    return pir_pd_conv2d(c->b, x, other(c, (int64_t[]){4, 2 / groups, size, size}, 4), stride,
                         padding, groups);
}

static pir_value *weight(call *c, int64_t size, bool is_optional)
{
    return is_optional && !number(c, 0, 3) ? NULL
                                           : other(c, (int64_t[]){size, 1}, one_in(c, 10) ? 2 : 1);
}

static pir_value *norm(call *c, const char *name)
{
    c->dtype = one_in(c, 2) ? PIR_F32 : c->dtype;
    pir_value *x = first(c);
    pir_value *weights[4] = {0};
    int at = IS("layer_norm") ? axis(c) : 1;
    int64_t size = 1;
    for (int64_t i = pir_wrap_axis(at, (size_t)c->rank);
         i >= 0 && i < (IS("layer_norm") ? c->rank : 2); i++)
        size *= c->dims[i] < 0 ? 2 : c->dims[i];
    for (int i = 0; i < (IS("layer_norm") ? 2 : 4); i++)
        weights[i] = weight(c, size, i < 2);
    float epsilon = number(c, 0, 7) ? 1e-5F : 0.5F;
    if (IS("layer_norm"))
        return pir_pd_layer_norm(c->b, x, weights[0], weights[1], at, epsilon);
    return pir_pd_batch_norm(c->b, x, weights[2], weights[3], weights[0], weights[1], epsilon);
}

static pir_value *control_flow(call *c, const char *name)
{
    pir_value *x = first(c);
    pir_value *condition = input(c, PIR_BOOL, (int64_t[]){1, 1}, between(c, 0, 2));
    if (IS("if")) {
        pir_value *y = smaller(c, c->dtype);
        pir_op *branch = pir_pd_if(c->b, condition, 1);
        pir_pd_else(c->b, branch, (pir_value *[]){pir_pd_copy(c->b, x)});
        pir_pd_end_if(c->b, branch, (pir_value *[]){pir_pd_copy(c->b, y)});
        return pir_op_result(branch, 0);
    }
    pir_op *loop = pir_pd_while(c->b, condition, &x, NULL, 1);
    x = pir_pd_copy(c->b, pir_pd_carried(loop, 0));
    pir_pd_end_while(c->b, loop, pir_pd_full(c->b, PIR_BOOL, NULL, 0, 0), &x);
    return pir_op_result(loop, 0);
}

typedef pir_value *maker(call *c, const char *name);

static const struct {
    maker *make;
    const char *names;
} families[] = {
    {source, " data parameter full splat ints int_list "},
    {unary, " relu copy gelu scale cast clip "},
    {binary, " add subtract multiply divide less_than "},
    {where, " where "},
    {along_axis, " squeeze unsqueeze softmax flatten slice gather split "},
    {with_list, " transpose reshape reshape_by sum mean max "},
    {join, " concat stack list "},
    {product, " matmul embedding "},
    {window, " conv2d pool2d "},
    {norm, " batch_norm layer_norm "},
    {control_flow, " if while "},
};

static maker *maker_of(pir_context *ctx, const char *name)
{
    char word[100];
    const pir_op_def *row = pir_context_op_def(ctx, name);
    if (row)
        return strstr(row->operands, " y:tensor") ? binary : unary;
    snprintf(word, sizeof word, " %s ", name);
    for (size_t i = 0; i < PIR_COUNT_OF(families); i++)
        if (strstr(families[i].names, word))
            return families[i].make;
    return NULL;
}

/* Returns false if a call was accepted and cannot be saved. */
static bool try_call(pir_context *ctx, const char *folder, const char *name, uint64_t seed,
                     int index)
{
    char path[4096];
    pir_module *module = pir_module_create(ctx);
    call c = {pir_builder_create(module), seed * 0x9E3779B97F4A7C15ULL + (uint64_t)index * 1000003};
    c.is_static = pir_context_op_def(ctx, name) != NULL;
    c.dtype = any_dtype(&c);
    set_rank(&c, one_in(&c, 8) ? between(&c, 5, 10) : between(&c, 0, 4));
    pir_pd_fetch(c.b, maker_of(ctx, name)(&c, name), "y");
    snprintf(path, sizeof path, "%s/%d.json", folder, index);
    bool ok = !pir_builder_ok(c.b) ||
              (printf("%d %s%s\n", index, name, c.told) && pir_module_save(module, path, NULL));
    pir_builder_destroy(c.b);
    pir_module_destroy(module);
    return ok;
}

int main(int argc, char **argv)
{
    pir_context *ctx = pir_context_create();
    bool ok = argc > 4;
    int index = 0;
    for (int i = 4; ok && i < argc; i++) {
        ok = maker_of(ctx, argv[i]) != NULL;
        for (long left = strtol(argv[3], NULL, 10); ok && left > 0; left--)
            ok = try_call(ctx, argv[1], argv[i], strtoull(argv[2], NULL, 10), index++);
    }
    pir_context_destroy(ctx);
    return !ok;
}
