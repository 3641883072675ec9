/* What the engine does for the clauses of MOCK_EXPECT. Tests include cmock_fluent.h. */
#ifndef CMOCK_CLAUSES_H
#define CMOCK_CLAUSES_H

#include "cmock.h"

#ifndef CMOCK_EXCLUDE_SETJMP
#include <setjmp.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- For plugins' clauses ---- */

/* Fails the test if another clause of the expectation is in the same group. */
void cmock_join_group(const char *group);
/* Says how many calls the expectation wants, unless it has a count of its own. That may not be smaller. */
void cmock_default_count(size_t count);
/* Has the expectation, and those next to it that do the same, matched by their arguments and not by their place. */
void cmock_any_turn(void);

/* The types that a clause's values can have besides C's own. Each holds a copy that lasts as long as the expectation. */
typedef struct { const void *cmock_items; size_t size, count; } cmock_values_t;
#define CMOCK_VALUE(values, index) ((const void *)((const char *)(values).cmock_items + (size_t)(index) * (values).size))

typedef const char *cmock_text_t;
typedef const void *cmock_bytes_t;
typedef const void *cmock_result_t, *cmock_argument_t;
typedef cmock_values_t cmock_results_t, cmock_arguments_t;

/* A variable, and a value for it. */
typedef struct { void *cmock_to; cmock_values_t cmock_from; } cmock_assignment_t;

/* Arguments for the function that a parameter points to. */
typedef void (*cmock_invoker_t)(const void *callee, void *arguments);
typedef struct { cmock_invoker_t cmock_invoker; void *cmock_arguments; } cmock_invocation_t;

/* How an argument becomes the result. The kinds are those of a `how`, or 0 for what is no number. */
typedef void (*cmock_real_converter_t)(void *to, unsigned kind, size_t size, const cmock_number_t *from);
typedef struct { unsigned cmock_from, cmock_to; cmock_real_converter_t cmock_real; } cmock_conversion_t;

/* A member of the struct that a parameter is or points to, and a value for it. */
typedef const struct cmock_member *cmock_member_t;
void cmock_match_member(cmock_call_t *call, int parameter, cmock_member_t member);
void cmock_write_member(cmock_call_t *call, int parameter, cmock_member_t member);

/* Whether `text` holds `part`. It is false if either is null. */
int cmock_has_text(const char *text, const char *part);
/* How many elements a pointer has by the call's size parameter, or (size_t)-1 if nothing is sure to tell. */
size_t cmock_passed_count(const cmock_call_t *call, int parameter, unsigned traits);
/* Has a string checked for `part`, as far as the call passes it. */
void cmock_check_contains(int parameter, unsigned traits, const char *part);

#if CMOCK_PASSES_STRUCTS
void cmock_assign(cmock_assignment_t assignment);
void cmock_invoke(cmock_call_t *call, int parameter, cmock_invocation_t invocation);
void cmock_return_argument(cmock_call_t *call, int parameter, cmock_conversion_t conversion);

/* Like cmock_show_value, with commas between the values. */
const char *cmock_show_values(const cmock_call_t *call, int parameter, cmock_values_t values, char *out, size_t size);
#endif

/* ---- For the macros in cmock_typed.h ---- */

#if CMOCK_PASSES_STRUCTS
/* `slot` is the parameter whose type they have, or else CMOCK_RESULT. Wider integers are narrowed if they fit. */
cmock_values_t cmock_hold_values(int slot, const volatile void *items, size_t size, size_t count);
#endif

/* Returns a copy that lasts as long as the expectation. */
void *cmock_hold_bytes(const void *bytes, size_t size);

/* Like cmock_keep_text, but the copy lasts to the end of the test, as a callback may keep the pointer. */
void cmock_keep_text_for_test(void *pointer);

/* Where a member lies, as found in a struct of zeros. */
typedef struct {
    const char *cmock_path;
    const void *cmock_whole;
    size_t cmock_whole_size; /* 0 if it ends in a flexible array */
    const volatile void *cmock_at; /* NULL for an integer whose bits have been set instead */
    size_t cmock_size;
    unsigned cmock_how; /* its kind if it is a number, and CMOCK_CHARACTERS, and CMOCK_WITH_COUNT for an array */
    cmock_floating_t cmock_floating;
} cmock_place_t;

/* Fails the test if the path follows a pointer. */
int cmock_is_member_path(int parameter, const char *path);
/* `kind` is that of an integer value, which may have any size. Any other has the member's type, and an array is a pointer. */
cmock_member_t cmock_hold_member(int parameter, const cmock_place_t *place, const volatile void *value, size_t size,
                                 unsigned kind, size_t room);

/* ---- For the macros in cmock_fluent.h ---- */

/* A `how` is a relation, and some of these. */
enum {
    CMOCK_RELATION = 0xF,

    /* What a value is compared with, if not simply the argument. A number is one that the argument is or points to. */
    CMOCK_SUBJECT = 0x70,
    CMOCK_OF_SIGNED = 0x10,
    CMOCK_OF_UNSIGNED = 0x20,
    CMOCK_OF_BOOL = 0x30,
    CMOCK_OF_REAL = 0x40,
    CMOCK_OF_TARGET = 0x50,
    CMOCK_OF_ADDRESS = 0x60,

