/* What the engine does for the plugins `trace` and `suggest`, and for the runners of `cmock-host test`. */
#ifndef CMOCK_TRACE_H
#define CMOCK_TRACE_H

#include "cmock.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- For plugins ---- */

enum {
    CMOCK_TRACE_DATA = 1,      /* it is a pointer whose target may be read */
    CMOCK_TRACE_TEXT = 2,      /* that ends at a zero */
    CMOCK_TRACE_COUNTED = 4,   /* the next parameter counts its elements */
    CMOCK_TRACE_SIZED = 8,     /* the same, if they are bytes */
    CMOCK_TRACE_WRITABLE = 16,
    CMOCK_TRACE_INPUT = 32,    /* writable, but surely only read */
    CMOCK_TRACE_OUTPUT = 64    /* surely only written */
};

/* What a mock's tables do not say of a parameter. */
typedef struct {
    unsigned how;
    size_t bound;        /* in bytes, or 0 */
    const char *element; /* the type that it points to, as in a cast; or NULL */
} cmock_traced_t;

/* These tell the listener of a call, or without one print a note. `parameters` has a row for each. */
void cmock_trace_call(const cmock_call_t *call, const cmock_traced_t *parameters);
void cmock_trace_return(const cmock_call_t *call);

/* If CMOCK_LETS_THROUGH has let the call through, zeroes those of its outputs that have no value yet. */
void cmock_zero_outputs(cmock_call_t *call, const cmock_traced_t *parameters);

/* ---- For runners. Only an engine that is compiled with CMOCK_REPORTS_CALLS calls a listener. ---- */

typedef void (*cmock_listener_t)(const char *json, size_t length);
extern cmock_listener_t cmock_listener;

/* Tells `listener` of the last few calls, unless that is NULL or all were traced, and forgets them. */
void cmock_hand_over_calls(cmock_listener_t listener, int has_crashed);

#ifdef __cplusplus
}
#endif

#endif
