/* MOCK_EXPECT and its clauses. It needs C99 or C++11. Each mock's header supplies the parts that know types.
 *
 * A mistake in a clause expands to an undeclared name that says what is wrong. */
#ifndef CMOCK_FLUENT_H
#define CMOCK_FLUENT_H

#include "cmock_float.h"

/* MOCK_EXPECT(function, clause, ...) takes up to 32 clauses, in any order. */
#define MOCK_EXPECT(...) \
    CMOCK_EXPECT(CMOCK_JOIN(CMOCK_EACH_, CMOCK_COUNT(__VA_ARGS__)), CMOCK_JOIN(CMOCK_HEAD(__VA_ARGS__), _CMock), __VA_ARGS__)
#define MOCK_NEVER(function) cmock_never(&CMOCK_JOIN(function, _CMock), __LINE__)
#define MOCK_ENFORCE_ORDER() cmock_enforce_order(1)
#define MOCK_ALLOW_ANY_ORDER() cmock_enforce_order(0)

/* ---- Clauses ----
 *
 * CMOCK_CLAUSE_<name> makes a clause known. Its handler gets the mock's descriptor `f`. If the clause starts with
 * a parameter's name, the handler also gets that parameter's `index` and the alias `T` of its type. */

#define CMOCK_CLAUSE_MOCK_CALLED(...) CMOCK_PLAIN_CLAUSE(cmock_called, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CALLED_MIN(...) CMOCK_PLAIN_CLAUSE(cmock_called_min, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CALLED_MAX(...) CMOCK_PLAIN_CLAUSE(cmock_called_max, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_ORDERED(...) CMOCK_PLAIN_CLAUSE(cmock_ordered, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_UNORDERED(...) CMOCK_PLAIN_CLAUSE(cmock_unordered, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_END_TEST(...) CMOCK_PLAIN_CLAUSE(cmock_ends_test, __VA_ARGS__)

#define CMOCK_CLAUSE_MOCK_RETURNS(...) CMOCK_FUNCTION_CLAUSE(CMOCK_DO_RETURNS, __VA_ARGS__)
#define CMOCK_DO_RETURNS(f, ...) f##Result(CMOCK_RESULT, __VA_ARGS__), cmock_returns()

