/* The whole API. docs/c-api.md is its guide. */
#ifndef PIRKIT_PIRKIT_H
#define PIRKIT_PIRKIT_H

#include "pirkit/analysis.h"
#include "pirkit/builder.h"
#include "pirkit/diff.h"
#include "pirkit/model.h"
#include "pirkit/ops.h"
#include "pirkit/parse.h"
#include "pirkit/passes.h"
#include "pirkit/pd.h"
#include "pirkit/plugin.h"
#include "pirkit/print.h"
#include "pirkit/reduce.h"
#include "pirkit/rules.h"
#include "pirkit/support.h"

#endif
