/* The engine behind every mock made by cmock-host: queues, order, comparison and messages.
 * It is C89 and C++, and needs no stdio, no floating point and, by default, no heap.
 * Tests are mostly built without optimisation, so the smallest helpers on the path of every call are macros. */

#include <limits.h>

#include "cmock.h"

/* They cost some ROM and RAM, and change no verdict. */
#ifdef __OPTIMIZE_SIZE__
#define TAKES_SHORTCUTS 0
#else
#define TAKES_SHORTCUTS (!CMOCK_TERSE)
#endif

#include "port.c"
#include "pool.c"
#include "tables.c"
#include "wide.c"
#include "text.c"
#include "failure.c"
#include "equality.c"
#include "display.c"
#include "entry.c"
#include "layout.c"
#include "order.c"
#include "record.c"
#include "explain.c"
#include "arguments.c"
#include "criteria.c"
#include "set_up.c"
#include "ignoring.c"
#include "clauses.c"
#include "shortcut.c"
#include "call.c"
#include "life_cycle.c"
