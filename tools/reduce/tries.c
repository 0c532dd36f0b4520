#include "reduce/tries.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    SIGNALLED = 128, /* and the signal's number, in a shell's status */
    OPEN_FOLDERS = 16,
};

static const char output_name[] = ".output";

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool fail(const tester *t, const char *place, const char *what, int error)
{
    pir_report(t->ctx, PIR_ERROR, (pir_location){place}, "cannot %s: %s", what, strerror(error));
    return false;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk)
{
    (void)about;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

static void remove_folder(char *path)
{
    if (path)
        nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(path);
}

bool start_tester(tester *t)
{
    static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};
    struct sigaction action;
    signal(SIGCHLD, SIG_DFL);
    sigemptyset(&t->awaited);
    sigaddset(&t->awaited, SIGCHLD);
    for (size_t i = 0; i < PIR_COUNT_OF(interrupts); i++)
        if (sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&t->awaited, interrupts[i]);
    sigprocmask(SIG_BLOCK, &t->awaited, &t->old_mask);

    const char *parent = getenv("TMPDIR") && *getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir;
    t->folder = format_text("%s/" TOOL_NAME "-XXXXXX", parent);
    if (mkdtemp(t->folder))
        return true;
    fail(t, parent, "make a folder here", errno);
    free(t->folder);
    t->folder = NULL;
    return false;
}

void end_tester(tester *t)
{
    remove_folder(t->folder);
    if (t->interrupt)
        raise(t->interrupt);
    sigprocmask(SIG_SETMASK, &t->old_mask, NULL);
}

/* A command is the name of a program here, or else a line for the shell, which gets the file as
 * $1, or else at its end. */
static int spawn_test(const tester *t, trial *started, char *file, const char *output)
{
    struct stat about;
    bool is_file = stat(t->command, &about) == 0 && S_ISREG(about.st_mode);
    char *program = format_text("%s%s", t->command[0] == '/' ? "" : "./", t->command);
    char *line = format_text("%s%s", is_file ? "\"$0\"" : t->command,
                             is_file || !strstr(t->command, "$1") ? " \"$1\"" : "");
    char *words[] = {"sh", "-c", line, is_file ? program : "sh", file, NULL};
    posix_spawn_file_actions_t files;
    posix_spawnattr_t process;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_init(&process);
    posix_spawnattr_setsigmask(&process, &t->old_mask);
    posix_spawnattr_setflags(&process, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    int error = posix_spawn(&started->process, "/bin/sh", &files, &process, words, environ);
    posix_spawnattr_destroy(&process);
    posix_spawn_file_actions_destroy(&files);
    free(line);
    free(program);
    return error;
}

bool start_trial(tester *t, trial *started, pir_module *candidate)
{
    *started = (trial){candidate, format_text("%s/%zu", t->folder, ++t->num_started)};
    char *file = format_text("%s/%s", started->folder, t->file_name);
    char *output = format_text("%s/%s", started->folder, output_name);
    bool ok = (mkdir(started->folder, 0700) == 0 || fail(t, started->folder, "make it", errno)) &&
              pir_module_save(candidate, file, &t->save);
    started->start = now();
    int error = ok ? spawn_test(t, started, file, output) : 0;
    free(output);
    free(file);
    return ok && (!error || fail(t, NULL, "run the test", error));
}

/* The process is left unreaped, so that its number still names its group. */
static bool has_ended(trial *running)
{
    siginfo_t end = {0};
    if (waitid(P_PID, (id_t)running->process, &end, WEXITED | WNOHANG | WNOWAIT) || !end.si_pid)
        return false;
    running->seconds = now() - running->start;
    running->status = end.si_status + (end.si_code == CLD_EXITED ? 0 : SIGNALLED);
    return true;
}

outcome await_trial(tester *t, trial *running, double limit)
{
    for (double wait = 0;; wait = running->start + limit - now()) {
        struct timespec pause = {wait >= 1, wait > 0 && wait < 1 ? (long)(wait * 1e9) : 0};
        int came = sigtimedwait(&t->awaited, NULL, &pause);
        if (came > 0 && came != SIGCHLD) {
            t->interrupt = came;
            return INTERRUPTED;
        }
        if (has_ended(running))
            return running->status ? LACKS_FAULT : HAS_FAULT;
        if (wait < 0)
            return TIMED_OUT;
    }
}

void show_output(const trial *ended, FILE *stream)
{
    char *path = format_text("%s/%s", ended->folder, output_name);
    FILE *output = fopen(path, "r");
    for (int c; output && (c = getc(output)) != EOF;)
        putc(c, stream);
    if (output)
        fclose(output);
    free(path);
}

void end_trial(trial *started)
{
    if (started->process) {
        kill(-started->process, SIGKILL);
        waitpid(started->process, NULL, 0);
    }
    remove_folder(started->folder);
    pir_module_destroy(started->candidate);
}
