/* The engine behind every mock made by cmock-host. Compile cmock.c with your tests. */
#ifndef CMOCK_ENGINE_H
#define CMOCK_ENGINE_H

#include <stdarg.h>
#include <stddef.h>

#include "cmock_framework.h"

#ifndef CMOCK_FOR_UNITY
#define CMOCK_FOR_UNITY 0
#define CMOCK_LINE_TYPE unsigned
#endif

/* The CMock release whose behaviour this engine has. */
#define CMOCK_VERSION_MAJOR 2
#define CMOCK_VERSION_MINOR 7
#define CMOCK_VERSION_BUILD 0
#define CMOCK_VERSION ((CMOCK_VERSION_MAJOR << 16) | (CMOCK_VERSION_MINOR << 8) | CMOCK_VERSION_BUILD)

/* Changes whenever mocks have to be generated again. */
#define CMOCK_HOST_ABI 1

/* ---- Options ---- */

/* 1 under an operating system, where untouched memory costs nothing and the lowest addresses hold nothing. */
#ifndef CMOCK_HOSTED
#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
#define CMOCK_HOSTED 1
#else
#define CMOCK_HOSTED 0
#endif
#endif

/* 1 has expectations know their file. The names take ROM, and Unity's results have no place for them. */
#ifndef CMOCK_KNOWS_FILES
#define CMOCK_KNOWS_FILES (CMOCK_HOSTED || !CMOCK_FOR_UNITY)
#endif
#if CMOCK_KNOWS_FILES
#define CMOCK_FILE __FILE__
#else
#define CMOCK_FILE NULL
#endif

/* Bytes in the pool, or under CMOCK_MEM_DYNAMIC in each piece that is taken from the heap. */
#ifndef CMOCK_MEM_SIZE
#if !CMOCK_HOSTED || defined(CMOCK_MEM_INDEX_TYPE) || (defined(CMOCK_MEM_DYNAMIC) && !defined(CMOCK_MEM_STATIC))
#define CMOCK_MEM_SIZE 32768
#elif defined(_LP64) || defined(_WIN64)
#define CMOCK_MEM_SIZE 268435456
#else
#define CMOCK_MEM_SIZE 33554432
#endif
#endif

#ifndef CMOCK_MEM_INDEX_TYPE
#define CMOCK_MEM_INDEX_TYPE size_t
#endif

#ifndef CMOCK_MEM_PTR_AS_INT
#define CMOCK_MEM_PTR_AS_INT size_t
#endif

/* 1 saves a third of the engine's ROM. A failure then has its line, names and phrase, but no values, and fewer words.
 * It is the default where a small target has a small pool. */
#ifndef CMOCK_TERSE
#if defined(CMOCK_MEM_DYNAMIC) && !defined(CMOCK_MEM_STATIC)
#define CMOCK_TERSE 0
#else
#define CMOCK_TERSE (sizeof(void *) <= 4 && CMOCK_MEM_SIZE <= 256)
#endif
#endif

/* Bytes of stack for a failure's message. Long values are cut to fit. */
#ifndef CMOCK_MESSAGE_SIZE
#define CMOCK_MESSAGE_SIZE (CMOCK_TERSE ? 128 : sizeof(void *) > 4 ? 1024 : 256)
#endif

#if !defined(CMOCK_MEMCPY) || !defined(CMOCK_MEMSET)
#include <string.h>
#endif
#ifndef CMOCK_MEMCPY
#define CMOCK_MEMCPY(to, from, size) memcpy(to, from, size)
#endif
#ifndef CMOCK_MEMSET
#define CMOCK_MEMSET(to, value, size) memset(to, value, size)
#endif

#include "cmock_compilers.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- For runners and tests ---- */

/* Verifies every mock, and then resets it. */
#define MOCK_VERIFY_ALL() cmock_verify_all()
void cmock_verify_all(void);

/* These fail the test or print a note, under any framework and on any thread. A failure does not always jump. */
#define CMOCK_FAIL(message) cmock_fail_at(CMOCK_FILE, __LINE__, message)
#define CMOCK_NOTE(message) cmock_note_at(CMOCK_FILE, __LINE__, message)
void cmock_fail_at(const char *file, CMOCK_LINE_TYPE line, const char *message);
void cmock_note_at(const char *file, CMOCK_LINE_TYPE line, const char *message);

/* The engine's lock, for a plugin's own state. It nests. What runs between the two must neither block nor jump. */
void cmock_lock(void);
void cmock_unlock(void);

