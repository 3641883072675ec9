/* What the compiler can tell about the values in a clause, without evaluating them. Tests include cmock_fluent.h.
 *
 * C++ has templates for that. C has GNU's builtins and _Generic, and does with less where they are missing. */
#ifndef CMOCK_OPERANDS_H
#define CMOCK_OPERANDS_H

#include "cmock_clauses.h"
#include "cmock_float.h"

/* ---- Arrays and pointers ----
 *
 * A room is the size of an array, or 0 for anything else. A unit is the size of an element. The CMOCK_FIRST_ macros
 * look at the first of two values, which a comma in braces does not confuse. An object's size is that of `x` in the
 * operand `(&x)`, or else 0. */

#if defined(__cplusplus)
extern "C++" {
#include <type_traits>

template <class T, size_t N> char (&cmock_room_plus_one(const T (&)[N], ...))[sizeof(T) * N + 1];
char cmock_room_plus_one(...);
template <class T> char (&cmock_unit_of(T *, ...))[sizeof(T)];
char cmock_unit_of(const volatile void *, ...);
template <class T> using cmock_value_t = typename std::decay<T>::type;
template <class V> using cmock_is_untyped = std::integral_constant<bool, std::is_same<V, decltype(nullptr)>::value ||
    (std::is_pointer<V>::value && std::is_void<typename std::remove_pointer<V>::type>::value)>;
template <class V> using cmock_is_bytes = std::integral_constant<bool, cmock_is_untyped<V>::value ||
    std::is_convertible<V, const char *>::value || std::is_convertible<V, const unsigned char *>::value>;
template <class T, size_t N> char (&cmock_sure_unit_plus_one(int, const T (&)[N]))[sizeof(T) + 1];
template <class V> char (&cmock_sure_unit_plus_one(long, const V &))[cmock_is_bytes<V>::value + 1];
}
#define CMOCK_TYPE_OF(operand) cmock_value_t<decltype(operand)>
#define CMOCK_FIRST_ROOM(...) (sizeof(cmock_room_plus_one(__VA_ARGS__)) - 1)
#define CMOCK_FIRST_UNIT(...) sizeof(cmock_unit_of(__VA_ARGS__))
#define CMOCK_ROOM CMOCK_FIRST_ROOM
#define CMOCK_FIXED_ROOM CMOCK_FIRST_ROOM
#define CMOCK_SURE_UNIT(operand) (sizeof(cmock_sure_unit_plus_one(0, operand)) - 1)
#define CMOCK_IS_POINTER(operand) (std::is_pointer<CMOCK_TYPE_OF(operand)>::value || CMOCK_IS_UNTYPED(operand))
#define CMOCK_HAS_TYPE(operand, T) (std::is_same<CMOCK_TYPE_OF(operand), T>::value)
#define CMOCK_IS_UNTYPED(operand) cmock_is_untyped<CMOCK_TYPE_OF(operand)>::value
#define CMOCK_IS_TEXT(operand) (CMOCK_HAS_TYPE(operand, char *) || CMOCK_HAS_TYPE(operand, const char *))
#define CMOCK_OBJECT_SIZE(operand) (#operand[1] == '&' ? CMOCK_FIRST_UNIT(operand) : 0)

