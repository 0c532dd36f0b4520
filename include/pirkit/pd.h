/* Typed builders for Paddle's ops. They infer result types, and create the constant operands that
 * Paddle expects. After a failure each returns NULL and accepts NULL; see builder.h. */
#ifndef PIRKIT_PD_H
#define PIRKIT_PD_H

#include "pirkit/builder.h"

PIR_BEGIN_DECLS

/* Gives the next ops, and their diagnostics, the line on which this stands. Is `b`. */
#define PIR_HERE(b) (pir_builder_set_location(b, __FILE__, __LINE__, 0), b)

/* Builds any op of the table. Without `result_types` they are inferred, and `num_results` is not
 * read. A Scalar or IntArray operand may be given as an attribute of its name, and then takes no
 * place in `operands`. Optional operands at the end may be left out, and so may whatever has a
 * default. */
pir_op *pir_pd_build(pir_builder *b, const pir_op_spec *spec);

/* The first result of an op without attributes, such as "pd_op.tanh" or "pd_op.maximum". */
pir_value *pir_pd_unary(pir_builder *b, const char *name, pir_value *x);
pir_value *pir_pd_binary(pir_builder *b, const char *name, pir_value *x, pir_value *y);

/* Inputs, outputs and constants */

pir_value *pir_pd_data(pir_builder *b, const char *name, pir_dtype dtype, const int64_t *dims,
                       size_t rank);
/* Copies `data` as the parameter's weight; NULL gives it none. */
pir_value *pir_pd_parameter(pir_builder *b, const char *name, pir_dtype dtype, const int64_t *dims,
                            size_t rank, const void *data);
/* Makes `x` the next output. */
pir_op *pir_pd_fetch(pir_builder *b, pir_value *x, const char *name);
pir_value *pir_pd_full(pir_builder *b, pir_dtype dtype, const int64_t *dims, size_t rank,
                       double value);
/* Constants of the tensor type `type`, whose size is known, at `place`: `number` in every element,
 * or one integer for each. */
pir_value *pir_pd_splat(pir_builder *b, const pir_type *type, double number, const pir_attr *place);
pir_value *pir_pd_ints(pir_builder *b, const pir_type *type, const int64_t *values,
                       const pir_attr *place);
/* A constant without dimensions, of `x`'s element type, as pir_pd_full_by builds it. */
pir_value *pir_pd_number_like(pir_builder *b, const pir_value *x, double number);
/* The `full_int_array` that Paddle passes for a shape or for axes. */
pir_value *pir_pd_int_list(pir_builder *b, const int64_t *values, size_t count);
/* An `assign` of `x`, through which its gradient goes. */
pir_value *pir_pd_copy(pir_builder *b, pir_value *x);
/* Packs tensors for an operand that is a vector. */
pir_value *pir_pd_list(pir_builder *b, pir_value *const *values, size_t count);

/* Element by element */

pir_value *pir_pd_add(pir_builder *b, pir_value *x, pir_value *y);
pir_value *pir_pd_subtract(pir_builder *b, pir_value *x, pir_value *y);
pir_value *pir_pd_multiply(pir_builder *b, pir_value *x, pir_value *y);
pir_value *pir_pd_divide(pir_builder *b, pir_value *x, pir_value *y);
pir_value *pir_pd_less_than(pir_builder *b, pir_value *x, pir_value *y);
pir_value *pir_pd_relu(pir_builder *b, pir_value *x);
pir_value *pir_pd_gelu(pir_builder *b, pir_value *x, bool approximate);
/* x * factor + bias */
pir_value *pir_pd_scale(pir_builder *b, pir_value *x, double factor, double bias);
pir_value *pir_pd_cast(pir_builder *b, pir_value *x, pir_dtype dtype);
pir_value *pir_pd_clip(pir_builder *b, pir_value *x, double low, double high);
/* Broadcasts its operands, which Paddle's op does not. */
pir_value *pir_pd_where(pir_builder *b, pir_value *condition, pir_value *x, pir_value *y);

/* Layout */

/* In `shape`, 0 copies a dimension and one -1 takes what is left. */
pir_value *pir_pd_reshape(pir_builder *b, pir_value *x, const int64_t *shape, size_t rank);
pir_value *pir_pd_transpose(pir_builder *b, pir_value *x, const int64_t *perm, size_t rank);
pir_value *pir_pd_flatten(pir_builder *b, pir_value *x, int first_axis, int last_axis);
pir_value *pir_pd_squeeze(pir_builder *b, pir_value *x, int axis);
pir_value *pir_pd_unsqueeze(pir_builder *b, pir_value *x, int axis);
pir_value *pir_pd_slice(pir_builder *b, pir_value *x, int axis, int64_t start, int64_t end);
pir_value *pir_pd_gather(pir_builder *b, pir_value *x, pir_value *index, int axis);
pir_value *pir_pd_concat(pir_builder *b, pir_value *const *values, size_t count, int axis);
pir_value *pir_pd_stack(pir_builder *b, pir_value *const *values, size_t count, int axis);
/* The op's results are the `count` equal parts. */
pir_op *pir_pd_split(pir_builder *b, pir_value *x, int count, int axis);

/* Sizes that may be known only when the program runs */

typedef struct pir_size {
    int64_t number;
    pir_value *value; /* if not NULL, one integer that stands in place of `number` */
} pir_size;