/* Forgets every module's expectations, unverified. */
void CMock_Guts_MemFreeAll(void);
/* The same, and gives heap memory back. */
void CMock_Guts_MemFreeFinal(void);
CMOCK_MEM_INDEX_TYPE CMock_Guts_MemBytesCapacity(void);
CMOCK_MEM_INDEX_TYPE CMock_Guts_MemBytesFree(void);
CMOCK_MEM_INDEX_TYPE CMock_Guts_MemBytesUsed(void);

/* ---- The tables that describe a mock ---- */

/* How the values of a type are compared and shown. */
enum {
    CMOCK_NOTHING,     /* not compared */
    CMOCK_BYTES,
    CMOCK_SIGNED,
    CMOCK_UNSIGNED,
    CMOCK_BOOLEAN,
    CMOCK_HEX,
    CMOCK_ENUM,
    CMOCK_FLOATING,
    CMOCK_APPROXIMATE, /* floating, within Unity's tolerance */
    CMOCK_PRECISE,     /* the same for double */
    CMOCK_STRUCT,
    CMOCK_ARRAY,
    CMOCK_ADDRESS,
    CMOCK_POINTER,     /* by what it points to */
    CMOCK_ROWS,        /* the same, where _Expect counts the elements of the arrays that it points to */
    CMOCK_BUFFER,      /* void *: by address, or by bytes where there is a depth */
    CMOCK_TEXT,
    CMOCK_CONST_TEXT   /* text that is input, and so can be shown in any failure */
};

#define CMOCK_IS_FLOATING(type) ((type)0.5 > (type)0 && (type)0.5 < (type)1)

/* A member of a struct, or an enumerator. A row without a name ends the list.
 * A pointer that is declared as a `const` array has just that row, whose value is the array's size in bytes. */
typedef struct {
    const char *name;
    long value;          /* the offset, the number of a bit-field, or the enumerator's value */
    unsigned short type; /* 0 for a bit-field or an enumerator */
} cmock_part_t;

typedef struct {
    size_t size;
    unsigned char kind;
    unsigned short target; /* what it points to, or its element; 0 if that is not known */
    const cmock_part_t *parts;
    cmock_integer_t (*read_bit_field)(const void *value, long number);
    /* The user's own assertion, which overrules `kind`. */
    void (*assertion)(void *expected, void *actual, size_t count, CMOCK_LINE_TYPE line, const char *message);
} cmock_type_t;

/* A function's result, or one of the parameters that follow it in the table. */
typedef struct {
    unsigned short type;
    unsigned char sized_by; /* the parameter that gives its length, counted from 1; or 0 */
} cmock_slot_t;

/* How an argument should relate to an expected value. */
enum {
    CMOCK_EQ, CMOCK_NE, CMOCK_LT, CMOCK_LE, CMOCK_GT, CMOCK_GE, CMOCK_NEAR,
    CMOCK_ROUGHLY,   /* within Unity's relative tolerance */
    CMOCK_CLOSELY,   /* within that for double */
    CMOCK_ALIKE,     /* equal, or both NaN */
    CMOCK_IDENTICAL, /* the same bits, padding apart */
    CMOCK_TOLERANCE  /* no relation, but the second value of CMOCK_NEAR */
};

#define CMOCK_WIDEST_NUMBER 16

/* A number of any type. An integer is in two's complement, lowest byte first, with a byte to spare for any difference. */
typedef struct {
    unsigned char bytes[CMOCK_WIDEST_NUMBER + 1];
    unsigned char real_size; /* of the floating type that the bytes hold, or 0 for an integer */
} cmock_number_t;

/* Floating-point work is done by cmock_float.h, so that mocks without such types link none of it. */
typedef struct {
    const cmock_type_t *type; /* of the operands; if it is NULL, each is a cmock_number_t */
    const void *actual, *expected, *tolerance;
    int relation;
    char *shown; /* if set, `actual` is written here, in at most 32 bytes */
} cmock_float_job_t;
typedef int (*cmock_floating_t)(const cmock_float_job_t *job);

enum {
    CMOCK_ORDERED = 1,    /* :enforce_strict_ordering */
    CMOCK_LENIENT = 2,    /* every function starts ignored */
    CMOCK_DEPTHS = 4,     /* sizes and depths say how much is compared */
    CMOCK_SMART = 8,      /* a depth of 0 compares addresses */
    CMOCK_TRACED = 16,    /* :debug_output */
    CMOCK_AUTO_END = 32,  /* :auto_end_test_on_noreturn */
    CMOCK_VOID_BYTE = 64, /* :compare_void_byte */
    CMOCK_LETS_THROUGH = 128 /* on a hosted system, a surplus call returns zero and fails its test only at the end */
};

