/* Files, and edits to a model's inputs and outputs. docs/models.md has the rules. */
#ifndef PIRKIT_MODEL_H
#define PIRKIT_MODEL_H

#include "pirkit/parse.h"
#include "pirkit/print.h"

PIR_BEGIN_DECLS

typedef struct pir_load_options {
    int dump; /* as for pir_source_parse */
    const char
        *weights; /* a file or a folder; NULL for those beside the program, if there are any */
    bool no_weights;
    const char *dump_name; /* as for pir_source_parse_named; if set, `dump` is not read */
    bool excerpt;          /* as for pir_source_set_excerpt */
    bool read_weights;     /* into memory, so that their file is free to change */
} pir_load_options;

/* Reads text, a log or a JSON model, with its weights; "-" is standard input. A model may be named
 * by its folder, or without its extension. `options` may be NULL. The caller owns the module.
 * Unless they are read, weights are mapped, and their file must not be changed in place while the
 * module lives. */
pir_module *pir_module_load(pir_context *ctx, const char *path, const pir_load_options *options);

/* Gives a module that has none its weights. Refuses a file that does not fit the parameters. */
bool pir_module_load_weights(pir_module *module, const char *path);

typedef enum pir_format {
    PIR_FORMAT_OF_PATH, /* JSON for .json, DOT for .dot, otherwise text */
    PIR_FORMAT_TEXT,
    PIR_FORMAT_JSON,
    PIR_FORMAT_DOT,
    PIR_FORMAT_CHECKS, /* as pir_module_write_checks writes them */
} pir_format;

typedef struct pir_graph_options {
    pir_value *const *around; /* if there are any, only the ops near these values are drawn */
    size_t num_around;
    size_t radius; /* 1 is the ops that give or read them */
} pir_graph_options;

typedef struct pir_save_options {
    pir_format format;
    pir_print_options print;
    bool no_weights; /* write none, even if the parameters have changed */
    pir_check_options checks;
    pir_graph_options graph;
} pir_save_options;

/* Writes the program, and its weights into the .pdiparams beside it; "-" is standard output,
 * and a folder gets a model. Both files are complete before either replaces an existing one.
 * `options` may be NULL. */
bool pir_module_save(const pir_module *module, const char *path, const pir_save_options *options);

/* Each returns false if it reported an error or `write` failed. */
bool pir_module_write_json(const pir_module *module, pir_write_fn *write, void *user);
bool pir_module_write_dot(const pir_module *module, pir_write_fn *write, void *user);
bool pir_module_write_graph(const pir_module *module, const pir_graph_options *options,
                            pir_write_fn *write, void *user);
/* Inputs, outputs, op counts, and the number and size of the parameters. */
bool pir_module_write_summary(const pir_module *module, pir_write_fn *write, void *user);

/* Writes the contents of a file through `write` and `sink`. */
typedef bool pir_contents_fn(pir_write_fn *write, void *sink, void *user);

/* Writes a file whole or not at all; a device, a pipe or /dev/fd/N directly; "-" is standard
 * output. While a temporary file exists, this and pir_module_save block the calling thread's
 * interrupts that would end the process, and stop early if one comes. */
bool pir_write_file(pir_context *ctx, const char *path, pir_contents_fn *contents, void *user);

/* Refuses, with an error, an `output` that is the file `input`, the weights beside it, the file
 * `weights`, or named .pdiparams. "-" is standard input or output, and `weights` may be NULL. */
bool pir_output_spares(pir_context *ctx, const char *output, const char *input,
                       const char *weights);

/* An input, an output or a weight. */
typedef struct pir_port {
    const char *name; /* NULL if it has none; it lasts as long as the context */
    pir_value *value; /* that it gives, or that an output takes */
    pir_op *op;       /* NULL for an argument of the module */
} pir_port;

/* Each returns `*count` ports, for the caller to free(); NULL only if memory ran out. */

/* The module's arguments, and then its input ops in their order. */
pir_port *pir_module_inputs(const pir_module *module, size_t *count);
/* As Paddle returns them: by column, and then as they were made. */
pir_port *pir_module_outputs(const pir_module *module, size_t *count);
/* What the weights file holds, once each and in its order. pir_module_weight gives the bytes. */
pir_port *pir_module_weights(const pir_module *module, size_t *count);

/* Returns the `*count` values, at least one, that `name` stands for, for the caller to free(). It
 * is an input's or an output's name, "%N" as the module prints now, a layer or a kind of op;
 * docs/models.md has the forms. */
pir_value **pir_module_find_values(const pir_module *module, const char *name, size_t *count);

/* Each name is as for pir_module_find_values. */
typedef struct pir_cut {
    const char *const *inputs; /* none keeps the inputs that the outputs need */
    size_t num_inputs;
    const char *const *outputs; /* none keeps the outputs */
    size_t num_outputs;
} pir_cut;

/* Cuts the program to these inputs and outputs, drops all that the outputs do not need, and
 * fetches them in columns 0, 1, 2 and so on. After a failure the module may be partly cut. */
bool pir_module_cut(pir_module *module, const pir_cut *cut);

/* Renames an input or an output. */
bool pir_module_rename(pir_module *module, const char *old_name, const char *new_name);

typedef struct pir_input_shape {
    const char *name;
    const int64_t *dims; /* PIR_DYNAMIC for one that may vary */
    size_t rank;
} pir_input_shape;

/* Sets the shapes of inputs, and carries them to every value. If they do not fit, or an op would
 * keep a size that becomes dynamic at its old value, the module stays as it was. */
bool pir_module_set_shapes(pir_module *module, const pir_input_shape *shapes, size_t count);

/* Makes the module one that is written as a model of `version`, from 1 for Paddle 3.0 to 4 for 3.3.
 * If an op would mean something else there, the module stays as it was. */
bool pir_module_set_format_version(pir_module *module, int version);

/* Gives every value the type that inference finds. A recorded size that it does not find stays,
 * unless it lies in a loop, follows from something that changed, or `afresh` is set. Without that,
 * an element type stays too, with a warning if it is wrong. If anything
 * does not fit, the module stays as it was. */
bool pir_module_infer_types(pir_module *module, bool afresh);

/* Reports an error for each recorded type that contradicts inference, or for the first op that
 * cannot take its operands. A size that only one side knows is no contradiction. */
bool pir_module_verify_types(const pir_module *module);

PIR_END_DECLS

#endif
