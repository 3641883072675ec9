/* MOCK_EXPECT and its clauses. It needs C99 or C++11. Each mock's header supplies the parts that know types.
 *
 * A mistake in a clause expands to an undeclared name that says what is wrong. */
#ifndef CMOCK_FLUENT_H
#define CMOCK_FLUENT_H

#if defined(_MSC_VER) && !defined(__clang__) && (!defined(_MSVC_TRADITIONAL) || _MSVC_TRADITIONAL)
#error "MOCK_EXPECT needs MSVC's conforming preprocessor. Compile with /Zc:preprocessor (Visual Studio 2019 16.5 or later)."
#endif

#ifdef CMOCK_NO_CLAUSES
#error "CMOCK_NO_CLAUSES leaves the fluent syntax out of the engine. Remove it, or set `:syntax: :legacy`."
#endif

#include "cmock_dispatch.h"
#include "cmock_operands.h"
#include "cmock_typed.h"

/* Each takes a function and up to 32 clauses, in any order. */
#define MOCK_EXPECT(...) CMOCK_SET_UP(cmock_queue_fluent, CMOCK_EACH(__VA_ARGS__), __VA_ARGS__, ~)
#define MOCK_DEFAULT(...) CMOCK_SET_UP(cmock_queue_default, CMOCK_EACH(__VA_ARGS__), __VA_ARGS__, ~)
#define MOCK_NEVER(...) CMOCK_SET_UP(cmock_queue_never, CMOCK_EACH(__VA_ARGS__), __VA_ARGS__, ~)

#define MOCK_ENFORCE_ORDER() cmock_enforce_order(1)
#define MOCK_ALLOW_ANY_ORDER() cmock_enforce_order(0)

/* MOCK_RUN(statement) runs it until it ends, or until a mock meets a MOCK_LEAVE. */
#ifdef CMOCK_EXCLUDE_SETJMP
#define MOCK_RUN(...) (void)MOCK_RUN_needs_setjmp_which_UNITY_EXCLUDE_SETJMP_H_rules_out
#define cmock_leaves() (void)MOCK_LEAVE_needs_setjmp_which_UNITY_EXCLUDE_SETJMP_H_rules_out
#elif !CMOCK_FOR_UNITY && (defined(__EXCEPTIONS) || defined(_CPPUNWIND)) && defined(__cplusplus)
/* An exception takes the place of the jump, so that destructors run. */
extern "C++" struct cmock_scoped_run : cmock_run_t {
    struct cmock_left {};
    static void cmock_leave() { throw cmock_left(); }
    cmock_scoped_run() { cmock_run_begin(this); cmock_throw = cmock_leave; }
    ~cmock_scoped_run() { cmock_run_end(this); }
};
#define MOCK_RUN(...)                                                                                        \
    do {                                                                                                     \
        cmock_scoped_run cmock_run;                                                                          \
        try {                                                                                                \
            __VA_ARGS__;                                                                                     \
        } catch (const cmock_scoped_run::cmock_left &) {                                                     \
            break;                                                                                           \
        }                                                                                                    \
        if (cmock_run.cmock_was_thrown) CMOCK_FAIL("MOCK_LEAVE could not leave: the code caught its exception."); \
    } while (0)
#else
/* CEXCEPTION_T is a macro just where the test has included CException.h. */
#define MOCK_RUN(...) CMOCK_SECOND(CMOCK_JOIN(CMOCK_LACKS_, CEXCEPTION_T), CMOCK_RUN_IN_TRY, ~)(__VA_ARGS__)
#define CMOCK_LACKS_CEXCEPTION_T ~, CMOCK_RUN
#define CMOCK_RUN(...)                               \
    do {                                             \
        cmock_run_t cmock_run;                       \
        cmock_run_begin(&cmock_run);                 \
        if (setjmp(cmock_run.cmock_landing) == 0) {  \
            __VA_ARGS__;                             \
        }                                            \
        cmock_run_end(&cmock_run);                   \
    } while (0)
