/* The engine behind every mock made by cmock-host: queues, order, comparison and messages.
 * It is C89 and C++, and needs no stdio, no floating point and, by default, no heap.
 * Tests are mostly built without optimisation, so the smallest helpers on the path of every call are macros. */

#ifdef __SDCC
/* Conditions that the options make constant, and the code that they rule out. */
#pragma disable_warning 110
#pragma disable_warning 126
#endif

#include <limits.h>

#include "cmock_clauses.h"
#include "cmock_trace.h"

#include "features.c"
#include "system.c"
#include "pool.c"
#include "threads.c"
#include "places.c"
#include "unity.c"
#include "adapter.c"
#include "tables.c"
#include "wide.c"
#include "text.c"
#include "equality.c"
#include "report.c"
#include "failure.c"
#include "display.c"
#include "entry.c"
#include "layout.c"
#include "order.c"
#include "record.c"
#include "explain.c"
#include "arguments.c"
#include "set_up.c"
#include "ignoring.c"
#include "surplus.c"
#include "match.c"
#include "last_calls.c"
#include "call.c"
#include "copies.c"
#include "arguments_for_plugins.c"

/* What cmock_clauses.h declares. Tests in CMock's own syntax need none of it, and it takes two fifths of the compiler's time. */
#ifndef CMOCK_NO_CLAUSES
#include "probing.c"
#include "clauses.c"
#include "data_drafts.c"
#include "value_checks.c"
#include "number_checks.c"
#include "extents.c"
#include "data_checks.c"
#include "fills.c"
#include "standing.c"
#include "queueing.c"
#include "clause_rules.c"
#include "any_turn.c"
#include "services.c"
#include "members.c"
#include "leaving.c"
#endif

#include "messages.c"
#include "trace.c"
#include "life_cycle.c"
#include "tests.c"
