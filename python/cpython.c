#include "cpython.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define DEFINE(result, name, parameters) result(*name) parameters;
CPYTHON_FUNCTIONS(DEFINE)

PyObject *Py_None, *PyExc_BaseException, *PyExc_ValueError, *PyExc_RuntimeError;

extern const char probe_py[]; /* the build embeds it */

static char problem[2 * PATH_MAX];

#define explain(...) (snprintf(problem, sizeof problem, __VA_ARGS__), false)

static bool read_line(FILE *stream, char line[PATH_MAX])
{
    if (!stream || !fgets(line, PATH_MAX, stream))
        return false;
    line[strcspn(line, "\n")] = '\0';
    return true;
}

/* Only the interpreter knows its files: `python3` may be a link, or a script that picks another. */
static bool locate(char program[PATH_MAX], char library[PATH_MAX])
{
    char command[4096];
    snprintf(command, sizeof command, "\"${PSOLVE_PYTHON:-python3}\" -S -c '%s' </dev/null",
             probe_py);
    FILE *answer = popen(command, "re");
    bool answered = read_line(answer, program) && read_line(answer, library);
    if (answer)
        pclose(answer);
    const char *chosen = getenv("PSOLVE_PYTHON");
    if (!answered && chosen && *chosen)
        return explain("it needs Python, and PSOLVE_PYTHON names '%s', which does not run as one",
                       chosen);
    if (!answered)
        return explain("it needs Python, and `python3` does not run; install the package python3, "
                       "or name an interpreter in PSOLVE_PYTHON");
    return library[0] == '/' ||
           explain("%s %s, or name another Python in PSOLVE_PYTHON", program, library);
}

static bool look_up(void *library, const char *name, void *pointer)
{
    void *symbol = dlsym(library, name);
    memcpy(pointer, &symbol, sizeof symbol);
    return symbol || explain("this Python has no %s; name another in PSOLVE_PYTHON", name);
}

static bool look_up_exception(void *library, const char *name, PyObject **type)
{
    PyObject **variable;
    return look_up(library, name, &variable) && (*type = *variable);
}

static bool look_up_all(void *library)
{
#define LOOK_UP(result, name, parameters) look_up(library, #name, (void *)&(name)) &&
    return CPYTHON_FUNCTIONS(LOOK_UP) look_up(library, "_Py_NoneStruct", &Py_None) &&
           look_up_exception(library, "PyExc_BaseException", &PyExc_BaseException) &&
           look_up_exception(library, "PyExc_ValueError", &PyExc_ValueError) &&
           look_up_exception(library, "PyExc_RuntimeError", &PyExc_RuntimeError);
}

const char *cpython_start(void)
{
    char program[PATH_MAX], path[PATH_MAX];
    if (!locate(program, path))
        return problem;
    /* Extension modules such as NumPy's expect to find Python's symbols in the process. */
    void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    if (!library ? !explain("Python cannot be loaded: %s", dlerror()) : !look_up_all(library))
        return problem;

    /* Without a locale `python3` takes text as UTF-8, but an embedded Python would as ASCII. */
    int *utf8_mode = dlsym(library, "Py_UTF8Mode");
    if (utf8_mode)
        *utf8_mode = 1;
    Py_SetProgramName(Py_DecodeLocale(program, NULL)); /* from which it finds its environment */
    Py_InitializeEx(0);
    return NULL;
}
