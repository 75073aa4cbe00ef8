#include "search/course.h"

#include "base/array.h"

#include <string.h>

/* Drops every second event of the commonest kind. */
static void thin(CourseLog *log)
{
    Course *course = log->course;
    EventKind kind = 0;
    for (EventKind other = 1; other < EVENT_KINDS; other++)
        kind = log->kinds[other].kept > log->kinds[kind].kept ? other : kind;
    size_t count = 0;
    for (size_t i = 0, place = 0; i < course->event_count; i++) {
        Event event = course->events[i];
        if (event.kind != kind || place++ % 2 == 0)
            course->events[count++] = event;
        else if (event.serial > log->kinds[kind].last.serial && (int)place == log->kinds[kind].kept)
            log->kinds[kind].last = event;
    }
    course->event_count = count;
    log->kinds[kind].kept = (log->kinds[kind].kept + 1) / 2;
    log->kinds[kind].thinnings++;
}

static void insert(CourseLog *log, Event event)
{
    Course *course = log->course;
    if (!array_reserve(course->events, log->event_capacity, course->event_count + 1)) {
        log->out_of_memory = true;
        return;
    }
    size_t place = course->event_count++;
    for (; place > 0 && course->events[place - 1].serial > event.serial; place--)
        course->events[place] = course->events[place - 1];
    course->events[place] = event;
    log->kinds[event.kind].kept++;
    log->kinds[event.kind].last.serial = 0;
}

void course_add_event(CourseLog *log, Event event)
{
    if (log->course->event_count == MAX_EVENTS)
        thin(log);
    event.serial = ++log->serial;
    log->kinds[event.kind].last = event;
    if (log->kinds[event.kind].seen++ % (UINT64_C(1) << log->kinds[event.kind].thinnings) == 0)
        insert(log, event);
}

void course_finish(CourseLog *log)
{
    size_t count = log->course->event_count;
    for (EventKind kind = 0; kind < EVENT_KINDS; kind++)
        count += log->kinds[kind].last.serial != 0;
    if (count > MAX_EVENTS)
        thin(log);
    for (EventKind kind = 0; kind < EVENT_KINDS; kind++)
        if (log->kinds[kind].last.serial)
            insert(log, log->kinds[kind].last);
}

bool course_add_to_counter(CourseLog *log, const char *name, double amount)
{
    Course *course = log->course;
    for (size_t i = 0; i < course->counter_count; i++) {
        if (strcmp(course->counters[i].name, name) == 0) {
            course->counters[i].value += amount;
            return true;
        }
    }
    NamedCount counter = {.value = amount};
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (length == 0 || name[length] || length >= sizeof counter.name ||
        course->counter_count == MAX_COUNTERS)
        return false;
    memcpy(counter.name, name, length);
    if (array_reserve(course->counters, log->counter_capacity, course->counter_count + 1))
        course->counters[course->counter_count++] = counter;
    else
        log->out_of_memory = true;
    return true;
}