#elif defined(__GNUC__)
#define CMOCK_HAS_TYPE(operand, T) __builtin_types_compatible_p(__typeof__(((void)0, operand)), T)
#define CMOCK_IS_ARRAY(operand) !CMOCK_HAS_TYPE(operand, __typeof__(operand))
#define CMOCK_IS_POINTER(operand) (__builtin_classify_type(operand) == __builtin_classify_type((void *)0))
#define CMOCK_POINTER_OR_NULL(operand) __builtin_choose_expr(CMOCK_IS_POINTER(operand), operand, (void *)0)
#define CMOCK_OR_ELSE(condition, other) __builtin_choose_expr(condition, 1, other)
#define CMOCK_ROOM(operand) (CMOCK_IS_ARRAY(operand) ? sizeof(__typeof__(operand)) : 0)
/* That of a variable-length array is left to the engine. */
#define CMOCK_FIXED_ROOM(operand) __builtin_choose_expr(__builtin_constant_p(sizeof(__typeof__(operand))), CMOCK_ROOM(operand), (size_t)0)
#define CMOCK_FIRST_ROOM(...) CMOCK_ROOM(__builtin_choose_expr(1, __VA_ARGS__))
#define CMOCK_FIRST_UNIT(...) (__extension__ sizeof *__builtin_choose_expr(1, __VA_ARGS__))
#define CMOCK_IS_UNTYPED(operand) (CMOCK_HAS_TYPE(operand, void *) || CMOCK_HAS_TYPE(operand, const void *))
#define CMOCK_IS_TEXT(operand) (CMOCK_HAS_TYPE(operand, char *) || CMOCK_HAS_TYPE(operand, const char *))
/* A pointer may be to an incomplete type, so only one to bytes has a unit that is sure. */
#define CMOCK_SURE_UNIT(operand)                                                        \
    (CMOCK_IS_ARRAY(operand) ? sizeof *__builtin_choose_expr(CMOCK_IS_ARRAY(operand), operand, "") \
                           : (size_t)CMOCK_POINTS_TO_BYTES(operand))
#define CMOCK_IS_ADDRESS_OF(operand) (__builtin_strncmp(#operand, "(&", 2) == 0)
#define CMOCK_OBJECT(operand) (*__builtin_choose_expr(CMOCK_IS_ADDRESS_OF(operand), operand, ""))
/* A function is no object, and has the type of its own address once it is used. */
#define CMOCK_OBJECT_SIZE(operand)                                                                   \
    (CMOCK_IS_ADDRESS_OF(operand) && !CMOCK_HAS_TYPE(CMOCK_OBJECT(operand), __typeof__(operand))     \
         ? __extension__ sizeof CMOCK_OBJECT(operand) : 0)

#else
#ifdef __TINYC__
#define CMOCK_HAS_TYPE(operand, T) __builtin_types_compatible_p(__typeof__(1 ? (operand) : (operand)), T)
#define CMOCK_ROOM(operand) (CMOCK_HAS_TYPE(operand, __typeof__(operand)) ? 0 : sizeof(operand))
#else
#define CMOCK_HAS_TYPE(operand, T) 0
/* An array that has just the size of a pointer passes for one. */
#define CMOCK_ROOM(operand) (sizeof(operand) != sizeof(1 ? (operand) : (operand)) ? sizeof(operand) : 0)
#endif
#define CMOCK_OBJECT_SIZE(operand) 0
#define CMOCK_FIXED_ROOM(operand) (size_t)0
#define CMOCK_FIRST_ROOM(...) 0
#define CMOCK_FIRST_UNIT(first, second) sizeof *(first)
#define CMOCK_SURE_UNIT(operand) 0
#define CMOCK_IS_POINTER(operand) 1
#define CMOCK_IS_UNTYPED(operand) 0
#define CMOCK_IS_TEXT(operand) (CMOCK_HAS_TYPE(operand, char *) || CMOCK_HAS_TYPE(operand, const char *))
#endif

#if defined(__cplusplus) || !defined(__GNUC__)
#define CMOCK_POINTER_OR_NULL(operand) operand
#define CMOCK_OR_ELSE(condition, other) (condition || other)
#endif

/* Stops the compiler with `complaint`, which is a name, unless the constant condition holds. */
#if defined(__cplusplus)
#define CMOCK_REQUIRE(complaint, condition) (void)[&] { static_assert(condition, #complaint); }
#else
#define CMOCK_REQUIRE(complaint, condition) (void)sizeof(struct { int complaint : (condition) ? 2 : -1; })
#endif

/* ---- Numbers ---- */

#if defined(__cplusplus)
typedef bool cmock_bool_t;
#elif defined(__GNUC__)
__extension__ typedef _Bool cmock_bool_t;
#else
typedef _Bool cmock_bool_t;
#endif