#define CMOCK_CLAUSE_MOCK_CALLBACK(...) CMOCK_FUNCTION_CLAUSE(CMOCK_DO_CALLBACK, __VA_ARGS__)
#define CMOCK_DO_CALLBACK(f, ...) \
    cmock_attach_code(CMOCK_PHASE_CALLBACK, CMOCK_NO_PARAMETER, f##Relay, (cmock_code_t)CMOCK_CONVERT(f##Callback, (__VA_ARGS__)))

#define CMOCK_CLAUSE_MOCK_CHECK_ARGS(...) CMOCK_FUNCTION_CLAUSE(CMOCK_DO_CHECK_ARGS, __VA_ARGS__)
#define CMOCK_DO_CHECK_ARGS(f, ...) f##Arguments(__VA_ARGS__)

#define CMOCK_CLAUSE_MOCK_CHECK_ARG(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_EQ, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CHECK_ARG_NE(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_NE, __VA_ARGS__)
#define CMOCK_DO_EQ(f, index, T, name, ...) T##_CMockEqual(CMOCK_EQ, index, T, __VA_ARGS__)
#define CMOCK_DO_NE(f, index, T, name, ...) T##_CMockEqual(CMOCK_NE, index, T, __VA_ARGS__)

#define CMOCK_CLAUSE_MOCK_CHECK_ARG_LT(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_LT, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CHECK_ARG_LE(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_LE, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CHECK_ARG_GT(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_GT, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CHECK_ARG_GE(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_GE, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_CHECK_ARG_NEAR(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_NEAR, __VA_ARGS__)
#define CMOCK_DO_LT(f, index, T, name, ...) T##_CMockNumber(name, CMOCK_BOUND(CMOCK_LT, index, T, __VA_ARGS__))
#define CMOCK_DO_LE(f, index, T, name, ...) T##_CMockNumber(name, CMOCK_BOUND(CMOCK_LE, index, T, __VA_ARGS__))
#define CMOCK_DO_GT(f, index, T, name, ...) T##_CMockNumber(name, CMOCK_BOUND(CMOCK_GT, index, T, __VA_ARGS__))
#define CMOCK_DO_GE(f, index, T, name, ...) T##_CMockNumber(name, CMOCK_BOUND(CMOCK_GE, index, T, __VA_ARGS__))
#define CMOCK_DO_NEAR(f, index, T, name, value, ...) \
    T##_CMockNumber(name, (T##_CMockPutSubject(CMOCK_OPERAND, value), CMOCK_BOUND(CMOCK_NEAR, index, T, __VA_ARGS__)))

#define CMOCK_CLAUSE_MOCK_CHECK_ARG_THAT(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_THAT, __VA_ARGS__)
#define CMOCK_DO_THAT(f, index, T, name, ...) \
    cmock_check_that(index, T##_CMockThat, (cmock_code_t)CMOCK_CONVERT(T##_CMockPredicate, (__VA_ARGS__)), #__VA_ARGS__)

/* A short form takes its value from MOCK_CHECK_ARGS (_1), or else from the test's variable of that name (_0). */
#define CMOCK_CLAUSE_MOCK_CHECK_PTR(...) CMOCK_MODE_CLAUSE(CMOCK_JOIN(CMOCK_DO_PTR_, CMOCK_HAS_TWO(__VA_ARGS__)), __VA_ARGS__)
#define CMOCK_DO_PTR_0_0(f, index, T, name) CMOCK_DO_PTR_1_0(f, index, T, name, name)
#define CMOCK_DO_PTR_0_1(f, index, T, name) T##_CMockPointer(name, cmock_compare_as(index, CMOCK_ADDRESSES, 1))
#define CMOCK_DO_PTR_1_1 CMOCK_DO_PTR_1_0
#define CMOCK_DO_PTR_1_0(f, index, T, name, ...) \
    T##_CMockPointer(name, (T##_CMockPut(CMOCK_OPERAND, __VA_ARGS__), cmock_check(index, CMOCK_EQ, CMOCK_ADDRESSES, 1)))

#define CMOCK_CLAUSE_MOCK_CHECK_DEREF(...) CMOCK_MODE_CLAUSE(CMOCK_DO_DEREF, __VA_ARGS__)
#define CMOCK_DO_DEREF_0(f, index, T, name) T##_CMockTarget(name, T##_CMockCheckArray(index, name, 1))
#define CMOCK_DO_DEREF_1(f, index, T, name) T##_CMockTarget(name, cmock_compare_as(index, CMOCK_ELEMENTS, 1))

#define CMOCK_CLAUSE_MOCK_CHECK_ARRAY(...) \
    CMOCK_MODE_CLAUSE(CMOCK_JOIN(CMOCK_DO_ARRAY_, CMOCK_HAS_THREE(__VA_ARGS__)), __VA_ARGS__)
#define CMOCK_DO_ARRAY_0_0(f, index, T, name, count) CMOCK_DO_ARRAY_1_0(f, index, T, name, name, count)
#define CMOCK_DO_ARRAY_0_1(f, index, T, name, count) T##_CMockElements(name, cmock_compare_as(index, CMOCK_ELEMENTS, count))
#define CMOCK_DO_ARRAY_1_1 CMOCK_DO_ARRAY_1_0
#define CMOCK_DO_ARRAY_1_0(f, index, T, name, ...) T##_CMockElements(name, T##_CMockCheckArray(index, __VA_ARGS__))

#define CMOCK_CLAUSE_MOCK_FILL_ARG(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_FILL_ARG, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_FILL_ARRAY(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_FILL_ARRAY, __VA_ARGS__)
#define CMOCK_CLAUSE_MOCK_FILL_MEM(...) CMOCK_PARAMETER_CLAUSE(CMOCK_DO_FILL_MEM, __VA_ARGS__)
#define CMOCK_DO_FILL_ARG(f, index, T, name, ...) T##_CMockOutput(name, T##_CMockFill(index, (__VA_ARGS__), 1))
#define CMOCK_DO_FILL_ARRAY(f, index, T, name, ...) T##_CMockOutput(name, T##_CMockFill(index, __VA_ARGS__))
#define CMOCK_DO_FILL_MEM(f, index, T, name, ...) T##_CMockOutput(name, cmock_fills(index, __VA_ARGS__))

/* ---- What a mock's header may choose for each type ---- */

#define CMOCK_ALLOWED(name, code) code
#define CMOCK_NOT_A_NUMBER(name, code) (void)name##_is_not_a_number_so_it_has_no_order_or_distance
#define CMOCK_NOT_A_POINTER(name, code) (void)name##_is_not_a_pointer
#define CMOCK_NO_TARGET(name, code) (void)name##_does_not_point_to_anything_of_known_size
#define CMOCK_NOT_AN_OUTPUT(name, code) (void)name##_does_not_point_to_anything_that_may_be_written

#define CMOCK_EQUAL_AS(subject, relation, index, T, ...) \
    T##_CMockPut(CMOCK_OPERAND, __VA_ARGS__), cmock_check(index, relation, subject, 1)
#define CMOCK_EQUAL_ITSELF(...) CMOCK_EQUAL_AS(CMOCK_ITSELF, __VA_ARGS__)
#define CMOCK_EQUAL_STRINGS(...) CMOCK_EQUAL_AS(CMOCK_STRINGS, __VA_ARGS__)
#define CMOCK_EQUAL_ELEMENTS(...) CMOCK_EQUAL_AS(CMOCK_ELEMENTS, __VA_ARGS__)
#define CMOCK_EQUAL_NEVER(...) (void)a_va_list_cannot_be_compared

/* The operand is either a value or a pointer to one. A `void *` counts as a pointer, and a plain 0 as a value. */
#if defined(__cplusplus)
extern "C++" {
#include <type_traits>
/* A value is whatever is not a pointer to the subject, a `void *` or nullptr. */
template <class S, class V> struct cmock_is_pointer : std::integral_constant<bool,
    std::is_same<V, decltype(nullptr)>::value ||
    (std::is_pointer<V>::value && (std::is_convertible<V, const volatile S *>::value ||
                                   std::is_void<typename std::remove_pointer<V>::type>::value))> {};
template <class P, class S, class V> void cmock_either(std::true_type, void (*by_pointer)(int, int, P), void (*)(int, int, S),
                                                        int relation, int index, V value)
{ by_pointer(relation, index, static_cast<P>(value)); }
template <class P, class S, class V> void cmock_either(std::false_type, void (*)(int, int, P), void (*by_value)(int, int, S),
                                                        int relation, int index, V value)
{ by_value(relation, index, value); }
template <class Subject, class P, class S, class V> void cmock_either(void (*by_pointer)(int, int, P), void (*by_value)(int, int, S),
                                                                       int relation, int index, V value)
{ cmock_either(cmock_is_pointer<Subject, V>(), by_pointer, by_value, relation, index, value); }
}
#define CMOCK_EQUAL_EITHER(relation, index, T, ...) \
    cmock_either<T##_CMockSubject>(T##_CMockByPointer, T##_CMockByValue, relation, index, __VA_ARGS__)
#elif !defined(CMOCK_NO_GENERIC) && \
    (__STDC_VERSION__ >= 201112L || defined(__clang__) || (defined(__GNUC__) && __GNUC__ * 100 + __GNUC_MINOR__ >= 409))
#ifdef __GNUC__
#define CMOCK_GENERIC __extension__ _Generic
#else
#define CMOCK_GENERIC _Generic
#endif
#define CMOCK_EQUAL_EITHER(relation, index, T, ...) \
    CMOCK_IF_POINTER(T##_CMockSubject, (__VA_ARGS__), T##_CMockByPointer, T##_CMockByValue)(relation, index, __VA_ARGS__)
/* Nested, so that no two types in one list can be the same. */
#define CMOCK_IF_POINTER(S, value, yes, no)                                               \
    (CMOCK_GENERIC(value, const S *: yes, const void *: yes, default:                     \
     CMOCK_GENERIC(value, S *: yes, void *: yes, default:                                 \
     CMOCK_GENERIC(value, volatile S *: yes, default:                                     \
     CMOCK_GENERIC(value, const volatile S *: yes, default: no)))))
#else
#define CMOCK_EQUAL_EITHER CMOCK_EQUAL_ELEMENTS
#endif

/* Only the compiler may know what a typedef is, so numbers are told apart here. Any other type does not compile. */
#define CMOCK_BOUND(relation, index, T, ...) \
    (T##_CMockPutSubject(CMOCK_OPERAND, __VA_ARGS__), CMOCK_CHECK_NUMBER(relation, index, T##_CMockSubject))
#define CMOCK_CHECK_NUMBER(relation, index, S)                                                                        \
    cmock_check_number(index, relation, CMOCK_IS_EXOTIC(S) ? CMOCK_NOTHING : (S)-1 < (S)1 ? CMOCK_SIGNED : CMOCK_UNSIGNED, \
                       CMOCK_IS_FLOATING(S) ? cmock_floating : (cmock_floating_t)0)

/* A floating type such as __float128, whose format the engine does not know. */
#if defined(__GNUC__) && !defined(__cplusplus)
#define CMOCK_IS_EXOTIC(S)                                                                                \
    (CMOCK_IS_FLOATING(S) && !__builtin_types_compatible_p(S, float) && !__builtin_types_compatible_p(S, double) && \
     !__builtin_types_compatible_p(S, long double))
#else
#define CMOCK_IS_EXOTIC(S) (CMOCK_IS_FLOATING(S) && sizeof(S) < sizeof(float))
#endif

/* Clauses that take two values go through functions, so that a comma in a compound literal does no harm.
 * `P` is a pointer to expected data, and `S` what it points to. */
#define CMOCK_DEFINE_CHECK_ARRAY(T, P)                                                        \
    CMOCK_INLINE void T##_CMockCheckArray(int cmock_index, P cmock_expected, long cmock_count) \
    { T##_CMockPut(CMOCK_OPERAND, cmock_expected); cmock_check(cmock_index, CMOCK_EQ, CMOCK_ELEMENTS, cmock_count); }

#define CMOCK_DEFINE_FILL(T, P)                                                         \
    CMOCK_INLINE void T##_CMockFill(int cmock_index, P cmock_source, size_t cmock_count) \
    { cmock_fills(cmock_index, (const volatile void *)cmock_source, cmock_count * sizeof *cmock_source); }

#define CMOCK_DEFINE_EITHER(T, P, S)                                                                       \
    CMOCK_INLINE void T##_CMockByPointer(int cmock_relation, int cmock_index, P cmock_expected)            \
    { T##_CMockPut(CMOCK_OPERAND, cmock_expected); cmock_check(cmock_index, cmock_relation, CMOCK_ELEMENTS, 1); } \
    CMOCK_INLINE void T##_CMockByValue(int cmock_relation, int cmock_index, S cmock_expected)              \
    { T##_CMockPutSubject(CMOCK_OPERAND, cmock_expected); cmock_check(cmock_index, cmock_relation, CMOCK_TARGET, 1); }

/* The body of a step that asks the predicate of MOCK_CHECK_ARG_THAT. */
#define CMOCK_ASK(Predicate, T)                                                                              \
    const cmock_predicate_t *cmock_asked = (const cmock_predicate_t *)cmock_data;                            \
    if (!((Predicate)cmock_asked->cmock_code)(CMOCK_ARGUMENT(cmock_call, cmock_parameter, T)))               \
        cmock_mismatch(cmock_call, cmock_parameter, "a value that %s accepts", cmock_asked->cmock_name)

/* For a target of unknown size, the source says how large an element is. */
CMOCK_INLINE void cmock_fills_by_source(size_t size, int index, const volatile void *source, size_t count)
{
    cmock_fills(index, source, count * size);
}
#if defined(__GNUC__) && !defined(__cplusplus)
#define CMOCK_FILL_BY_SOURCE(index, ...) cmock_fills_by_source(sizeof *__builtin_choose_expr(1, __VA_ARGS__), index, __VA_ARGS__)
#else
#define CMOCK_FILL_BY_SOURCE(index, source, count) cmock_fills_by_source(sizeof *(source), index, source, count)
#endif

/* ---- Dispatch ---- */

#define CMOCK_EXPECT(each, f, ...) \
    CMOCK_EXPECT_WITH(each, f, CMOCK_SECOND(each(CMOCK_SEEK, ~, __VA_ARGS__), 0, ~), __VA_ARGS__)
#define CMOCK_EXPECT_WITH(each, f, is_positional, ...) \
    (cmock_open(&f, __LINE__) each(CMOCK_CLAUSE, (f, is_positional), __VA_ARGS__), cmock_queue_fluent())

/* Only MOCK_CHECK_ARGS adds commas, which moves a 1 into second place. */
#define CMOCK_SEEK(unused, clause) CMOCK_SEEK_##clause
#define CMOCK_SEEK_MOCK_CHECK_ARGS(...) , 1,

/* A known clause expands to four arguments, and so pushes the fallback aside. */
#define CMOCK_CLAUSE(context, clause) , CMOCK_ROUTE(CMOCK_OPEN context, CMOCK_CLAUSE_##clause, CMOCK_TO_NOWHERE, ~, (clause), ~)
#define CMOCK_ROUTE(...) CMOCK_ROUTE_TO(__VA_ARGS__)
#define CMOCK_ROUTE_TO(f, is_positional, unused, route, handler, arguments, ...) route(f, is_positional, handler, arguments)

#define CMOCK_PLAIN_CLAUSE(function, ...) ~, CMOCK_TO_CODE, function, (__VA_ARGS__)
#define CMOCK_FUNCTION_CLAUSE(handler, ...) ~, CMOCK_TO_FUNCTION, handler, (__VA_ARGS__)
#define CMOCK_PARAMETER_CLAUSE(handler, ...) ~, CMOCK_TO_PARAMETER, handler, (__VA_ARGS__)
#define CMOCK_MODE_CLAUSE(handler, ...) ~, CMOCK_TO_MODE, handler, (__VA_ARGS__)
/* No clause at all, as after a trailing comma. */
#define CMOCK_CLAUSE_ ~, CMOCK_TO_CODE, (void), (0)

struct cmock_known_clauses { char none; };
#define CMOCK_TO_NOWHERE(f, is_positional, handler, clause) ((struct cmock_known_clauses *)0)->CMOCK_OPEN clause
#define CMOCK_TO_CODE(f, is_positional, function, arguments) function arguments
#define CMOCK_TO_FUNCTION(f, is_positional, handler, arguments) CMOCK_APPLY(handler, (f, CMOCK_OPEN arguments))
#define CMOCK_TO_MODE(f, is_positional, handler, arguments) CMOCK_TO_PARAMETER(f, ~, handler##_##is_positional, arguments)
#define CMOCK_TO_PARAMETER(f, is_positional, handler, arguments) CMOCK_FIND(f, CMOCK_HEAD arguments, handler, arguments)

/* Likewise, a known parameter's macro expands to four arguments. */
#define CMOCK_PARAMETER(index, T) ~, CMOCK_FOUND, index, T
#define CMOCK_FIND(f, name, handler, arguments) CMOCK_FIND_NAME(f, name, handler, arguments)
#define CMOCK_FIND_NAME(f, name, handler, arguments) \
    CMOCK_SORT(f, handler, arguments, f##Parameter_##name, CMOCK_MISSING, ~, the_function_has_no_parameter_named_##name, ~)
#define CMOCK_SORT(...) CMOCK_SORT_TO(__VA_ARGS__)
#define CMOCK_SORT_TO(f, handler, arguments, unused, outcome, index, T, ...) outcome(f, handler, arguments, index, T)
#define CMOCK_FOUND(f, handler, arguments, index, T) CMOCK_APPLY(handler, (f, index, T, CMOCK_OPEN arguments))
#define CMOCK_MISSING(f, handler, arguments, index, complaint) (void)complaint

#define CMOCK_APPLY(macro, arguments) macro arguments
#define CMOCK_OPEN(...) __VA_ARGS__
#define CMOCK_JOIN(left, right) CMOCK_JOIN_NOW(left, right)
#define CMOCK_JOIN_NOW(left, right) left##right
#define CMOCK_HEAD(...) CMOCK_PICK_FIRST(__VA_ARGS__, ~)
#define CMOCK_PICK_FIRST(first, ...) first
#define CMOCK_SECOND(...) CMOCK_PICK_SECOND(__VA_ARGS__)
#define CMOCK_PICK_SECOND(first, second, ...) second
#define CMOCK_PICK_THIRD(first, second, third, ...) third
#define CMOCK_HAS_TWO(...) CMOCK_SECOND(CMOCK_PICK_SECOND(__VA_ARGS__, CMOCK_NO_MORE, ~)(), 1, ~)
#define CMOCK_HAS_THREE(...) CMOCK_SECOND(CMOCK_PICK_THIRD(__VA_ARGS__, CMOCK_NO_MORE, CMOCK_NO_MORE, ~)(), 1, ~)
#define CMOCK_NO_MORE() ~, 0

/* The number of clauses after the function's name. */
#define CMOCK_COUNT(...)                                                                                          \
    CMOCK_PICK_COUNT(__VA_ARGS__, 0MORE, 0MORE, 0MORE, 0MORE, 32, 31, 30, 29, 28, 27, 26, 25,                 \
                     24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, ~)
#define CMOCK_PICK_COUNT(f, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18, a19, \
                         a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, a33, a34, a35, a36,     \
                         count, ...) count

#define CMOCK_EACH_0MORE(...) , MOCK_EXPECT_takes_at_most_32_clauses
#define CMOCK_EACH_0(m, x, f)
#define CMOCK_EACH_1(m, x, f, clause) m(x, clause)
#define CMOCK_EACH_2(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_1(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_3(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_2(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_4(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_3(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_5(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_4(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_6(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_5(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_7(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_6(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_8(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_7(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_9(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_8(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_10(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_9(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_11(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_10(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_12(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_11(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_13(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_12(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_14(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_13(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_15(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_14(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_16(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_15(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_17(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_16(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_18(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_17(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_19(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_18(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_20(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_19(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_21(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_20(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_22(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_21(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_23(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_22(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_24(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_23(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_25(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_24(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_26(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_25(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_27(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_26(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_28(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_27(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_29(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_28(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_30(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_29(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_31(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_30(m, x, f, __VA_ARGS__)
#define CMOCK_EACH_32(m, x, f, clause, ...) m(x, clause) CMOCK_EACH_31(m, x, f, __VA_ARGS__)

#endif
