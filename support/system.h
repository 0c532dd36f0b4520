/* All that the library and the tools ask of the operating system. A port starts with system.c.
 *
 * A call that fails returns false, NULL or -1, and leaves the cause in errno. */
#ifndef PIR_SUPPORT_SYSTEM_H
#define PIR_SUPPORT_SYSTEM_H

#include "pirkit/base.h"

#include <stdio.h>

enum {
    PIR_MAX_PATH = 4096,
    PIR_HUGE_PAGE = 2 << 20,
};

/* Memory */

/* Returns zeroed memory, which costs nothing until it is touched. Release it with pir_unmap. */
void *pir_reserve_pages(size_t size);
void pir_unmap(void *memory, size_t size);
void pir_prefer_huge_pages(void *memory, size_t size);
/* Gives back the pages that lie wholly in the range. Those of a file are read again if need be, and
 * the contents of others are lost. */
void pir_drop_pages(const void *memory, size_t size);

/* Names of files */

typedef enum pir_file_kind {
    PIR_NO_FILE,
    PIR_REGULAR_FILE,
    PIR_FOLDER,
    PIR_SPECIAL_FILE, /* a pipe, a device or a socket */
} pir_file_kind;

/* Follows symbolic links. */
pir_file_kind pir_kind_of_file(const char *path);
/* Whether both exist and are one file. Either may be NULL. */
bool pir_same_file(const char *a, const char *b);
/* Whether `path` itself stands for some process's open descriptor, as /dev/fd/3 does. */
bool pir_path_is_descriptor(const char *path);
bool pir_read_link(const char *path, char target[PIR_MAX_PATH]);
bool pir_real_path(const char *path, char real[PIR_MAX_PATH]);

/* Calls `visit` with each name, in alphabetical order. */
bool pir_list_folder(const char *path, void (*visit)(const char *name, void *user), void *user);
/* One that exists will do. */
bool pir_create_folder(const char *path);
const char *pir_temporary_folder(void);
/* Replaces the six X at the end of `path`. Only its owner may enter the folder. */
bool pir_create_unique_folder(char *path);
/* With all that is in it. */
void pir_remove_folder(const char *path);

/* Open files. "-" is the standard input or output. */

int pir_open_input(const char *path);
/* The size of a regular file, or 0 for any other. */
bool pir_size_of_file(int file, size_t *size);
/* For reading. Release it with pir_unmap. */
void *pir_map_file(int file, size_t size);
/* Returns the number of bytes read, which is 0 at the end. */
ptrdiff_t pir_read_some(int file, char *data, size_t size);

/* Appends to a pipe, a device or a descriptor. */
int pir_open_stream(const char *path);
/* Opens a new file beside `target`, to be renamed to it, and writes its name into `temporary`. It
 * takes the permissions of the old one, which must be writable. */
int pir_open_replacement(const char *target, char *temporary, size_t size);
bool pir_write_all(int file, const char *data, size_t size);
/* Waits until the contents are on the disk. */
bool pir_sync(int file);
bool pir_close(int file);

bool pir_is_terminal(FILE *stream);
/* Makes a write past the limit on file sizes fail like any other, and not end the process. */
void pir_survive_size_limit(void);

/* Interrupts: the signals with which a user or a parent ends a process */

typedef unsigned pir_interrupts;

/* Makes those wait that would end the process, and returns them. */
pir_interrupts pir_hold_interrupts(void);
bool pir_is_interrupted(pir_interrupts held);
/* One that has come takes effect now. */
void pir_release_interrupts(pir_interrupts held);

/* Processes, which only the tools start */

typedef int pir_process;

/* Runs `words`, which end in NULL, as the arguments of the shell, in a process group of its own. It
 * reads nothing, writes to the new file `output`, and does not hold the interrupts. */
pir_process pir_start_shell(char *const *words, const char *output, pir_interrupts held);
/* Waits for at most `seconds`, or until an interrupt comes. If the process has ended, sets `status`
 * as a shell would, and returns true. */
bool pir_await(pir_process process, double seconds, pir_interrupts held, int *status);
/* Kills its group. Every process that was started needs this. */
void pir_end_process(pir_process process);
/* Calls `job` in a copy of this process, passes its standard output to `write`, and returns its
 * status. */
int pir_run_apart(int (*job)(void *user), void *user, pir_write_fn *write, void *sink);

/* Shared libraries */

/* On failure, sets `why`. */
void *pir_open_library(const char *path, const char **why);
void *pir_library_symbol(void *library, const char *name);
void pir_close_library(void *library);

/* Clocks and the locale */

double pir_wall_seconds(void);
double pir_thread_seconds(void);

/* Returns the thread's locale, for pir_leave_c_locale. */
void *pir_enter_c_locale(void);
void pir_leave_c_locale(void *callers);

#endif
