/* The copies that keep Paddle's own passes from going wrong on a program whose ends were edited. */
#ifndef PIR_TRANSFORMS_EDITS_COPIES_H
#define PIR_TRANSFORMS_EDITS_COPIES_H

#include "ir/builder.h"
#include "pirkit/pd.h"

/* An edit changes which op reads a shared buffer last, and what is read when the run ends. So this
 * ends the sharing wherever inplace_pass may overwrite such a buffer, and keeps equal outputs from
 * being merged. */
bool pir_add_needed_copies(pir_module *module);

#endif