#if defined(__GNUC__)
#define CMOCK_WIDE(T) __typeof__((T)0 + (cmock_integer_t)0)
#define CMOCK_IS_SURELY_NOT_ZERO(operand) (__builtin_constant_p(operand) && (long)operand != 0)
#else
#define CMOCK_WIDE(T) cmock_integer_t
#define CMOCK_IS_SURELY_NOT_ZERO(operand) 0
#endif

/* Takes a count of any integer type without a warning about its sign. */
#ifdef __SIZEOF_INT128__
__extension__ typedef __int128 cmock_count_t;
#else
typedef cmock_integer_t cmock_count_t;
#endif

/* A floating type such as __float128, whose format the engine does not know. */
#if defined(__GNUC__) && !defined(__cplusplus)
#define CMOCK_IS_EXOTIC(S)                                                                                \
    (CMOCK_IS_FLOATING(S) && !__builtin_types_compatible_p(S, float) && !__builtin_types_compatible_p(S, double) && \
     !__builtin_types_compatible_p(S, long double))
#else
#define CMOCK_IS_EXOTIC(S) (CMOCK_IS_FLOATING(S) && sizeof(S) < sizeof(float))
#endif

/* The kinds of number. Only the compiler may know what a typedef is, and any that is no number does not compile. */
#define CMOCK_REAL_KIND(S) (unsigned)CMOCK_OF_REAL
#define CMOCK_BOOL_KIND(S) (unsigned)CMOCK_OF_BOOL
#define CMOCK_INTEGER_KIND(S) (unsigned)((S)-1 < (S)1 ? CMOCK_OF_SIGNED : CMOCK_OF_UNSIGNED)
#define CMOCK_UNSEEN_KIND(S) (CMOCK_IS_EXOTIC(S) ? 0u : CMOCK_IS_FLOATING(S) ? CMOCK_REAL_KIND(S) : CMOCK_INTEGER_KIND(S))
#define CMOCK_FLOATING_FOR(kind) ((kind) == CMOCK_OF_REAL ? cmock_floating : (cmock_floating_t)0)

/* Starts a function that takes a clause's value, as cmock_equal_signed does. */
#define CMOCK_OPERAND_CHECK(name, V) \
    CMOCK_INLINE void name(int cmock_index, unsigned cmock_how, size_t cmock_room, cmock_floating_t cmock_reals, V cmock_value)
#define CMOCK_DEFINE_NUMBER_CHECK(name, V, kind, floating)                                                  \
    CMOCK_OPERAND_CHECK(name, V)                                                                            \
    { cmock_check_number(cmock_index, cmock_how, floating, kind, &cmock_value, sizeof cmock_value); (void)cmock_room, (void)cmock_reals; }

CMOCK_DEFINE_NUMBER_CHECK(cmock_check_float, float, CMOCK_OF_REAL, cmock_floating)
CMOCK_DEFINE_NUMBER_CHECK(cmock_check_double, cmock_double_t, CMOCK_OF_REAL, cmock_floating)
CMOCK_DEFINE_NUMBER_CHECK(cmock_check_long_double, cmock_real_t, CMOCK_OF_REAL, cmock_floating)

/* ---- Choosing a check by the type of its value ---- */