/* A Try of its own closes those that MOCK_LEAVE jumps out of, and sees an exception that passes. */
#define CMOCK_RUN_IN_TRY(...)                                      \
    do {                                                           \
        cmock_run_t cmock_run;                                     \
        volatile CEXCEPTION_T cmock_thrown = CEXCEPTION_NONE;      \
        volatile int cmock_has_ended = 0;                          \
        cmock_run_begin(&cmock_run);                               \
        Try {                                                      \
            if (setjmp(cmock_run.cmock_landing) == 0) {            \
                __VA_ARGS__;                                       \
            }                                                      \
            cmock_has_ended = 1;                                   \
        } Catch(cmock_thrown) {}                                   \
        cmock_run_end(&cmock_run);                                 \
        if (!cmock_has_ended) Throw(cmock_thrown);                 \
    } while (0)
#endif

/* ---- Clauses ----
 *
 * CMOCK_CLAUSE_<name> makes a clause known. Its handler gets the mock's descriptor `f`. If the clause starts with
 * a parameter's name, the handler also gets that parameter's `index` and the alias `T` of its type. The two
 * commonest clauses have routes of their own, which save the compiler the way through a handler. */

#define CMOCK_CLAUSE_MOCK_CALLED(...) CMOCK_FUNCTION_CLAUSE(CMOCK_DO_MAXIMUM, cmock_called, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CALLED_MIN(...) CMOCK_PLAIN_CLAUSE(cmock_called_min, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CALLED_MAX(...) CMOCK_FUNCTION_CLAUSE(CMOCK_DO_MAXIMUM, cmock_called_max, __VA_ARGS__)
#define CMOCK_DO_MAXIMUM(f, set, ...) set(__VA_ARGS__), (CMOCK_IS_SURELY_NOT_ZERO((__VA_ARGS__)) ? (void)0 : cmock_may_prohibit())

#define CMOCK_CLAUSE_MOCK_ORDERED(...) CMOCK_PLAIN_CLAUSE(cmock_ordered, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_UNORDERED(...) CMOCK_PLAIN_CLAUSE(cmock_unordered, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_END_TEST(...) CMOCK_PLAIN_CLAUSE(cmock_ends_test, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_LEAVE(...) CMOCK_PLAIN_CLAUSE(cmock_leaves, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_READ_LATE(...) CMOCK_PLAIN_CLAUSE(cmock_reads_late, __VA_ARGS__)

#define CMOCK_CLAUSE_MOCK_RETURNS(...) ~, CMOCK_TO_RESULT, ~, (CMOCK_RETURNED, __VA_ARGS__)
#define CMOCK_TO_RESULT(f, is_positional, handler, arguments) f##Result arguments

#define CMOCK_CLAUSE_MOCK_CHECK_ARGS(...) ~, CMOCK_TO_ARGUMENTS, ~, (__VA_ARGS__)
#define CMOCK_TO_ARGUMENTS(f, is_positional, handler, arguments) f##Arguments arguments

