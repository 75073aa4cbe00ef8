#include "support/console.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static bool progress_is_shown;

static bool is_interactive(void)
{
    const char *terminal = getenv("TERM");
    int cause = errno; /* of a failed write, which is still to be reported */
    bool is_terminal = isatty(STDERR_FILENO);
    errno = cause;
    return is_terminal && !(terminal && strcmp(terminal, "dumb") == 0);
}

static void print_remark(const char *level, const char *text, void *context)
{
    (void)context;
    const char *no_colour = getenv("NO_COLOR");
    const char *colour = strcmp(level, "error") == 0     ? "31"
                         : strcmp(level, "warning") == 0 ? "33"
                                                         : "36";
    progress_is_shown |= is_interactive(); /* a worker cannot know */
    console_clear_progress();
    if (is_interactive() && !(no_colour && *no_colour))
        fprintf(stderr, "psolve: \033[1;%sm%s:\033[0m %s\n", colour, level, text);
    else
        fprintf(stderr, "psolve: %s: %s\n", level, text);
}

const Remarks console_remarks = {print_remark, NULL};

int console_refuse(const Error *error)
{
    print_remark("error", error->text, NULL);
    return error->out_of_memory || error->cannot_write ? EXIT_UNANSWERED : EXIT_BAD_INPUT;
}

void console_note_default_goal(void)
{
    print_remark("note", "no goal was given, so it is blank-last: 1 2 3 ... and then the blank",
                 NULL);
}

void console_progress(const char *format, ...)
{
    if (!is_interactive())
        return;
    va_list arguments;
    va_start(arguments, format);
    fputs("\r\033[K\033[?7l", stderr); /* a line that is too long is cut, not wrapped */
    vfprintf(stderr, format, arguments);
    fputs("\033[?7h", stderr);
    va_end(arguments);
    progress_is_shown = true;
}

void console_clear_progress(void)
{
    if (progress_is_shown)
        fputs("\r\033[K", stderr);
    progress_is_shown = false;
}

FILE *console_take_standard_output(Error *error)
{
    int descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!stream) {
        error_set(error, (Place){0}, "cannot write to standard output: %s", strerror(errno));
        return NULL;
    }
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    return stream;
}

int console_width(FILE *stream)
{
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col >= 60 ? size.ws_col : 80;
}

bool console_check_stream(FILE *stream, const char *name, Error *error)
{
    if (fflush(stream) == 0 && !ferror(stream))
        return true;
    error_set(error, (Place){0}, "cannot write to %s: %s", name, strerror(errno));
    error->cannot_write = true;
    return false;
}

int console_finish(int status)
{
    Error error;
    if (console_check_stream(stdout, "standard output", &error))
        return status;
    return console_refuse(&error);
}
