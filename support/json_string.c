#include "support/json_string.h"

#include <stdalign.h>
#include <yajl/yajl_gen.h>

/* yajl does not check its allocations. A generator makes two small ones, which come from here. */
typedef struct stack_memory {
    alignas(16) char bytes[4096];
    size_t used;
} stack_memory;

static void *take(void *user, size_t size)
{
    stack_memory *memory = user;
    void *taken = memory->bytes + memory->used;
    memory->used += (size + 15) & ~(size_t)15;
    return memory->used <= sizeof memory->bytes ? taken : NULL;
}

static void *never_grow(void *user, void *old, size_t size)
{
    (void)user, (void)old, (void)size;
    return NULL;
}

static void keep(void *user, void *old)
{
    (void)user, (void)old;
}

static void put(void *out, const char *text, size_t len)
{
    pir_put_bytes(out, text, len);
}

bool pir_put_json_string(pir_buffer *out, pir_span text)
{
    stack_memory memory;
    memory.used = 0;
    yajl_gen generator = yajl_gen_alloc(&(yajl_alloc_funcs){take, never_grow, keep, &memory});
    return generator && yajl_gen_config(generator, yajl_gen_print_callback, put, out) &&
           yajl_gen_config(generator, yajl_gen_validate_utf8, 1) &&
           yajl_gen_string(generator, (const unsigned char *)text.data, text.len) ==
               yajl_gen_status_ok;
}
