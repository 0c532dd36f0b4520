/* Pairs the dumps of a log. */
#include "pirkit/parse.h"

static bool has_passes(const pir_log *log)
{
    for (size_t i = 0; i < pir_log_num_dumps(log); i++)
        if (pir_log_dump(log, i)->pass)
            return true;
    return false;
}

const pir_dump *pir_log_step_to(const pir_log *log, size_t index)
{
    const pir_dump *earlier = index ? pir_log_dump(log, index - 1) : NULL;
    const pir_dump *later = pir_log_dump(log, index);
    if (!earlier || !later || !earlier->complete || !later->complete)
        return NULL;
    if (later->moment == PIR_DUMP_AFTER)
        return later;
    if (earlier->moment == PIR_DUMP_BEFORE)
        return earlier;
    return later->pass || earlier->pass || has_passes(log) ? NULL : later;
}

bool pir_log_gap_before(const pir_log *log, size_t index, size_t *earlier)
{
    const pir_dump *later = pir_log_dump(log, index);
    if (!later || later->moment != PIR_DUMP_BEFORE || !later->complete)
        return false;
    while (index-- > 0) {
        const pir_dump *dump = pir_log_dump(log, index);
        *earlier = index;
        if (dump->pass)
            return dump->moment == PIR_DUMP_AFTER && dump->complete;
    }
    return false;
}

const char *pir_log_unfinished_pass(const pir_log *log)
{
    const pir_dump *banner = pir_log_last_banner(log);
    size_t count = pir_log_num_dumps(log);
    const pir_dump *last = count ? pir_log_dump(log, count - 1) : NULL;
    /* Dumps that were shortened by hand are found under no banner. */
    if (banner && banner->pass)
        return !last || last->pass ? banner->pass : NULL;
    return last && (last->moment == PIR_DUMP_BEFORE || !last->complete) ? last->pass : NULL;
}