#if defined(__cplusplus)
#define CMOCK_CHOOSES_BY_TYPE 1
extern "C++" {
template <class A, class B> A cmock_choose(std::true_type, A first, B) { return first; }
template <class A, class B> B cmock_choose(std::false_type, A, B second) { return second; }

template <class V, bool = std::is_enum<V>::value> struct cmock_plain { typedef V type; };
template <class V> struct cmock_plain<V, true> { typedef typename std::underlying_type<V>::type type; };
template <class V, class N = typename cmock_plain<V>::type> using cmock_kind = std::integral_constant<unsigned,
    std::is_floating_point<N>::value ? (unsigned)CMOCK_OF_REAL : std::is_same<N, bool>::value ? (unsigned)CMOCK_OF_BOOL :
    std::is_signed<N>::value ? (unsigned)CMOCK_OF_SIGNED : std::is_unsigned<N>::value ? (unsigned)CMOCK_OF_UNSIGNED : 0u>;

struct cmock_number_check {
    template <class V> void operator()(int index, unsigned how, size_t, cmock_floating_t floating, V value) const
    {
        const unsigned kind = cmock_kind<V>::value;
        cmock_check_number(index, how, kind == CMOCK_OF_REAL ? cmock_floating : floating, (int)kind, &value, sizeof value);
    }
};

/* A `void *` needs a cast. */
template <class P> struct cmock_pointer_check {
    void (*check)(int, unsigned, size_t, cmock_floating_t, P);
    template <class V> void operator()(int index, unsigned how, size_t room, cmock_floating_t floating, V value) const
    { check(index, how, room, floating, static_cast<P>(value)); }
};
template <class P> cmock_pointer_check<P> cmock_casting(void (*check)(int, unsigned, size_t, cmock_floating_t, P)) { return {check}; }
}
#define CMOCK_IF(condition, yes, no) cmock_choose((std::integral_constant<bool, (condition) != 0>()), yes, no)
#define CMOCK_KIND_IF_NUMBER(S) cmock_kind<S>::value
#define CMOCK_NUMBER_CHECK(family, operand, otherwise) CMOCK_IF(CMOCK_KIND_IF_NUMBER(CMOCK_TYPE_OF(operand)), cmock_number_check(), otherwise)
#define CMOCK_IF_POINTER(S, operand, yes, no)                                                                             \
    CMOCK_IF((CMOCK_IS_UNTYPED(operand) || std::is_convertible<CMOCK_TYPE_OF(operand), const volatile S *>::value), \
             cmock_casting(yes), no)
#define CMOCK_NUMBER_OR_POINTER_CHECK(S, operand, by_pointer) \
    CMOCK_IF_POINTER(S, operand, by_pointer, CMOCK_NUMBER_CHECK(cmock_equal, operand, cmock_check_long_double))
#define CMOCK_UNLESS_NUMBER(operand) operand

#elif !defined(CMOCK_NO_GENERIC) && CMOCK_PASSES_STRUCTS && \
    (__STDC_VERSION__ >= 201112L || defined(__clang__) || (defined(__GNUC__) && __GNUC__ * 100 + __GNUC_MINOR__ >= 409))
#define CMOCK_CHOOSES_BY_TYPE 1
#ifdef __GNUC__
#define CMOCK_GENERIC __extension__ _Generic
#else
#define CMOCK_GENERIC _Generic
#endif

#ifdef __SIZEOF_INT128__
__extension__ typedef __int128 cmock_huge_t;
__extension__ typedef unsigned __int128 cmock_huge_unsigned_t;
CMOCK_DEFINE_NUMBER_CHECK(cmock_check_huge, cmock_huge_t, CMOCK_OF_SIGNED, cmock_reals)
CMOCK_DEFINE_NUMBER_CHECK(cmock_check_huge_unsigned, cmock_huge_unsigned_t, CMOCK_OF_UNSIGNED, cmock_reals)
#define CMOCK_FOR_HUGE(with_sign, without) cmock_huge_t: with_sign, cmock_huge_unsigned_t: without,
#else
#define CMOCK_FOR_HUGE(with_sign, without)
#endif

#define CMOCK_FOR_INTEGERS(with_sign, without)                                                                 \
    int: with_sign, signed char: with_sign, short: with_sign, long: with_sign, long long: with_sign,           \
    unsigned: without, unsigned char: without, unsigned short: without, unsigned long: without, unsigned long long: without
#define CMOCK_IF(condition, yes, no) (CMOCK_GENERIC((char (*)[1 + !(condition)])0, char (*)[1]: yes, default: no))
#define CMOCK_KIND_IF_NUMBER(S)                                                                                              \
    (unsigned)(CMOCK_GENERIC(*(S *)0, CMOCK_FOR_INTEGERS(CMOCK_OF_SIGNED, CMOCK_OF_UNSIGNED), char: CMOCK_INTEGER_KIND(char), \
               CMOCK_FOR_HUGE(CMOCK_OF_SIGNED, CMOCK_OF_UNSIGNED) _Bool: CMOCK_OF_BOOL,                                      \
               float: CMOCK_OF_REAL, double: CMOCK_OF_REAL, long double: CMOCK_OF_REAL, default: 0))
