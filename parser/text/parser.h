/* The text parser, whose parts share this state. */
#ifndef PIR_PARSER_TEXT_PARSER_H
#define PIR_PARSER_TEXT_PARSER_H

#include "ir/module.h"
#include "parser/cursor.h"
#include "parser/lexer.h"
#include "parser/source.h"

/* A value's name as written, `%` included. */
typedef struct pir_value_name {
    pir_span text;
    size_t number; /* N of %N if it is small enough for the table, else SIZE_MAX */
} pir_value_name;

typedef struct pir_mention {
    pir_value_name name;
    pir_value *value;
} pir_mention;

/* The text of a dictionary, split around the contents of its name attribute. */
typedef struct pir_dict_text {
    const pir_signature *row;
    pir_span head;
    pir_span tail;
} pir_dict_text;

typedef struct pir_known_dict {
    pir_dict_text text;
    const pir_dict *dict;
} pir_known_dict;

/* Most name attributes are new, and interning one would wait for memory. So its place in the table
 * is asked for at once, and the op gets it some lines later. */
typedef struct pir_unnamed_op {
    pir_op *op;
    pir_span name_attr;
} pir_unnamed_op;

/* The plain op that last came after ops of certain names. */
typedef struct pir_guess {
    const pir_op_info *named;
    const pir_known_dict *attrs;
    const pir_op_info *classified; /* for the next two */
    const pir_dict *dict;
    size_t num_operands;
} pir_guess;

enum {
    PIR_NUM_GUESSES = 512,
};

typedef struct pir_text_parser {
    pir_lexer lx;
    pir_module *module;
    pir_source *source;
    int depth; /* of regions, or of the attribute or type being read */
    bool has_trailers;
    bool has_regions;
    PIR_VECTOR(pir_op *) to_check; /* ops that the verifier must see */
    uint32_t elided_line;          /* of an excerpt's last `...` */

    /* Stacks, from which each level of nesting takes the top. */
    PIR_VECTOR(pir_mention) mentions;
    PIR_VECTOR(const pir_type *) types;
    PIR_VECTOR(const pir_attr *) items;
    PIR_VECTOR(pir_named_attr) entries;
    pir_buffer string;

    /* Dumps repeat the same text, which is parsed once and then found by its hash. */
    pir_table known_types;
    pir_table known_dicts;
    pir_arena dict_keys;
    pir_span last_name_attr;
    PIR_VECTOR(pir_unnamed_op) unnamed;
    pir_guess *guesses; /* by `history` */
    unsigned history;   /* some bits of the name of each of the last three plain ops */

    PIR_VECTOR(pir_value *) numbered;
    size_t number_limit;
    pir_map named;
    PIR_VECTOR(uint8_t) value_states; /* by value index; 0 if in scope, with its type */
} pir_text_parser;

/* Parses and verifies all that is left of `lx`, which lies in `source` or a copy of it. */
pir_module *pir_parse_text(pir_source *source, pir_lexer lx);
void pir_parser_free(pir_text_parser *ps);

/* Steps one level in, for the caller to step out of; fails past the limit. */
bool pir_parser_nest(pir_text_parser *ps, const char *what);

/* Call it with each op, once that is classified. */
static inline bool pir_leave_for_verifier(pir_text_parser *ps, pir_op *op)
{
    return pir_needs_no_check(op) || PIR_PUSH(ps->lx.ctx, &ps->to_check, op);
}

/* plain_op.c */

pir_shortcut pir_parse_plain_op(pir_text_parser *ps, pir_block *block);

/* excerpt.c */

/* Ends the errors that a part of a program would draw. */
#define PIR_TRY_EXCERPT "; to read a part of a program, give --excerpt"

/* Refuses a line that only an excerpt could have in place of an op. */
bool pir_check_whole(pir_text_parser *ps);
/* Skips all that is no op, and returns whether `block` has another. */
bool pir_find_next_op(pir_text_parser *ps, pir_block *block);
/* If the brace of `block` is there. */
void pir_skip_closing_brace(pir_text_parser *ps, const pir_block *block);
/* Adds the branch and the terminators that an op lacks. */
bool pir_complete_regions(pir_op *op);
void pir_complete_excerpt(pir_module *module);

/* wrapping.c */

/* Points out what a terminal or a mail program may have done to the text, which `lx` has read to
 * its end, or else up to an error. */
void pir_report_wrapping(const pir_lexer *lx, bool was_read);

/* types.c */
const pir_type *pir_parse_type(pir_text_parser *ps);

/* The same, and quicker if the type is that of `like`, which may be NULL. */
static inline const pir_type *pir_parse_likely_type(pir_text_parser *ps, const pir_value *like)
{
    pir_span rest = pir_rest(&ps->lx);
    const pir_type *type = like ? like->type : NULL;
    if (!type || type->kind != PIR_TYPE_TENSOR || rest.len < type->text.len ||
        !pir_span_equal((pir_span){rest.data, type->text.len}, type->text))
        return pir_parse_type(ps);
    ps->lx.p += type->text.len;
    return type;
}

/* attrs.c */

/* Parses a value that no row gives a kind. */
const pir_attr *pir_parse_attr(pir_text_parser *ps);
/* Parses `{key:value,...}` into ps->entries, in the kinds of `row`, which may be NULL. */
bool pir_parse_entries(pir_text_parser *ps, const pir_signature *row);

/* dicts.c */

/* Sets `*seen` if it has met this text before. What these two return is for pir_give_attrs. */
pir_attrs pir_parse_op_attrs(pir_text_parser *ps, const pir_signature *row,
                             const pir_known_dict **seen);
pir_attrs pir_known_attrs(pir_text_parser *ps, const pir_known_dict *known, pir_span name_attr);
bool pir_give_attrs(pir_text_parser *ps, pir_op *op, pir_attrs attrs);
/* Until this is called, ops may have a stand-in for their name attribute. */
bool pir_name_ops(pir_text_parser *ps);
const pir_dict *pir_parse_arg_attrs(pir_text_parser *ps);

/* values.c */
bool pir_parse_value_name(pir_text_parser *ps, pir_value_name *name);
/* With `untyped`, the value's type is a guess that its first typed use replaces. */
bool pir_define_value(pir_text_parser *ps, pir_value_name name, pir_value *value, bool untyped);
/* Parses `%name` with optional attributes, as a new argument of `block`. */
pir_value *pir_parse_arg(pir_text_parser *ps, pir_block *block, const pir_type *guess,
                         bool is_keyword);
/* Adds an argument that the text does not name. */
bool pir_add_unseen_arg(pir_text_parser *ps, pir_block *block, const pir_value *like);
/* Parses an operand of an op in `block`, and pushes it on ps->mentions. */
bool pir_parse_operand(pir_text_parser *ps, pir_block *block);
bool pir_parse_operand_type(pir_text_parser *ps, const pir_mention *operand);
void pir_end_scope(pir_text_parser *ps, const pir_block *block);

#endif