typedef struct {
    const cmock_type_t *types;
    const cmock_slot_t *slots;
    cmock_floating_t floating;
    void (*before_ending_test)(void);
    unsigned flags;
} cmock_module_t;

typedef struct {
    const cmock_module_t *module;
    const char *names; /* its own and then each parameter's, with a \0 after each */
    unsigned first_slot;
    unsigned char parameter_count;
    unsigned char is_noreturn;
} cmock_function_t;

void cmock_verify(const cmock_module_t *module);
void cmock_forget(const cmock_module_t *module);

/* A mock that has state outside the engine registers its functions, so that no test needs a list of mocks. */
typedef struct cmock_life_cycle {
    void (*cmock_init)(void), (*cmock_verify)(void), (*cmock_destroy)(void);
    struct cmock_life_cycle *cmock_next;
} cmock_life_cycle_t;
void cmock_register(cmock_life_cycle_t *life_cycle);

#if CMOCK_FOR_UNITY && !(CMOCK_HOSTED && defined(CMOCK_AT_START))
#define CMOCK_REGISTER(mock)
#elif defined(CMOCK_AT_START)
#define CMOCK_REGISTER(mock)                                                                          \
    static cmock_life_cycle_t mock##_life_cycle = {mock##_Init, mock##_Verify, mock##_Destroy, NULL}; \
    CMOCK_AT_START(mock##_register) { cmock_register(&mock##_life_cycle); }
#else
#define CMOCK_REGISTER(mock) typedef char mock##_has_state_so_define_CMOCK_AT_START_for_this_compiler[-1];
#endif

/* ---- Calls ---- */

/* Parameters count from 0. These stand where there is none. */
enum { CMOCK_RESULT = -1, CMOCK_NO_PARAMETER = -1, CMOCK_OPERAND = -2, CMOCK_RETURNED = -3 };

/* cmock_begin sets each member. */
typedef struct {
    const cmock_function_t *function;
    void *result;

    /* Mocks name these after the user's header, where a plain word could be a macro. */
    void **cmock_arguments; /* the address of each */
    va_list *cmock_rest;    /* the variable arguments, if a plugin has started them */
    long earlier_calls;     /* of this expectation, or of this callback */

    /* The engine's own. */
    void *entry;
    const char *phrase; /* ends the message of a mismatch */
    unsigned short generation;
    unsigned char treatment, is_holder, is_decisive, has_mismatch;
} cmock_call_t;

#define CMOCK_ARGUMENT(call, parameter, type) (*(type *)(call)->cmock_arguments[parameter])

/* A whole call. The address of each argument follows, up to CMOCK_MAX_SHORT_CALL of them. */
void cmock_handle(const cmock_function_t *function, void *result, ...);
#define CMOCK_MAX_SHORT_CALL 12

/* The same in steps, for a mock that has code to run between them. */
void cmock_begin(cmock_call_t *call, const cmock_function_t *function, void *result, void **arguments);
/* True while there is an expectation that fits so far. The caller checks it, and asks again. */
int cmock_match(cmock_call_t *call);
/* True if an expectation took the call: it is not ignored or stubbed. */
int cmock_fill(cmock_call_t *call);
int cmock_act(cmock_call_t *call);
void cmock_end(cmock_call_t *call);

/* For checks. The test fails with "Expected <format> Was <argument>", unless a later expectation may take the call.
 * The format knows %s, %c, %d, %u, %x and %X, the last four also with l, ll or z. */
void cmock_mismatch(cmock_call_t *call, int parameter, const char *format, ...) CMOCK_PRINTF(3, 4);
/* A mismatch unless the two texts are the same. */
void cmock_match_text(cmock_call_t *call, int parameter, const char *expected, const char *actual);
/* Fails the test whatever else is queued, naming the function and any parameter. */
void cmock_fail(cmock_call_t *call, int parameter, const char *format, ...) CMOCK_PRINTF(3, 4);
/* The value of an integer or enum argument. Any other type fails the test. */
cmock_integer_t cmock_integer(cmock_call_t *call, int parameter);
/* Copies `*value`, which has the function's result type, to the caller. */
void cmock_return(cmock_call_t *call, const volatile void *value);
/* Whether this test has set anything up for the function. Never true for the engine's own calls. */
int cmock_is_set_up(const cmock_function_t *function);

/* True if the test has set up nothing for the function but prohibitions, and no plugin has accepted the call yet.
 * A call that is forbidden fails here. */
int cmock_is_unexpected(cmock_call_t *call);
/* Keeps such a call from failing. It returns zero, or what cmock_return is given. */
void cmock_accept(cmock_call_t *call);

/* These write into `out`, which has `size` bytes, as the engine's own messages would, and return it. */
const char *cmock_show_value(const cmock_call_t *call, int parameter, const void *value, char *out, size_t size);
const char *cmock_show_call(const cmock_call_t *call, char *out, size_t size);
/* Whether an argument equals a value of its type. Strings compare as text, and other pointers by address. */
int cmock_equals(const cmock_call_t *call, int parameter, const void *value);

/* ---- Setting up ---- */

/* When a step runs. A call checks, is counted and observed, fills, calls back, acts, and may leave by a jump. */
enum { CMOCK_PHASE_CHECK, CMOCK_PHASE_OBSERVE, CMOCK_PHASE_FILL, CMOCK_PHASE_CALLBACK, CMOCK_PHASE_ACT, CMOCK_PHASE_LEAVE };

typedef void (*cmock_step_t)(cmock_call_t *call, int parameter, void *payload);
typedef void (*cmock_code_t)(void);

/* Starts the definition of a step, which costs nothing unless a test uses it. */
#define CMOCK_STEP(name) \
    CMOCK_INLINE void name(cmock_call_t *cmock_call CMOCK_UNUSED, int cmock_parameter CMOCK_UNUSED, void *cmock_data CMOCK_UNUSED)

/* An expectation is opened, given values and steps, and then queued. Open ones nest. */
#define cmock_open(function, line) cmock_open_at(function, CMOCK_FILE, line)
void cmock_open_at(const cmock_function_t *function, const char *file, CMOCK_LINE_TYPE line);
/* Copies the expected value of a parameter, the result, or the operand of the next check.
 * CMOCK_RETURNED is the result too, and makes returning it the expectation's action. */
void cmock_put(int slot, const volatile void *value, size_t size);
#define CMOCK_PUT_VALUE(slot, value) cmock_put(slot, (const volatile void *)&(value), sizeof(value))
#define CMOCK_PUT_NOTHING(slot, value) ((void)(slot), (void)(value))
void cmock_depth(int parameter, int depth);
/* Adds a step, and returns the copy that it made of its data. That is NULL only after a failure. */
void *cmock_attach(int phase, int parameter, cmock_step_t step, const void *payload, size_t size);
/* Adds a step whose data is a function's address. */
void cmock_attach_code(int phase, int parameter, cmock_step_t step, cmock_code_t routine);
void cmock_queue(void);

void cmock_ignore(const cmock_function_t *function);
/* Opens a result for an ignored call. One of the next two takes the place of cmock_queue. */
#define cmock_open_ignored(function, line) cmock_open_ignored_at(function, CMOCK_FILE, line)
void cmock_open_ignored_at(const cmock_function_t *function, const char *file, CMOCK_LINE_TYPE line);
void cmock_queue_ignored(void);
void cmock_replace_with_ignored(void);
void cmock_stop_ignoring(const cmock_function_t *function);

/* These change the newest pending entry. */
#define cmock_waive(function, line, parameter) cmock_waive_at(function, CMOCK_FILE, line, parameter)
void cmock_waive_at(const cmock_function_t *function, const char *file, CMOCK_LINE_TYPE line, int parameter);
#define cmock_output(function, line, parameter, source, size) cmock_output_at(function, CMOCK_FILE, line, parameter, source, size)
void cmock_output_at(const cmock_function_t *function, const char *file, CMOCK_LINE_TYPE line, int parameter,
                     const volatile void *source, size_t size);

/* Plugins' state in the newest pending expectation, and in the one that a call has met. It starts as zeros. */
void *cmock_newest_state(const cmock_function_t *function, CMOCK_LINE_TYPE line, void *spare, size_t size);
void *cmock_state(cmock_call_t *call, void *spare, size_t size);

/* `relay` gets the address of `callback`, and calls it with the arguments. */
void cmock_set_callback(const cmock_function_t *function, cmock_step_t relay, cmock_code_t callback, int is_stub);
#define CMOCK_SET_CALLBACK(f, type, callback, is_stub) \
    cmock_set_callback(&f, f##Stub, (cmock_code_t)CMOCK_CONVERT(type, callback), is_stub)
int cmock_callback_runs(const cmock_function_t *function);

/* For a pointer inside a step's data: has it point to a copy of what it points to now, unless MOCK_READ_LATE is given.
 * `pointer` is that pointer's address, or NULL. */
void cmock_keep(void *pointer, size_t size);
void cmock_keep_text(void *pointer);

#ifdef __cplusplus
}
#endif

#endif
