/* A heuristic's callbacks. */
#include "script.h"

#include <math.h>
#include <string.h>

static void estimate_many(const psolve_puzzle *puzzle, const psolve_tile *boards, size_t count,
                          double *estimates, const void *self)
{
    const Script *script = ((const Self *)self)->script;
    size_t bytes = count * (size_t)puzzle->cells * sizeof *boards;
    int lock = lock_python();
    /* A copy, since the script may keep it or write to it. */
    PyObject *answer = PyObject_CallMethod(script->object, "estimate_many", "N",
                                           PyByteArray_FromStringAndSize(boards, (ssize_t)bytes));
    if (answer) {
        memcpy(estimates, PyBytes_AsString(answer), count * sizeof *estimates);
    } else {
        report_exception(script);
        for (size_t i = 0; i < count; i++)
            estimates[i] = NAN;
    }
    Py_DecRef(answer);
    PyGILState_Release(lock);
}

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    const Script *script = ((const Self *)self)->script;
    double value = -1;
    int lock = lock_python();
    PyObject *board = tiles_to_python(puzzle, tiles),
             *answer =
                 board ? PyObject_CallFunctionObjArgs(script->estimate, board, script->puzzle, NULL)
                       : NULL;
    if (answer)
        value = PyFloat_AsDouble(answer);
    if (value == -1 && PyErr_Occurred()) {
        if (answer) {
            PyErr_Clear();
            PyObject_CallMethod(script->object, "refuse", "sOs", "estimate", answer, "a number");
        }
        report_exception(script);
        value = NAN;
    }
    Py_DecRef(answer);
    Py_DecRef(board);
    PyGILState_Release(lock);
    return value;
}

bool describe_heuristic(Script *script, PyObject *fields)
{
    int admissible, consistent, has_one, has_many;
    if (!PyArg_ParseTuple(fields, "pppp", &admissible, &consistent, &has_one, &has_many))
        return false;
    psolve_heuristic *heuristic = &script->heuristic;
    heuristic->admissible = admissible;
    heuristic->consistent = consistent;
    heuristic->estimate = has_one ? estimate : NULL;
    heuristic->estimate_many = has_many ? estimate_many : NULL;
    return true;
}