#define CMOCK_CLAUSE_MOCK_CALLBACK(...) CMOCK_FUNCTION_CLAUSE(CMOCK_DO_CALLBACK, __VA_ARGS__)
#define CMOCK_DO_CALLBACK(f, ...) \
    cmock_attach_code(CMOCK_PHASE_CALLBACK, CMOCK_NO_PARAMETER, f##Relay, (cmock_code_t)CMOCK_CONVERT(f##Callback, (__VA_ARGS__)))

#define CMOCK_CLAUSE_MOCK_CHECK_ARG(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_EQ, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CHECK_ARG_NE(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_NE, __VA_ARGS__)
#define CMOCK_DO_EQ(f, index, T, name, ...) T##_CMockEqual((unsigned)CMOCK_EQ, f##Traits_##name, index, T, name, (__VA_ARGS__))
#define CMOCK_DO_NE(f, index, T, name, ...) \
    T##_CMockEqual((unsigned)CMOCK_NE, f##Traits_##name, index, T, name, (__VA_ARGS__)), \
    T##_CMockDiffers(name, (__VA_ARGS__))

#define CMOCK_CLAUSE_MOCK_CHECK_ARG_LT(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_LT, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CHECK_ARG_LE(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_LE, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CHECK_ARG_GT(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_GT, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CHECK_ARG_GE(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_GE, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CHECK_ARG_NEAR(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_NEAR, __VA_ARGS__)
#define CMOCK_DO_LT(f, index, T, name, ...) T##_CMockNumber(name, CMOCK_RELATE(CMOCK_LT, index, T##_CMockKind, (__VA_ARGS__)))
#define CMOCK_DO_LE(f, index, T, name, ...) T##_CMockNumber(name, CMOCK_RELATE(CMOCK_LE, index, T##_CMockKind, (__VA_ARGS__)))
#define CMOCK_DO_GT(f, index, T, name, ...) T##_CMockNumber(name, CMOCK_RELATE(CMOCK_GT, index, T##_CMockKind, (__VA_ARGS__)))
#define CMOCK_DO_GE(f, index, T, name, ...) T##_CMockNumber(name, CMOCK_RELATE(CMOCK_GE, index, T##_CMockKind, (__VA_ARGS__)))
#define CMOCK_DO_NEAR(f, index, T, name, value, tolerance)                            \
    T##_CMockNumber(name, (CMOCK_RELATE(CMOCK_NEAR, index, T##_CMockKind, (value)),   \
                           CMOCK_RELATE(CMOCK_TOLERANCE, index, T##_CMockKind, (tolerance))))

#define CMOCK_CLAUSE_MOCK_CHECK_ARG_THAT(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_THAT, __VA_ARGS__)
#define CMOCK_DO_THAT(f, index, T, name, ...)                                                                     \
    cmock_check_that(index, T##_CMockThat, CMOCK_PREDICATE(T##_CMockPredicate, T, (__VA_ARGS__)), #__VA_ARGS__, \
                     CMOCK_RETURNS_BOOL(T, (__VA_ARGS__)))

/* A short form takes its value from MOCK_CHECK_ARGS (_1), or else from the test's variable of that name (_0). */
#define CMOCK_CLAUSE_MOCK_CHECK_PTR(...) CMOCK_MODE_CLAUSE(CMOCK_JOIN(CMOCK_DO_PTR_, CMOCK_HAS_TWO(__VA_ARGS__)), __VA_ARGS__)
#define CMOCK_DO_PTR_0_0(f, index, T, name) CMOCK_DO_PTR_1_0(f, index, T, name, name)
#define CMOCK_DO_PTR_0_1(f, index, T, name) T##_CMockPointer(name, cmock_positional_address(index))
#define CMOCK_DO_PTR_1_1 CMOCK_DO_PTR_1_0
#define CMOCK_DO_PTR_1_0(f, index, T, name, ...) \
    T##_CMockPointer(name, (T##_CMockPut(CMOCK_OPERAND, __VA_ARGS__), cmock_check_value(index, CMOCK_OF_ADDRESS, sizeof(T))))

#define CMOCK_CLAUSE_MOCK_CHECK_DEREF(...) CMOCK_MODE_CLAUSE(CMOCK_DO_DEREF, __VA_ARGS__)
#define CMOCK_DO_DEREF_0(f, index, T, name) T##_CMockTarget(name, CMOCK_DO_ARRAY_0_0(f, index, T, name, 1))
#define CMOCK_DO_DEREF_1(f, index, T, name) T##_CMockTarget(name, CMOCK_DO_ARRAY_0_1(f, index, T, name, 1))

#define CMOCK_CLAUSE_MOCK_CHECK_ARRAY(...) \
    CMOCK_MODE_CLAUSE(CMOCK_JOIN(CMOCK_DO_ARRAY_, CMOCK_HAS_THREE(__VA_ARGS__)), __VA_ARGS__)
#define CMOCK_DO_ARRAY_0_0(f, index, T, name, count) CMOCK_DO_ARRAY_1_0(f, index, T, name, name, count)
#define CMOCK_DO_ARRAY_0_1(f, index, T, name, count) \
    T##_CMockElements(name, T##_CMockCheckArray(index, CMOCK_BY_POSITION | f##Traits_##name, 0, 0, 0, count))
#define CMOCK_DO_ARRAY_1_1 CMOCK_DO_ARRAY_1_0
#define CMOCK_DO_ARRAY_1_0(f, index, T, name, ...)                                                                \
    T##_CMockElements(name, T##_CMockCheckArray(index, f##Traits_##name, CMOCK_FIRST_ROOM(__VA_ARGS__),     \
                                                T##_CMockUnit(__VA_ARGS__), __VA_ARGS__))

#define CMOCK_CLAUSE_MOCK_CHECK_MEM(...) CMOCK_MODE_CLAUSE(CMOCK_JOIN(CMOCK_DO_MEM_, CMOCK_HAS_THREE(__VA_ARGS__)), __VA_ARGS__)
#define CMOCK_DO_MEM_0_0(f, index, T, name, bytes) CMOCK_DO_MEM_1_0(f, index, T, name, name, bytes)
#define CMOCK_DO_MEM_0_1(f, index, T, name, bytes) \
    T##_CMockMemory(name, cmock_check_elements(index, CMOCK_IN_BYTES | CMOCK_BY_POSITION, 0, 1, NULL, bytes))
#define CMOCK_DO_MEM_1_1 CMOCK_DO_MEM_1_0
#define CMOCK_DO_MEM_1_0(f, index, T, name, ...) \
    T##_CMockMemory(name, cmock_check_elements(index, CMOCK_IN_BYTES, CMOCK_FIRST_ROOM(__VA_ARGS__), 1, __VA_ARGS__))

#define CMOCK_CLAUSE_MOCK_FILL_ARG(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_FILL_ARG, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_FILL_VALUE(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_FILL_VALUE, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_FILL_ARRAY(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_FILL_ARRAY, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_FILL_MEM(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_FILL_MEM, __VA_ARGS__)
#define CMOCK_DO_FILL_ARG(f, index, T, name, ...) \
    T##_CMockOutput(name, T##_CMockFillArg((f##Traits_##name & CMOCK_COUNTED), index, T, name, (__VA_ARGS__), #__VA_ARGS__))
#define CMOCK_DO_FILL_VALUE(f, index, T, name, ...)                               \
    T##_CMockValueOutput(name, (T##_CMockPutSubject(CMOCK_OPERAND, __VA_ARGS__), \
                                cmock_fill_value(index, f##Traits_##name, sizeof(T##_CMockSubject))))
#define CMOCK_DO_FILL_ARRAY(f, index, T, name, ...) \
    T##_CMockOutput(name, T##_CMockFill(index, CMOCK_WITH_COUNT | (f##Traits_##name & CMOCK_COUNTED),    \
                                        CMOCK_FIRST_ROOM(__VA_ARGS__), T##_CMockSourceUnit(__VA_ARGS__), __VA_ARGS__))
#define CMOCK_DO_FILL_MEM(f, index, T, name, ...) \
    T##_CMockOutput(name, cmock_fill_data(index, CMOCK_WITH_COUNT | (f##Traits_##name & CMOCK_COUNTED),  \
                                          T##_CMockBound, CMOCK_FIRST_ROOM(__VA_ARGS__), 1, __VA_ARGS__))

/* ---- What a mock's header may choose for each type ---- */

#define CMOCK_ALLOWED(name, ...) __VA_ARGS__
#define CMOCK_NOT_A_NUMBER(name, ...) (void)name##_is_not_a_number_so_it_has_no_order_or_distance
#define CMOCK_NOT_A_POINTER(name, ...) (void)name##_is_not_a_pointer
#define CMOCK_NO_TARGET(name, ...) (void)name##_does_not_point_to_anything_of_known_size
#define CMOCK_NOT_AN_OUTPUT(name, ...) (void)name##_does_not_point_to_anything_that_may_be_written

/* A custom assertion can fail the test, but cannot say that two values differ. */
#define CMOCK_MAY_DIFFER(name, value) (void)0
#define CMOCK_DATA_MAY_DIFFER(name, value) cmock_data_differs()
#define CMOCK_CANNOT_DIFFER(name, value) (void)name##_has_a_custom_assertion_so_use_MOCK_CHECK_ARG_THAT
#define CMOCK_MAY_DIFFER_FROM_NULL(name, value) \
    CMOCK_REQUIRE(name##_has_a_custom_assertion_so_use_MOCK_CHECK_ARG_THAT, CMOCK_IS_UNTYPED(value)), cmock_data_differs()

/* The size of an array that is given for a parameter, or 0 for a pointer. */
#define CMOCK_ANY_ROOM(T, name, given) CMOCK_ROOM(given)
#define CMOCK_WHOLE_ROOM(T, name, given) \
    (CMOCK_REQUIRE(the_array_is_shorter_than_##name, CMOCK_FIXED_ROOM(given) - 1 >= T##_CMockBound - 1), CMOCK_ROOM(given))
#define CMOCK_NO_UNIT(...) 0

/* MOCK_CHECK_ARGS for a function without parameters. The call in sizeof has the compiler refuse any value. */
#define CMOCK_NO_ARGUMENTS(...) (void)sizeof((cmock_positional(__VA_ARGS__), 0))

/* What the value for a `void *` tells of its data. `&bytes[i]` is a place in a buffer rather than one byte. */
#define CMOCK_ENDS_IN_INDEX(operand) (#operand[sizeof #operand - 3] == ']')
#define CMOCK_DESCRIBE_BUFFER(index, value) cmock_describe_data(index, 0, CMOCK_IS_TEXT(value))
#define CMOCK_DESCRIBE_INPUT(index, value) \
    cmock_describe_data(index, CMOCK_OBJECT_SIZE(value) == 1 && CMOCK_ENDS_IN_INDEX(value) ? 0 : CMOCK_OBJECT_SIZE(value), \
                        CMOCK_IS_TEXT(value))

/* How MOCK_CHECK_ARG compares. An operand for a pointer is either a value, or a pointer to one. */
#define CMOCK_RELATE(relation, index, kind, value) \
    CMOCK_CHECK_NUMBER(cmock_relate, index, (unsigned)relation | kind, CMOCK_FLOATING_FOR(kind), value)
#define CMOCK_EQUAL_NEVER(...) (void)a_va_list_cannot_be_compared
#define CMOCK_EQUAL_ITSELF(relation, traits, index, T, name, value) \
    T##_CMockPut(CMOCK_OPERAND, value), cmock_check_value(index, relation, sizeof(T))
#define CMOCK_EQUAL_NUMBER(relation, traits, index, T, name, value) \
    CMOCK_CHECK_NUMBER(cmock_equal, index, relation | T##_CMockKind, CMOCK_FLOATING_FOR(T##_CMockKind), value)
#define CMOCK_EQUAL_DATA(relation, traits, index, T, name, value) \
    T##_CMockCheck(index, relation | traits, T##_CMockRoom(T, name, value), value)
#define CMOCK_EQUAL_BUFFER(relation, traits, index, T, name, value) \
    CMOCK_EQUAL_DATA(relation, traits, index, T, name, value), CMOCK_DESCRIBE_BUFFER(index, value)
#define CMOCK_EQUAL_INPUT(relation, traits, index, T, name, value) \
    CMOCK_EQUAL_DATA(relation, traits, index, T, name, value), CMOCK_DESCRIBE_INPUT(index, value)

#if CMOCK_CHOOSES_BY_TYPE
#define CMOCK_EQUAL_BY(check, kind, room, how, index, value) check(index, how | kind, room, CMOCK_FLOATING_FOR(kind), value)
#define CMOCK_UNSEEN_CHECK(T, value) \
    CMOCK_IF(CMOCK_KIND_IF_NUMBER(T##_CMockSubject), CMOCK_NUMBER_CHECK(cmock_equal, value, T##_CMockByValue), T##_CMockByValue)
#define CMOCK_EQUAL_UNSEEN(relation, traits, index, T, name, value) \
    CMOCK_EQUAL_BY(CMOCK_UNSEEN_CHECK(T, value), CMOCK_KIND_IF_NUMBER(T##_CMockSubject), 0, relation, index, value)
#define CMOCK_EQUAL_DATA_OR_VALUE(relation, traits, index, T, name, value)                              \
    CMOCK_EQUAL_BY(CMOCK_IF_POINTER(T##_CMockSubject, value, T##_CMockByPointer, T##_CMockByValue), 0u, \
                   T##_CMockRoom(T, name, value), relation | traits, index, value)
#define CMOCK_EQUAL_DATA_OR_NUMBER(relation, traits, index, T, name, value)                                 \
    CMOCK_EQUAL_BY(CMOCK_NUMBER_OR_POINTER_CHECK(T##_CMockSubject, value, T##_CMockByPointer), T##_CMockKind, \
                   T##_CMockRoom(T, name, CMOCK_UNLESS_NUMBER(value)), relation | traits, index, value)
#define CMOCK_EQUAL_DATA_OR_UNSEEN(relation, traits, index, T, name, value)                                     \
    CMOCK_EQUAL_BY(CMOCK_IF_POINTER(T##_CMockSubject, value, T##_CMockByPointer, CMOCK_UNSEEN_CHECK(T, value)), \
                   CMOCK_KIND_IF_NUMBER(T##_CMockSubject), T##_CMockRoom(T, name, CMOCK_UNLESS_NUMBER(value)), relation | traits, index, value)
#else
#define CMOCK_EQUAL_UNSEEN CMOCK_EQUAL_ITSELF
#define CMOCK_EQUAL_DATA_OR_VALUE CMOCK_EQUAL_DATA
#define CMOCK_EQUAL_DATA_OR_NUMBER CMOCK_EQUAL_DATA
#define CMOCK_EQUAL_DATA_OR_UNSEEN CMOCK_EQUAL_DATA
#endif

/* In C++, NULL is a number too. */
#ifdef __cplusplus
#define CMOCK_EQUAL_TEXT_OR_CHARACTER CMOCK_EQUAL_DATA
#else
#define CMOCK_EQUAL_TEXT_OR_CHARACTER CMOCK_EQUAL_DATA_OR_NUMBER
#endif

/* How MOCK_FILL_ARG fills. `&c` is one character, where any other pointer to characters is a string. `&text[i]` might
 * be either, so it is one character only for a call that has room for no more. */
#define CMOCK_SOURCE_IS(is_text, spelling)                                             \
    (spelling[spelling[0] == '('] != '&' ? (is_text ? (unsigned)CMOCK_CHARACTERS : 0u) \
                                         : is_text && spelling[sizeof spelling - 2] == ']' ? 0u : CMOCK_ONE_MEANT)
#define CMOCK_FILL_FROM(counted, index, T, name, source, is_source, is_text, unit, spelling)                                  \
    (CMOCK_REQUIRE(use_MOCK_FILL_VALUE_for_a_plain_value, is_source),                                                         \
     CMOCK_REQUIRE(name##_has_no_bound_or_size_so_use_MOCK_FILL_ARRAY,                                                        \
                   CMOCK_OR_ELSE(counted || T##_CMockBound || is_text, CMOCK_ROOM(source) <= unit)),                          \
     T##_CMockFill(index, counted | CMOCK_SOURCE_IS(is_text, spelling),                                                       \
                   T##_CMockRoom(T, name, source), unit, CMOCK_POINTER_OR_NULL(source), 0))
#define CMOCK_FILL_TYPED(counted, index, T, name, source, spelling) \
    CMOCK_FILL_FROM(counted, index, T, name, source, CMOCK_IS_POINTER(source), 0, sizeof *(T)0, spelling)
#define CMOCK_FILL_TEXT(counted, index, T, name, source, spelling) \
    CMOCK_FILL_FROM(counted, index, T, name, source, CMOCK_IS_POINTER(source), 1, sizeof *(T)0, spelling)
#define CMOCK_FILL_POINTERS(counted, index, T, name, source, spelling)                                                             \
    CMOCK_FILL_FROM(counted, index, T, name, source, (CMOCK_IS_POINTER(source) && !CMOCK_HAS_TYPE(source, T##_CMockSubject)), 0, \
                    sizeof *(T)0, spelling)
#define CMOCK_FILL_UNTYPED(counted, index, T, name, source, spelling)                                                  \
    (CMOCK_REQUIRE(the_source_has_no_size_so_use_MOCK_FILL_MEM, !CMOCK_IS_UNTYPED(source)),                            \
     CMOCK_FILL_FROM(counted, index, T, name, source, CMOCK_IS_POINTER(source), CMOCK_IS_TEXT(source),                 \
                     CMOCK_FIRST_UNIT(CMOCK_POINTER_OR_NULL(source), 0), spelling))

/* Data goes through functions, so that it is converted as an argument would be, and a comma in a compound literal
 * does no harm. `P` is a pointer to expected data, and `S` what it points to. _CMockGive is for MOCK_CHECK_ARGS. */
#define CMOCK_DEFINE_CHECKS(T, P, put, check)                                                                        \
    CMOCK_INLINE void T##_CMockCheck(int cmock_index, unsigned cmock_how, size_t cmock_room, P cmock_given)          \
    { check(cmock_index, cmock_how, T##_CMockBound, cmock_room, (const volatile void *)cmock_given); }               \
    CMOCK_INLINE void T##_CMockGive(int cmock_index, unsigned cmock_how, size_t cmock_room, P cmock_given)           \
    { put(cmock_index, cmock_given);                                                                                 \
      check(cmock_index, CMOCK_BY_POSITION | cmock_how, T##_CMockBound, cmock_room, (const volatile void *)cmock_given); } \
    CMOCK_INLINE void T##_CMockCheckArray(int cmock_index, unsigned cmock_how, size_t cmock_room, size_t cmock_unit, \
                                          P cmock_given, cmock_count_t cmock_count)                                  \
    { cmock_check_elements(cmock_index, cmock_how, cmock_room, cmock_unit, (const volatile void *)cmock_given, (size_t)cmock_count); }

#define CMOCK_DEFINE_FILL(T, P, unit)                                                                           \
    CMOCK_INLINE void T##_CMockFill(int cmock_index, unsigned cmock_how, size_t cmock_room,                     \
                                    size_t cmock_unit CMOCK_UNUSED, P cmock_source, cmock_count_t cmock_count)  \
    { cmock_fill_data(cmock_index, cmock_how, T##_CMockBound, cmock_room, unit, (const volatile void *)cmock_source, (size_t)cmock_count); }

#define CMOCK_DEFINE_BY_POINTER(T, P) \
    CMOCK_OPERAND_CHECK(T##_CMockByPointer, P) \
    { T##_CMockCheck(cmock_index, cmock_how & ~(unsigned)CMOCK_SUBJECT, cmock_room, cmock_value); (void)cmock_reals; }

#if CMOCK_PASSES_STRUCTS
#define CMOCK_DEFINE_BY_VALUE(T, S, subject)                                                                        \
    CMOCK_OPERAND_CHECK(T##_CMockByValue, S)                                                                        \
    { T##_CMockPutSubject(CMOCK_OPERAND, cmock_value); (void)cmock_room, (void)cmock_reals;                         \
      cmock_check_value(cmock_index, (cmock_how & CMOCK_RELATION) | subject, sizeof(T##_CMockSubject)); }
#else
#define CMOCK_DEFINE_BY_VALUE(T, S, subject)
#endif

/* MOCK_CHECK_ARGS takes an integer in a wider type, so that the engine sees one that does not fit. */
#define CMOCK_PUT_WIDE(index, T, value) \
    (sizeof(T) < sizeof(cmock_integer_t) ? cmock_put_narrowed(index, (cmock_integer_t)value) : T##_CMockPut(index, (T)value))

/* The body of a step that asks the predicate of MOCK_CHECK_ARG_THAT. */
#define CMOCK_ASK(Predicate, T)                                                                                  \
    const cmock_predicate_t *cmock_asked = (const cmock_predicate_t *)cmock_data;                                \
    if (cmock_asked->cmock_returns_bool                                                                          \
            ? !((cmock_bool_t (*)(T))cmock_asked->cmock_code)(CMOCK_ARGUMENT(cmock_call, cmock_parameter, T))    \
            : !((Predicate)cmock_asked->cmock_code)(CMOCK_ARGUMENT(cmock_call, cmock_parameter, T)))             \
        cmock_mismatch(cmock_call, cmock_parameter, "a value that %s accepts", cmock_asked->cmock_name)

#endif
