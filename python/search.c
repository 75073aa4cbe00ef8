/* The methods of Search. */
#include "handles.h"

static PyObject *estimate(PyObject *self, PyObject *board)
{
    psolve_search *search = live_search_of(self);
    psolve_tile tiles[PSOLVE_MAX_CELLS];
    if (!search || !tiles_from_python(board, search->puzzle->cells, tiles))
        return NULL;
    psolve_poll(search);
    return PyFloat_FromDouble(psolve_estimate(search, tiles));
}

static PyObject *estimate_many(PyObject *self, PyObject *argument)
{
    psolve_search *search = live_search_of(self);
    PyObject *boards = search ? PySequence_Tuple(argument) : NULL, *list = NULL;
    if (!boards)
        return NULL;
    size_t count = (size_t)PyTuple_Size(boards), cells = (size_t)search->puzzle->cells, read = 0;
    double *estimates =
        psolve_resize(search, NULL, 1 + count * (sizeof(double) + cells * sizeof(psolve_tile)));
    psolve_tile *tiles = estimates ? (psolve_tile *)(estimates + count) : NULL;
    while (
        tiles && read < count &&
        tiles_from_python(PyTuple_GetItem(boards, (ssize_t)read), (int)cells, tiles + read * cells))
        read++;
    if (tiles && read == count) {
        psolve_estimate_many(search, tiles, count, estimates);
        list = reals_to_python(estimates, count);
    }
    psolve_resize(search, estimates, 0);
    Py_DecRef(boards);
    return tiles ? list : raise_error(stopped_error, "the search has stopped");
}

static PyObject *count(PyObject *self, PyObject *arguments)
{
    psolve_search *search = live_search_of(self);
    long expanded, generated;
    if (!search || !PyArg_ParseTuple(arguments, "ll:count", &expanded, &generated))
        return NULL;
    if (expanded < 0 || generated < 0)
        return raise_error(PyExc_ValueError, "a count cannot be negative");
    return flag(psolve_count(search, (psolve_counts){(uint64_t)expanded, (uint64_t)generated}));
}

static PyObject *poll(PyObject *self, PyObject *unused)
{
    psolve_search *search = live_search_of(self);
    return search ? flag(psolve_poll(search)) : NULL;
}

static PyObject *hand_in(PyObject *self, PyObject *given,
                         void (*call)(psolve_search *, const psolve_move *, size_t))
{
    psolve_search *search = search_of(self);
    PyObject *moves = search ? moves_from_python(given) : NULL;
    if (!moves)
        return NULL;
    call(search, MOVES_IN(moves), (size_t)PyBytes_Size(moves));
    Py_DecRef(moves);
    return none();
}

static PyObject *solved(PyObject *self, PyObject *moves)
{
    return hand_in(self, moves, psolve_solved);
}

static PyObject *offer(PyObject *self, PyObject *moves)
{
    return hand_in(self, moves, psolve_offer);
}

static PyObject *exhausted(PyObject *self, PyObject *unused)
{
    psolve_search *search = search_of(self);
    if (search)
        psolve_exhausted(search);
    return search ? none() : NULL;
}

static PyObject *prove(PyObject *self, PyObject *arguments)
{
    psolve_search *search = search_of(self);
    double bound;
    if (!search || !PyArg_ParseTuple(arguments, "d:prove", &bound))
        return NULL;
    psolve_prove(search, bound);
    return none();
}

static PyObject *iteration(PyObject *self, PyObject *arguments)
{
    psolve_search *search = live_search_of(self);
    double bound, expected_nodes = 0;
    if (!search || !PyArg_ParseTuple(arguments, "d|d:iteration", &bound, &expected_nodes))
        return NULL;
    psolve_iteration(search, bound, expected_nodes);
    return none();
}

static PyObject *add_counter(PyObject *self, PyObject *arguments)
{
    psolve_search *search = search_of(self);
    const char *name;
    double amount;
    if (!search || !PyArg_ParseTuple(arguments, "sd:add_counter", &name, &amount))
        return NULL;
    psolve_add_counter(search, name, amount);
    return none();
}

static PyObject *random_number(PyObject *self, PyObject *unused)
{
    psolve_search *search = live_search_of(self);
    return search ? PyFloat_FromDouble(psolve_random(search)) : NULL;
}

static PyObject *new_tree(PyObject *self, PyObject *arguments)
{
    psolve_search *search = live_search_of(self);
    psolve_tile root[PSOLVE_MAX_CELLS];
    PyObject *board;
    int order;
    if (!search || !PyArg_ParseTuple(arguments, "Oi", &board, &order) ||
        !tiles_from_python(board, search->puzzle->cells, root))
        return NULL;
    return new_handle(tree_type, psolve_new_tree(search, root, (psolve_order)order), NULL);
}

static PyObject *new_walk(PyObject *self, PyObject *unused)
{
    psolve_search *search = live_search_of(self);
    return search ? new_handle(walk_type, NULL, psolve_new_walk(search, NULL)) : NULL;
}

static PyObject *subsearch(PyObject *self, PyObject *arguments)
{
    psolve_search *search = live_search_of(self);
    psolve_tile start[PSOLVE_MAX_CELLS], goal[PSOLVE_MAX_CELLS];
    psolve_subsearch question = {sizeof question, .start = start, .goal = goal};
    PyObject *from, *to;
    if (!search ||
        !PyArg_ParseTuple(arguments, "sOOiiki", &question.run, &from, &to, &question.width,
                          &question.height, &question.node_limit, &question.depth_limit))
        return NULL;
    int width = question.width, height = question.height;
    if (width < 1 || width > PSOLVE_MAX_SIDE || height < 1 || height > PSOLVE_MAX_SIDE)
        return raise_error(PyExc_ValueError, "no board has that size");
    if (!tiles_from_python(from, width * height, start) ||
        !tiles_from_python(to, width * height, goal))
        return NULL;
    PyObject *moves = psolve_run_subsearch(search, &question) == PSOLVE_SOLVED
                          ? moves_to_python(question.moves, question.length)
                          : none();
    psolve_resize(search, question.moves, 0);
    return moves;
}

GETTER(stopped, psolve_search, search_of, flag(it->stopped))
GETTER(expanded, psolve_search, search_of, Py_BuildValue("k", it->counts.expanded))
GETTER(generated, psolve_search, search_of, Py_BuildValue("k", it->counts.generated))

/* The Search of psolve.py wraps those whose names start with an underscore. */
const PyMethodDef search_methods[] = {
    {"estimate", estimate, METH_O},
    {"estimate_many", estimate_many, METH_O},
    {"_count", count, METH_VARARGS},
    {"poll", poll, METH_NOARGS},
    {"solved", solved, METH_O},
    {"offer", offer, METH_O},
    {"exhausted", exhausted, METH_NOARGS},
    {"prove", prove, METH_VARARGS},
    {"iteration", iteration, METH_VARARGS},
    {"_add_counter", add_counter, METH_VARARGS},
    {"random", random_number, METH_NOARGS},
    {"_new_tree", new_tree, METH_VARARGS},
    {"new_walk", new_walk, METH_NOARGS},
    {"_subsearch", subsearch, METH_VARARGS},
    {0},
};
const PyGetSetDef search_attributes[] = {
    {"stopped", get_stopped}, {"expanded", get_expanded}, {"generated", get_generated}, {0}};