#define CMOCK_NUMBER_CHECK(family, operand, otherwise)                                                        \
    (CMOCK_GENERIC(operand, CMOCK_FOR_INTEGERS(family##_signed, family##_unsigned), char: family##_signed,     \
                   CMOCK_FOR_HUGE(cmock_check_huge, cmock_check_huge_unsigned) _Bool: family##_unsigned,       \
                   float: cmock_check_float, double: cmock_check_double, long double: cmock_check_long_double, default: otherwise))
/* A `void *` counts as a pointer, and a plain 0 as a value. Nested, so that no two types in one list can be the same. */
#define CMOCK_IF_POINTER(S, operand, yes, no)                                               \
    (CMOCK_GENERIC(operand, const S *: yes, const void *: yes, default:                     \
     CMOCK_GENERIC(operand, S *: yes, void *: yes, default:                                 \
     CMOCK_GENERIC(operand, volatile S *: yes, default:                                     \
     CMOCK_GENERIC(operand, const volatile S *: yes, default: no)))))
/* The condition gives a bit-field a type that is in the list. */
#define CMOCK_NUMBER_OR_POINTER_CHECK(S, operand, by_pointer) CMOCK_NUMBER_CHECK(cmock_equal, 1 ? operand : 0, by_pointer)
#define CMOCK_UNLESS_NUMBER CMOCK_POINTER_OR_NULL
#define CMOCK_POINTS_TO_BYTES(operand)                                                                                   \
    (CMOCK_GENERIC(operand, void *: 1, const void *: 1, char *: 1, const char *: 1, unsigned char *: 1,                  \
                   const unsigned char *: 1, signed char *: 1, const signed char *: 1, default: 0))

#else
#define CMOCK_CHOOSES_BY_TYPE 0
#define CMOCK_POINTS_TO_BYTES CMOCK_IS_UNTYPED
#endif

/* `family` is cmock_equal or cmock_relate. */
#if CMOCK_CHOOSES_BY_TYPE
#define CMOCK_CHECK_NUMBER(family, index, how, floating, operand) \
    CMOCK_NUMBER_CHECK(family, operand, cmock_check_long_double)(index, how, 0, floating, operand)
#else
/* The conditions have the operand's type, but do not evaluate it. */
#define CMOCK_CHECK_NUMBER(family, index, how, floating, operand)                                       \
    ((1 ? 1 : operand) / 2 > 0 ? cmock_check_long_double(index, how, 0, floating, (cmock_real_t)operand) \
     : (1 ? 0 : operand) - 1 < 1 ? family##_signed(index, how, 0, floating, (cmock_integer_t)operand)   \
                                 : family##_unsigned(index, how, 0, floating, (cmock_unsigned_t)operand))
#endif

/* A predicate may return `bool`, of which a caller that expects an `int` would read too many bits. */
#if CMOCK_CHOOSES_BY_TYPE && !defined(__cplusplus)
#define CMOCK_RETURNS_BOOL(T, predicate) (CMOCK_GENERIC(predicate, _Bool (*)(T): 1, default: 0))
#define CMOCK_PREDICATE(Predicate, T, predicate) \
    (cmock_code_t)CMOCK_CONVERT(Predicate, (CMOCK_GENERIC(predicate, _Bool (*)(T): (Predicate)(cmock_code_t)predicate, \
                                                          void *: (Predicate)(CMOCK_MEM_PTR_AS_INT)predicate, default: predicate)))
#else
#define CMOCK_RETURNS_BOOL(T, predicate) 0
#define CMOCK_PREDICATE(Predicate, T, predicate) (cmock_code_t)CMOCK_CONVERT(Predicate, predicate)
#endif

#endif