/* A number if `x`'s type has it; otherwise an int64 without dimensions. */
pir_size pir_pd_size(pir_builder *b, pir_value *x, int axis);
/* For an IntArray operand. */
pir_value *pir_pd_size_list(pir_builder *b, const pir_size *sizes, size_t count);
/* `shape` is as for pir_pd_reshape. */
pir_value *pir_pd_reshape_by(pir_builder *b, pir_value *x, const pir_size *shape, size_t rank);
/* In `shape`, -1 keeps a dimension. */
pir_value *pir_pd_expand(pir_builder *b, pir_value *x, const pir_size *shape, size_t rank);
/* Refuses a number that an integer type does not have. */
pir_value *pir_pd_full_by(pir_builder *b, pir_dtype dtype, const pir_size *shape, size_t rank,
                          double value);
/* The int64s from `start` up to, and without, `end`. */
pir_value *pir_pd_arange(pir_builder *b, pir_size start, pir_size end, pir_size step);

typedef enum pir_subscript_kind {
    PIR_SUBSCRIPT_RANGE,    /* start:end:step */
    PIR_SUBSCRIPT_AT,       /* `start`, and the axis goes */
    PIR_SUBSCRIPT_NEW_AXIS, /* None */
    PIR_SUBSCRIPT_ELLIPSIS, /* ... */
} pir_subscript_kind;

/* All zero, it is the whole axis. */
typedef struct pir_subscript {
    pir_subscript_kind kind;
    const pir_size *start; /* either may be NULL */
    const pir_size *end;
    int64_t step; /* 0 stands for 1 */
} pir_subscript;

/* x[subscripts], as NumPy reads it. */
pir_value *pir_pd_index(pir_builder *b, pir_value *x, const pir_subscript *subscripts,
                        size_t count);

/* Reductions; no axes means all */

pir_value *pir_pd_sum(pir_builder *b, pir_value *x, const int64_t *axes, size_t count,
                      bool keepdim);
pir_value *pir_pd_mean(pir_builder *b, pir_value *x, const int64_t *axes, size_t count,
                       bool keepdim);
pir_value *pir_pd_max(pir_builder *b, pir_value *x, const int64_t *axes, size_t count,
                      bool keepdim);

/* Layers. Images are NCHW, and norms are in test mode. */

pir_value *pir_pd_matmul(pir_builder *b, pir_value *x, pir_value *y, bool transpose_x,
                         bool transpose_y);
pir_value *pir_pd_softmax(pir_builder *b, pir_value *x, int axis);
pir_value *pir_pd_embedding(pir_builder *b, pir_value *ids, pir_value *table);
pir_value *pir_pd_conv2d(pir_builder *b, pir_value *x, pir_value *filter, int stride, int padding,
                         int groups);

/* Each list has an item for each of one to three spatial axes. A 0 stands for 1 in `strides`,
 * `dilations` and `groups`. */
typedef struct pir_convolution {
    int64_t strides[3];
    int64_t paddings[3][2]; /* before and after */
    int64_t dilations[3];
    int groups;
    bool channels_last;
    bool transposed;
    int64_t output_padding[3]; /* of a transposed one */
} pir_convolution;

/* `bias` has one number for each channel of the result. It and `options` may be NULL. */
pir_value *pir_pd_convolution(pir_builder *b, pir_value *x, pir_value *filter, pir_value *bias,
                              const pir_convolution *options);

typedef struct pir_interpolation {
    const char *mode;      /* "nearest", "linear" or "cubic" */
    const pir_size *sizes; /* of the result's spatial axes; or NULL */
    const double *scales;  /* for each of them, if there are no sizes */
    bool align_corners;
} pir_interpolation;

pir_value *pir_pd_interpolate(pir_builder *b, pir_value *x, const pir_interpolation *options);

/* `kind` is "max" or "avg". */
pir_value *pir_pd_pool2d(pir_builder *b, pir_value *x, const char *kind, int size, int stride,
                         int padding);
/* `scale` and `bias` may be NULL in both. */
pir_value *pir_pd_batch_norm(pir_builder *b, pir_value *x, pir_value *mean, pir_value *variance,
                             pir_value *scale, pir_value *bias, float epsilon);
pir_value *pir_pd_layer_norm(pir_builder *b, pir_value *x, pir_value *scale, pir_value *bias,
                             int first_axis, float epsilon);

/* Control flow. Each call moves the builder: into a region, or to after the op. A region that is
 * given an outer value to pass on, or one value twice, passes on a copy, since Paddle would
 * overwrite it. */

/* Build the first branch, call pir_pd_else with what it gives, build the second, and call
 * pir_pd_end_if likewise. Each list has `num_results` values. The op's results have no types, and
 * must not be used, before that. */
pir_op *pir_pd_if(pir_builder *b, pir_value *condition, size_t num_results);
void pir_pd_else(pir_builder *b, pir_op *branch, pir_value *const *values);
void pir_pd_end_if(pir_builder *b, pir_op *branch, pir_value *const *values);

/* Starts a loop that carries `count` values. They stay usable afterwards: the loop, which frees
 * its operands, gets copies. `types` may be NULL; for a value whose shape changes as the loop
 * runs, it gives a type with those dimensions dynamic. */
pir_op *pir_pd_while(pir_builder *b, pir_value *condition, pir_value *const *values,
                     const pir_type *const *types, size_t count);
/* Carried value `index`, inside the body. */
pir_value *pir_pd_carried(const pir_op *loop, size_t index);
/* Ends the body with the next condition and values. The op's results are the last values. */
void pir_pd_end_while(pir_builder *b, pir_op *loop, pir_value *condition, pir_value *const *values);

PIR_END_DECLS

#endif
