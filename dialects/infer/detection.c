/* The ops of object detectors. How many boxes they keep depends on the data. */
#include "dialects/infer/rule.h"

#include <math.h>

static void give_rows(pir_infer *in, size_t result, pir_dtype dtype, pir_sym rows, pir_sym columns)
{
    pir_give(in, result, dtype, &(pir_dims){2, {rows, columns}});
}

static void give_counts(pir_infer *in, size_t result, pir_sym images)
{
    pir_give(in, result, PIR_I32, &(pir_dims){1, {images}});
}

/* Each row is a class, a score and a box. With scores of rank 2, the images' boxes lie end to end.
 * Without its second result, a kernel that keeps no box gives one number. */
static void suppress(pir_infer *in)
{
    pir_dims boxes = pir_ranked(in, 0, 3, 3);
    pir_dims scores = pir_ranked(in, 1, 2, 3);
    pir_sym kept = pir_new_size(in->symbols);
    const pir_type *index = pir_value_type(pir_op_result(in->op, 1));
    if (in->is_exact && (!index || index->kind != PIR_TYPE_TENSOR))
        pir_give_up(in);
    pir_match(in, boxes.at[1], scores.at[scores.count - 1]);
    give_rows(in, 0, pir_tensor(in, 0)->dtype, kept,
              pir_sym_add(in->symbols, boxes.at[2], pir_const(2)));
    give_rows(in, 1, PIR_I32, kept, pir_const(1));
    give_counts(in, 2,
                scores.count == 3        ? scores.at[0]
                : pir_has_operand(in, 2) ? pir_numel_of(in, 2)
                                         : pir_new_size(in->symbols));
}

/* 1 is always among the ratios, and none counts twice. */
static int64_t count_ratios(pir_infer *in)
{
    const pir_attr *given = pir_op_attr_or_default(in->op, "aspect_ratios");
    float ratios[2 * PIR_MAX_INTS + 1] = {1};
    size_t count = 1;
    if (pir_attr_num_items(given) > PIR_MAX_INTS)
        pir_give_up(in);
    for (size_t i = 0; in->outcome == PIR_INFERRED && i < pir_attr_num_items(given); i++) {
        double ratio = 1;
        size_t k = 0;
        pir_attr_as_double(given->items[i], &ratio);
        while (k < count && fabsf((float)ratio - ratios[k]) >= 1e-6F)
            k++;
        if (k < count)
            continue;
        ratios[count++] = (float)ratio;
        if (pir_flag_named(in, "flip"))
            ratios[count++] = 1 / (float)ratio;
    }
    return (int64_t)count;
}

static int64_t count_items(const pir_infer *in, const char *name)
{
    return (int64_t)pir_attr_num_items(pir_op_attr_or_default(in->op, name));
}

static void prior_box(pir_infer *in)
{
    pir_dims features = pir_ranked(in, 0, 4, 4);
    int64_t boxes = count_ratios(in) * count_items(in, "min_sizes") + count_items(in, "max_sizes");
    pir_ranked(in, 1, 4, 4);
    pir_give_dims(in,
                  &(pir_dims){4, {features.at[2], features.at[3], pir_const(boxes), pir_const(4)}});
    pir_give_abstract(in, 1, in->results[0]);
}

/* Encoding pairs each target with each prior. */
static void box_coder(pir_infer *in)
{
    bool encodes = pir_op_attr_equals(in->op, "code_type", "encode_center_size");
    pir_dims priors = pir_ranked(in, 0, 2, 2);
    pir_dims targets = pir_ranked(in, 2, encodes ? 2 : 3, encodes ? 2 : 3);
    pir_match(in, targets.at[targets.count - 1], pir_match(in, priors.at[1], pir_const(4)));
    if (encodes)
        pir_dims_insert(&targets, 1, priors.at[0]);
    else
        pir_match(in, targets.at[pir_int_named(in, "axis") == 0], priors.at[0]);
    pir_give(in, 0, pir_tensor(in, 2)->dtype, &targets);
}

static void proposals(pir_infer *in)
{
    pir_dims scores = pir_ranked(in, 0, 4, 4);
    pir_sym kept = pir_new_size(in->symbols);
    give_rows(in, 0, pir_tensor(in, 0)->dtype, kept, pir_const(4));
    give_rows(in, 1, pir_tensor(in, 0)->dtype, kept, pir_const(1));
    give_counts(in, 2, scores.at[0]);
}

/* Gives, for each level of a pyramid, its boxes and how many of those each image has. */
static void proposals_by_level(pir_infer *in)
{
    pir_symbols *s = in->symbols;
    pir_dims boxes = pir_ranked(in, 0, 2, 2);
    int64_t levels = pir_int_named(in, "max_level") - pir_int_named(in, "min_level") + 1;
    pir_dims images = {1, {pir_has_operand(in, 1) ? pir_numel_of(in, 1) : pir_new_size(s)}};
    const pir_abstract **by_level = pir_give_vector(in, levels);
    const pir_abstract **counts =
        by_level ? pir_symbols_alloc(s, (size_t)levels * sizeof *counts) : NULL;
    for (int64_t i = 0; by_level && i < levels; i++)
        by_level[i] =
            pir_make(in, pir_tensor(in, 0)->dtype, &(pir_dims){2, {pir_new_size(s), pir_const(4)}});
    for (int64_t i = 0; counts && i < levels; i++)
        counts[i] = pir_make(in, PIR_I32, &images);
    if (counts && (pir_has_operand(in, 1) || !in->is_exact))
        pir_give_abstract(in, 1, pir_abstract_vector(s, counts, (size_t)levels));
    give_rows(in, 2, PIR_I32, boxes.at[0], pir_const(1));
}

const pir_infer_rule pir_detection_rules[] = {
    {"suppress", suppress},
    {"prior_box", prior_box},
    {"box_coder", box_coder},
    {"proposals", proposals},
    {"proposals_by_level", proposals_by_level},
    {0},
};