    /* What a pointer parameter is like. */
    CMOCK_COUNTED = 0x80,     /* the next parameter says how many elements it has */
    CMOCK_WRITABLE = 0x100,
    CMOCK_VOLATILE = 0x200,   /* it points to registers */
    CMOCK_OPEN_ENDED = 0x400, /* it points to a struct that ends in a flexible array */
    CMOCK_CHARACTERS = 0x800,

    /* What a clause on data is like. */
    CMOCK_WITH_COUNT = 0x1000,
    CMOCK_IN_BYTES = 0x2000,
    CMOCK_BY_POSITION = 0x4000 /* the data is that of MOCK_CHECK_ARGS */
};

/* The top bit is more than an enumerator may hold, and means one thing for each kind of clause. */
#define CMOCK_SIZE_IN_DOUBT 0x8000u /* a check on a string: the next parameter may be about something else */
#define CMOCK_GIVEN_TEXT 0x8000u    /* a check on a `void *`: its data is characters */
#define CMOCK_ONE_MEANT 0x8000u     /* a fill: its source is written as `&x` */

void cmock_called(long count);
void cmock_called_min(long count);
void cmock_called_max(long count);
/* Follows a maximum that may be 0. */
void cmock_may_prohibit(void);
void cmock_ends_test(void);
void cmock_ordered(void);
void cmock_unordered(void);
void cmock_reads_late(void);

/* Takes the place of cmock_open_at if there is a MOCK_CHECK_ARGS. */
void cmock_open_positional(const cmock_function_t *function, const char *file, CMOCK_LINE_TYPE line);
/* Stands for any further one, which fails the test. */
void cmock_positional(void);
/* Stores a positional value of a narrower integer type, and fails the test unless it fits. */
void cmock_put_narrowed(int parameter, cmock_integer_t value);
/* Says how many bytes each element has that a `void *` is given. 0 is not known. */
void cmock_positional_unit(int parameter, size_t unit);
/* Finds the compound literals of array type in the text of MOCK_CHECK_ARGS. */
void cmock_positional_literals(const char *spelling);
void cmock_positional_address(int parameter);

/* These use the operand that was put last. */
void cmock_check_value(int parameter, unsigned how, size_t size);
void cmock_fill_value(int parameter, unsigned how, size_t size);

/* All that can take a clause's value start with the same parameters, so that its type can choose among them. */
void cmock_equal_signed(int parameter, unsigned how, size_t room, cmock_floating_t floating, cmock_integer_t value);
void cmock_equal_unsigned(int parameter, unsigned how, size_t room, cmock_floating_t floating, cmock_unsigned_t value);
void cmock_relate_signed(int parameter, unsigned how, size_t room, cmock_floating_t floating, cmock_integer_t value);
void cmock_relate_unsigned(int parameter, unsigned how, size_t room, cmock_floating_t floating, cmock_unsigned_t value);
/* `kind` is that of the value: CMOCK_OF_SIGNED, CMOCK_OF_UNSIGNED or CMOCK_OF_REAL. */
void cmock_check_number(int parameter, unsigned how, cmock_floating_t floating, int kind, const void *value, size_t size);

/* `bound` is the size of the array that the parameter is declared as, `room` that of the array that was given, and
 * `unit` that of its elements. Each is in bytes, or 0. */
void cmock_check_data(int parameter, unsigned how, size_t bound, size_t room, const volatile void *given);
/* The same with less code, for what is no string, holds none and has no size parameter. */
void cmock_check_plain_data(int parameter, unsigned how, size_t bound, size_t room, const volatile void *given);
/* Says more of the data that a `void *` was last given: the size of the object, or 0, and whether it is characters. */
void cmock_describe_data(int parameter, size_t object_size, int is_text);
void cmock_check_elements(int parameter, unsigned how, size_t room, size_t unit, const volatile void *given, size_t count);
void cmock_fill_data(int parameter, unsigned how, size_t bound, size_t room, size_t unit, const volatile void *given, size_t count);
/* If the last clause was a check without a count, has it want other data. */
void cmock_data_differs(void);

typedef struct { cmock_code_t cmock_code; const char *cmock_name; int cmock_returns_bool; } cmock_predicate_t;
void cmock_check_that(int parameter, cmock_step_t relay, cmock_code_t predicate, const char *name, int returns_bool);

/* One of these takes the place of cmock_queue. */
void cmock_queue_fluent(void);
void cmock_queue_default(void);
void cmock_queue_never(void);

void cmock_enforce_order(int is_enforced);

#ifndef CMOCK_EXCLUDE_SETJMP
typedef struct cmock_run {
    jmp_buf cmock_landing;
    struct cmock_run *cmock_outer;
    void *cmock_try; /* CException's innermost frame */
#if !CMOCK_FOR_UNITY
    void (*cmock_throw)(void); /* takes the place of the jump in C++ */
    int cmock_was_thrown;
#endif
} cmock_run_t;

void cmock_run_begin(cmock_run_t *run);
void cmock_run_end(const cmock_run_t *run);
void cmock_leaves(void);
#endif

#ifdef __cplusplus
}
#endif

#endif
