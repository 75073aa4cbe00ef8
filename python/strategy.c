/* A strategy's callbacks. */
#include "handles.h"

/* A callback in progress. A sub-search may start another within it. */
typedef struct {
    Script *script;
    Running outer;
    int lock;
} Call;

static Call enter(psolve_search *search)
{
    Call call = {((Self *)search->self)->script, running, lock_python()};
    const Handle *handle = (const Handle *)call.script->search;
    running = (Running){search, handle ? handle->serial : 0};
    return call;
}

/* Takes over the answer. An exception after the search has stopped only unwinds the script. */
static void leave(Call call, PyObject *answer)
{
    if (PyErr_Occurred()) {
        call.script->failed = true;
        if (!running.search->stopped)
            report_exception(call.script);
        PyErr_Clear();
    }
    Py_DecRef(answer);
    running = call.outer;
    PyGILState_Release(call.lock);
}

static PyObject *settings_to_python(const psolve_settings *settings)
{
    const psolve_move *order = settings->move_order;
    return Py_BuildValue("llli(iiii)iii", settings->g_weight, settings->h_weight,
                         settings->weight_scale, settings->depth_limit, order[0], order[1],
                         order[2], order[3], settings->duplicates, settings->goal_test,
                         settings->tie_break);
}

/* Makes the board's Search, and gives it to the script's `begin` or `run`. */
static void start_board(psolve_search *search, const char *function)
{
    static uint64_t serial; /* under Python's lock */
    Call call = enter(search);
    Script *script = call.script;
    Py_DecRef(script->search);
    script->failed = false;
    script->search = PyObject_CallMethod(script->object, "new_search", "NNi",
                                         tiles_to_python(search->puzzle, search->start),
                                         settings_to_python(search->settings), search->optimal);
    Handle *handle = (Handle *)script->search;
    if (handle) {
        handle->serial = running.serial = ++serial;
        handle->tree = search->tree;
    }
    leave(call,
          handle ? PyObject_CallMethod(script->object, "start", "sO", function, handle) : NULL);
}

static void begin(psolve_search *search)
{
    start_board(search, "begin");
}

static void run(psolve_search *search)
{
    start_board(search, "run");
}

static psolve_node select_node(psolve_search *search)
{
    const Script *script = ((Self *)search->self)->script;
    if (script->failed)
        return PSOLVE_NO_NODE;
    if (script->select == Py_None)
        return psolve_pop(search->tree);
    Call call = enter(search);
    psolve_node node = PSOLVE_NO_NODE;
    PyObject *answer = PyObject_CallFunctionObjArgs(script->select, script->search, NULL);
    if (answer && answer != Py_None && !node_from_python(answer, &node)) {
        PyErr_Clear();
        PyObject_CallMethod(script->object, "refuse", "sOs", "select", answer, "a node or None");
    }
    leave(call, answer);
    return node;
}

static void expand(psolve_search *search, psolve_node node)
{
    Call call = enter(search);
    const Script *script = call.script;
    PyObject *handle = PyLong_FromLong(node),
             *answer =
                 handle ? PyObject_CallFunctionObjArgs(script->expand, script->search, handle, NULL)
                        : NULL;
    Py_DecRef(handle);
    leave(call, answer);
}

static void review(psolve_review *run, const void *self)
{
    const Script *script = ((const Self *)self)->script;
    int duplicates, optimal, complete, lock = lock_python();
    PyObject *answer =
        PyObject_CallMethod(script->object, "review", "NNiiiiii", options_to_python(self),
                            settings_to_python(run->settings), run->admissible, run->consistent,
                            run->duplicates_given, run->duplicates, run->optimal, run->complete);
    if (answer && PyArg_ParseTuple(answer, "ippzd", &duplicates, &optimal, &complete, &run->endless,
                                   &run->bound)) {
        run->duplicates = (psolve_duplicates)duplicates;
        run->optimal = optimal;
        run->complete = complete;
    } else {
        report_exception(script);
    }
    Py_DecRef(answer); /* the script's object keeps the text */
    PyGILState_Release(lock);
}

bool describe_strategy(Script *script, PyObject *fields)
{
    int optimal, complete, has_run, has_tree, has_review, order, duplicates;
    if (!PyArg_ParseTuple(fields, "pppppii", &optimal, &complete, &has_run, &has_tree, &has_review,
                          &order, &duplicates))
        return false;
    psolve_strategy *strategy = &script->strategy;
    strategy->optimal = optimal;
    strategy->complete = complete;
    strategy->order = (psolve_order)order;
    strategy->duplicates = (psolve_duplicates)duplicates;
    strategy->uses = PSOLVE_USES_HEURISTIC | PSOLVE_USES_WEIGHTS |
                     (has_run && has_tree ? PSOLVE_USES_TREE | PSOLVE_USES_PRIORITY : 0);
    strategy->review = has_review ? review : NULL;
    if (has_run) {
        strategy->run = run;
    } else {
        strategy->begin = begin;
        strategy->select = select_node;
        strategy->expand = expand;
    }
    return true;
}
