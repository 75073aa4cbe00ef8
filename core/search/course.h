/* The course of a search, for its record: the strategy's counters, and the moments at which
 * something changed. */
#ifndef SEARCH_COURSE_H
#define SEARCH_COURSE_H

#include <psolve/search.h>

enum { MAX_COUNTERS = 32, MAX_EVENTS = 1000 };

typedef struct {
    char name[32];
    double value;
} NamedCount;

#define EVENT_NAMES "iteration|solution|bound"
typedef enum { EVENT_ITERATION, EVENT_SOLUTION, EVENT_BOUND, EVENT_KINDS } EventKind;

typedef struct {
    EventKind kind;
    uint64_t serial; /* among all events, from 1 */
    double value, seconds;
    psolve_counts counts;
} Event;

/* Both arrays are from malloc. They are not charged to the search, whose figures they must not
 * change. */
typedef struct {
    NamedCount *counters;
    Event *events;
    size_t counter_count, event_count;
} Course;

/* Starts as {.course = ...}. Of each kind it keeps every 2^thinnings-th event, and the last. */
typedef struct {
    Course *course;
    size_t counter_capacity, event_capacity;
    uint64_t serial;
    struct {
        uint64_t seen;
        int kept, thinnings;
        Event last; /* if that was not kept; else its serial is 0 */
    } kinds[EVENT_KINDS];
    bool out_of_memory;
} CourseLog;

void course_add_event(CourseLog *log, Event event);

/* False if the name is not valid, or is one too many. */
bool course_add_to_counter(CourseLog *log, const char *name, double amount);

/* After the last event. */
void course_finish(CourseLog *log);

#endif
