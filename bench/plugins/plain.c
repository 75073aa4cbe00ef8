/* A heuristic with nothing but `estimate`, and a cheap one, so that the host's share shows most. */
#include "../../tests/plugins/wrong.c" /* NOLINT(bugprone-suspicious-include) */
