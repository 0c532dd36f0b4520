/* What single lines of a log look like. */
#ifndef PIR_PARSER_LOG_LINES_H
#define PIR_PARSER_LOG_LINES_H

#include "parser/scan.h"

/* Takes colour codes and zero-width characters out of `text`, and makes no-break spaces plain.
 * Each line keeps its length. */
void pir_erase_invisibles(char *text, size_t len);

/* Where the op on this line starts, as in `(%0, %1) = `; NULL if there is none. */
const char *pir_find_op_start(pir_span line);

/* The shape pass logs lone ops in a notation of its own, as `"pd_op.exp(op_7)"`. */
bool pir_is_shape_pass_op(pir_span line);

/* Whether the line was meant as an op, even if a part of it is misspelt or missing. */
bool pir_resembles_op(pir_span line);

/* Whether the line is the `builtin.module` op, which some printers put above a program. */
bool pir_is_wrapper(pir_span line);

/* Whether the line stands for lines that were left out, as `...` does. */
bool pir_is_elision(pir_span line);

/* Whether the line opens or closes a block of code in Markdown. */
bool pir_is_fence(pir_span line);

/* The length of the start of `line` that looks like `prefix`, with any digits for its digits and
 * any spaces for its spaces, and of one space after it; 0 if it does not. */
size_t pir_match_prefix(pir_span line, pir_span prefix);

/* The length of a prefix like `I1231 05:03:53.739137  6380 file.cc:50] `, or 0. */
size_t pir_glog_prefix_len(pir_span line);

/* Whether the line holds one of the two rules around a banner's title. */
bool pir_is_rule(pir_span line);

/* Returns `line` without its comment. `in_string` says whether a string is open at its start, and
 * is updated. */
pir_span pir_strip_comment(pir_span line, bool *in_string);

static inline bool pir_is_comment(pir_span line)
{
    return pir_span_starts_with(pir_trim(line), "//");
}

static inline bool pir_ends_with(pir_span line, char c)
{
    line = pir_trim(line);
    return line.len && line.data[line.len - 1] == c;
}

static inline bool pir_is_op(pir_span line)
{
    return pir_find_op_start(line) || pir_resembles_op(line);
}

#endif
