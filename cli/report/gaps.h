/* The records that settled results lack. */
#ifndef CLI_REPORT_GAPS_H
#define CLI_REPORT_GAPS_H

#include "report/results.h"

/* Empty if none are missing. */
StringBuilder results_gaps(const Results *results);

#endif
