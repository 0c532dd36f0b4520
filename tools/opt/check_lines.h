/* Puts new CHECK lines in the place of a test's old ones. */
#ifndef TOOLS_OPT_CHECK_LINES_H
#define TOOLS_OPT_CHECK_LINES_H

#include "opt/run_lines.h"

/* Appends the new test to `out`. `checks` has what --emit=checks gave for each of `runs`, and is
 * empty for one whose prefix an earlier one has. */
bool replace_checks(pir_context *ctx, const pir_source *test, const run_lines *runs,
                    const text *checks, text *out);

#endif
