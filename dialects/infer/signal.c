/* Frames, Fourier transforms and complex numbers. */
#include "dialects/infer/rule.h"

static pir_dtype complex_dtype(pir_infer *in)
{
    pir_dtype dtype = pir_tensor(in, 0)->dtype;
    return dtype == PIR_F64 || dtype == PIR_C128 ? PIR_C128 : PIR_C64;
}

static pir_dtype real_dtype(pir_infer *in)
{
    return complex_dtype(in) == PIR_C128 ? PIR_F64 : PIR_F32;
}

static pir_sym count_frames(pir_infer *in, pir_sym samples, int64_t length)
{
    int64_t hop = pir_count_named(in, "hop_length");
    if (pir_is_const(samples) && samples.factor < length)
        pir_misfit(in, "a frame of %lld does not fit", (long long)length);
    return pir_sym_divide(in->symbols, pir_sym_add(in->symbols, samples, pir_const(hop - length)),
                          pir_const(hop));
}

static pir_sym count_frequencies(pir_infer *in, pir_sym samples)
{
    if (!pir_flag_named(in, "onesided"))
        return samples;
    return pir_sym_add(in->symbols, pir_sym_divide(in->symbols, samples, pir_const(2)),
                       pir_const(1));
}

static void frame(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    int64_t length = pir_count_named(in, "frame_length");
    bool is_first = pir_int_named(in, "axis") == 0;
    size_t axis = is_first ? 0 : dims.count - 1;
    dims.at[axis] = count_frames(in, dims.at[axis], length);
    pir_dims_insert(&dims, axis + is_first, pir_const(length));
    pir_give_dims(in, &dims);
}

static void stft(pir_infer *in)
{
    pir_dims x = pir_ranked(in, 0, 2, 2);
    int64_t length = pir_count_named(in, "n_fft");
    pir_dims dims = {
        3, {x.at[0], count_frequencies(in, pir_const(length)), count_frames(in, x.at[1], length)}};
    pir_give(in, 0, complex_dtype(in), &dims);
}

static pir_sym *last_transformed(pir_infer *in, pir_dims *dims)
{
    pir_dims axes = pir_ints_named(in, "axes");
    return &dims->at[pir_axis(in, axes.count ? axes.at[axes.count - 1].factor : -1, dims->count)];
}

static void real_fft(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    pir_sym *dim = last_transformed(in, &dims);
    *dim = count_frequencies(in, *dim);
    pir_give(in, 0, complex_dtype(in), &dims);
}

static void inverse_real_fft(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    pir_sym *dim = last_transformed(in, &dims);
    int64_t size = pir_int_named(in, "last_dim_size");
    *dim = size > 0 ? pir_const(size)
                    : pir_sym_add(in->symbols, pir_sym_multiply(in->symbols, *dim, pir_const(2)),
                                  pir_const(-2));
    pir_give(in, 0, real_dtype(in), &dims);
}

static void as_real(pir_infer *in)
{
    pir_dims dims = pir_dims_of(pir_tensor(in, 0));
    pir_dims_add(&dims, pir_const(2));
    pir_give(in, 0, real_dtype(in), &dims);
}

static void as_complex(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    pir_match(in, dims.at[--dims.count], pir_const(2));
    pir_give(in, 0, complex_dtype(in), &dims);
}

const pir_infer_rule pir_signal_rules[] = {
    {"frame", frame},
    {"stft", stft},
    {"real_fft", real_fft},
    {"inverse_real_fft", inverse_real_fft},
    {"as_real", as_real},
    {"as_complex", as_complex},
    {0},
};
