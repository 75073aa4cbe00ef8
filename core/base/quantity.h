/* Numbers with and without units, from text and back. Each parser takes the whole text or fails. */
#ifndef BASE_QUANTITY_H
#define BASE_QUANTITY_H

#include <stdbool.h>
#include <stdint.h>

bool parse_flag(const char *text, bool *flag);         /* true, false, yes, no, on, off */
bool parse_real(const char *text, double *number);     /* finite: 1.5, -2e3 */
bool parse_whole(const char *text, int64_t *number);   /* 12, 1e9, 1_000_000, 20.0 */
bool parse_seconds(const char *text, double *seconds); /* 30, 50ms, 30s, 5m, 1.5h, 2d */
bool parse_bytes(const char *text, int64_t *bytes);    /* 512MB, 2GiB; the unit is required */

typedef struct {
    char text[32];
} Quantity;

Quantity format_count(uint64_t count);   /* 1,234,567 */
Quantity format_cost(double cost);       /* 1,234 or 9.996429 */
Quantity format_seconds(double seconds); /* 12 us, 3.40 s, 2.5 h */
Quantity format_bytes(uint64_t bytes);   /* 200 MB */

#endif
