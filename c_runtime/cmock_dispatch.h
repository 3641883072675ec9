/* How MOCK_EXPECT finds the macro that handles each of its clauses. Tests include cmock_fluent.h. */
#ifndef CMOCK_DISPATCH_H
#define CMOCK_DISPATCH_H

/* Each layer of macros here costs the compiler time in every expectation, so there are as few as can be.
 *
 * `queue` is the engine's function that takes the finished entry. The clauses follow the function's name, and a `~`
 * follows them. */
#define CMOCK_SET_UP(queue, each, name, ...) \
    CMOCK_EXPECT(queue, each, name##_CMock, (each(CMOCK_SEEK, ~, __VA_ARGS__), 0, ~, 0, ~), __VA_ARGS__)
#define CMOCK_EXPECT(queue, each, f, sought, ...) \
    (CMOCK_START sought(&f) each(CMOCK_CLAUSE, (f, CMOCK_PICK_SECOND sought), __VA_ARGS__), queue())

/* Only MOCK_CHECK_ARGS adds commas, which moves a 1 into second place. Another one moves a 1 into fourth place. */
#define CMOCK_SEEK(unused, clause) CMOCK_SEEK_##clause
#define CMOCK_SEEK_MOCK_CHECK_ARGS(...) , 1,
#define CMOCK_START(first, is_positional, third, is_so_twice, ...) CMOCK_START_##is_positional##is_so_twice
#define CMOCK_START_00(function) cmock_open_at(function, CMOCK_FILE, __LINE__)
#define CMOCK_START_10(function) cmock_open_positional(function, CMOCK_FILE, __LINE__)
#define CMOCK_START_11(function) CMOCK_START_10(function), cmock_positional()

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

/* CMOCK_IF_LAST(next)(spelling, expression) is the expression, if `next` is CMOCK_LAST. If it is not, a comma in braces
 * has cut an argument in two, and only the spelling of the arguments can tell which are arrays. */
#define CMOCK_IF_LAST(next) CMOCK_SECOND(next(), CMOCK_NOT_LAST, ~)
#define CMOCK_LAST() ~, CMOCK_WAS_LAST
#define CMOCK_WAS_LAST(spelling, ...) (__VA_ARGS__)
#define CMOCK_NOT_LAST(spelling, ...) cmock_positional_literals(spelling)

/* The CMOCK_EACH_ macro for the number of clauses after the function's name. */
#define CMOCK_EACH(...)                                                                                          \
    CMOCK_PICK_EACH(__VA_ARGS__, 0MORE, 0MORE, 0MORE, 0MORE, 32, 31, 30, 29, 28, 27, 26, 25,                     \
                    24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, ~)
#define CMOCK_PICK_EACH(f, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18, a19, \
                        a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, a33, a34, a35, a36,     \
                        count, ...) CMOCK_EACH_##count

#define CMOCK_EACH_0MORE(m, x, ...) m(x, MOCK_EXPECT_takes_at_most_32_clauses)
#define CMOCK_EACH_0(m, x, ...)
#define CMOCK_EACH_1(m, x, clause, ...) m(x, clause)
#define CMOCK_EACH_2(m, x, clause, ...) m(x, clause) CMOCK_EACH_1(m, x, __VA_ARGS__)
#define CMOCK_EACH_3(m, x, clause, ...) m(x, clause) CMOCK_EACH_2(m, x, __VA_ARGS__)
#define CMOCK_EACH_4(m, x, clause, ...) m(x, clause) CMOCK_EACH_3(m, x, __VA_ARGS__)
#define CMOCK_EACH_5(m, x, clause, ...) m(x, clause) CMOCK_EACH_4(m, x, __VA_ARGS__)
#define CMOCK_EACH_6(m, x, clause, ...) m(x, clause) CMOCK_EACH_5(m, x, __VA_ARGS__)
#define CMOCK_EACH_7(m, x, clause, ...) m(x, clause) CMOCK_EACH_6(m, x, __VA_ARGS__)
#define CMOCK_EACH_8(m, x, clause, ...) m(x, clause) CMOCK_EACH_7(m, x, __VA_ARGS__)
#define CMOCK_EACH_9(m, x, clause, ...) m(x, clause) CMOCK_EACH_8(m, x, __VA_ARGS__)
#define CMOCK_EACH_10(m, x, clause, ...) m(x, clause) CMOCK_EACH_9(m, x, __VA_ARGS__)
#define CMOCK_EACH_11(m, x, clause, ...) m(x, clause) CMOCK_EACH_10(m, x, __VA_ARGS__)
#define CMOCK_EACH_12(m, x, clause, ...) m(x, clause) CMOCK_EACH_11(m, x, __VA_ARGS__)
#define CMOCK_EACH_13(m, x, clause, ...) m(x, clause) CMOCK_EACH_12(m, x, __VA_ARGS__)
#define CMOCK_EACH_14(m, x, clause, ...) m(x, clause) CMOCK_EACH_13(m, x, __VA_ARGS__)
#define CMOCK_EACH_15(m, x, clause, ...) m(x, clause) CMOCK_EACH_14(m, x, __VA_ARGS__)
#define CMOCK_EACH_16(m, x, clause, ...) m(x, clause) CMOCK_EACH_15(m, x, __VA_ARGS__)
#define CMOCK_EACH_17(m, x, clause, ...) m(x, clause) CMOCK_EACH_16(m, x, __VA_ARGS__)
#define CMOCK_EACH_18(m, x, clause, ...) m(x, clause) CMOCK_EACH_17(m, x, __VA_ARGS__)
#define CMOCK_EACH_19(m, x, clause, ...) m(x, clause) CMOCK_EACH_18(m, x, __VA_ARGS__)
#define CMOCK_EACH_20(m, x, clause, ...) m(x, clause) CMOCK_EACH_19(m, x, __VA_ARGS__)
#define CMOCK_EACH_21(m, x, clause, ...) m(x, clause) CMOCK_EACH_20(m, x, __VA_ARGS__)
#define CMOCK_EACH_22(m, x, clause, ...) m(x, clause) CMOCK_EACH_21(m, x, __VA_ARGS__)
#define CMOCK_EACH_23(m, x, clause, ...) m(x, clause) CMOCK_EACH_22(m, x, __VA_ARGS__)
#define CMOCK_EACH_24(m, x, clause, ...) m(x, clause) CMOCK_EACH_23(m, x, __VA_ARGS__)
#define CMOCK_EACH_25(m, x, clause, ...) m(x, clause) CMOCK_EACH_24(m, x, __VA_ARGS__)
#define CMOCK_EACH_26(m, x, clause, ...) m(x, clause) CMOCK_EACH_25(m, x, __VA_ARGS__)
#define CMOCK_EACH_27(m, x, clause, ...) m(x, clause) CMOCK_EACH_26(m, x, __VA_ARGS__)
#define CMOCK_EACH_28(m, x, clause, ...) m(x, clause) CMOCK_EACH_27(m, x, __VA_ARGS__)
#define CMOCK_EACH_29(m, x, clause, ...) m(x, clause) CMOCK_EACH_28(m, x, __VA_ARGS__)
#define CMOCK_EACH_30(m, x, clause, ...) m(x, clause) CMOCK_EACH_29(m, x, __VA_ARGS__)
#define CMOCK_EACH_31(m, x, clause, ...) m(x, clause) CMOCK_EACH_30(m, x, __VA_ARGS__)
#define CMOCK_EACH_32(m, x, clause, ...) m(x, clause) CMOCK_EACH_31(m, x, __VA_ARGS__)

#endif
