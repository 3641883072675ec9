/* How a plugin's clause takes values whose types only the mock knows. Tests include cmock_fluent.h.
 *
 * CMOCK_TAKE_<type> gets the descriptor `f`, the parameter's `index` and type `T`, and then what the test wrote. */
#ifndef CMOCK_TYPED_H
#define CMOCK_TYPED_H

#include "cmock_dispatch.h"
#include "cmock_operands.h"

/* The kinds of parameter that a clause may accept. A mock's header says which of them each type is. */
#define CMOCK_KIND_value 0x001
#define CMOCK_KIND_integer 0x002
#define CMOCK_KIND_number 0x004
#define CMOCK_KIND_text 0x008
#define CMOCK_KIND_pointer 0x010
#define CMOCK_KIND_output 0x020
#define CMOCK_KIND_function_pointer 0x040
#define CMOCK_KIND_struct 0x080
#define CMOCK_KIND_struct_output 0x100
#define CMOCK_KIND_open_ended 0x200

#if CMOCK_CHOOSES_BY_TYPE
#define CMOCK_KIND_OR_NONE CMOCK_KIND_IF_NUMBER
#else
#define CMOCK_KIND_OR_NONE(S) 0u
#endif
#define CMOCK_KINDS_OF_UNSEEN(T) \
    (CMOCK_KIND_OR_NONE(T) == CMOCK_OF_REAL ? CMOCK_KIND_number : CMOCK_KIND_OR_NONE(T) ? CMOCK_KIND_number | CMOCK_KIND_integer : 0)

/* ---- Values ---- */

/* An integer is taken in a wider type, so that the engine sees one that does not fit. */
#define CMOCK_IS_NARROW(T) \
    ((CMOCK_KIND_OR_NONE(T) == CMOCK_OF_SIGNED || CMOCK_KIND_OR_NONE(T) == CMOCK_OF_UNSIGNED) && sizeof(T) < sizeof(cmock_integer_t))
#if defined(__cplusplus)
#define CMOCK_GIVEN_FOR_UNSEEN(T) std::conditional<CMOCK_IS_NARROW(T), cmock_integer_t, T>::type
#elif defined(__GNUC__)
#define CMOCK_GIVEN_FOR_UNSEEN(T) __typeof__(__builtin_choose_expr(CMOCK_IS_NARROW(T), (cmock_integer_t)0, *(T *)0))
#else
#define CMOCK_GIVEN_FOR_UNSEEN(T) T
#endif

#ifdef __cplusplus
extern "C++" {
#include <initializer_list>

template <class V> cmock_values_t cmock_hold_list(int slot, std::initializer_list<V> items)
{ return cmock_hold_values(slot, items.begin(), sizeof(V), items.size()); }
template <class V> const void *cmock_hold_one(int slot, V item)
{ return cmock_hold_values(slot, &item, sizeof item, 1).cmock_items; }
template <class V> cmock_assignment_t cmock_hold_assignment(V &variable, typename std::remove_cv<V>::type item)
{ return {const_cast<typename std::remove_volatile<V>::type *>(&variable), cmock_hold_values(CMOCK_RESULT, &item, sizeof item, 1)}; }
}
#define CMOCK_LIST(slot, V, ...) cmock_hold_list<V>(slot, {__VA_ARGS__})
#define CMOCK_ONE(slot, V, ...) cmock_hold_one<V>(slot, __VA_ARGS__)
#define CMOCK_TAKE_cmock_assignment_t(f, index, T, ...) cmock_hold_assignment(__VA_ARGS__)
#else
#define CMOCK_LIST(slot, V, ...) cmock_hold_values(slot, (V[]){__VA_ARGS__}, sizeof(V), sizeof((V[]){__VA_ARGS__}) / sizeof(V))
#define CMOCK_ONE(slot, V, ...) \
    (CMOCK_REQUIRE(the_clause_takes_one_value_here, sizeof((V[]){__VA_ARGS__}) == sizeof(V)), CMOCK_LIST(slot, V, __VA_ARGS__).cmock_items)
#define CMOCK_TAKE_cmock_assignment_t(f, index, T, ...) CMOCK_ASSIGNMENT(__VA_ARGS__)
/* The assignment in sizeof has the compiler refuse what is const. */
#define CMOCK_ASSIGNMENT(variable, ...)                                                                     \
    ((void)sizeof((variable) = (__VA_ARGS__)),                                                              \
     (cmock_assignment_t){(void *)(CMOCK_MEM_PTR_AS_INT)&(variable), CMOCK_LIST(CMOCK_RESULT, __typeof__(variable), __VA_ARGS__)})
#endif

/* For a void function, f##Result is a complaint in parentheses, which is handed on. */
#define CMOCK_RESULT_TYPE(f) CMOCK_TYPE_FOR(f##Result)
#define CMOCK_TYPE_FOR(put) CMOCK_SECOND(CMOCK_IF_COMPLAINT put, CMOCK_TYPE_OF_PUT, ~)(put)
#define CMOCK_IF_COMPLAINT(complaint) ~, CMOCK_COMPLAINT
#define CMOCK_COMPLAINT(complaint) __typeof__(complaint)
#define CMOCK_TYPE_OF_PUT(put) put##_CMockType
#define CMOCK_TAKE_cmock_result_t(f, index, T, ...) CMOCK_ONE(CMOCK_RESULT, CMOCK_RESULT_TYPE(f), __VA_ARGS__)
#define CMOCK_TAKE_cmock_results_t(f, index, T, ...) CMOCK_LIST(CMOCK_RESULT, CMOCK_RESULT_TYPE(f), __VA_ARGS__)
#define CMOCK_TAKE_cmock_argument_t(f, index, T, ...) CMOCK_ONE(index, T##_CMockGiven, __VA_ARGS__)
#define CMOCK_TAKE_cmock_arguments_t(f, index, T, ...) CMOCK_LIST(index, T##_CMockGiven, __VA_ARGS__)

/* ---- The arguments of a callback, which follow the parameter's name ---- */

#define CMOCK_TAKE_cmock_invocation_t(f, index, T, ...) CMOCK_JOIN(CMOCK_INVOCATION_, CMOCK_HAS_TWO(__VA_ARGS__))(T, __VA_ARGS__)
#define CMOCK_INVOCATION_0(T, name) T##_CMockInvocation()
#define CMOCK_INVOCATION_1(T, name, ...) T##_CMockInvocation(__VA_ARGS__)

#if CMOCK_PASSES_STRUCTS
/* Each list is in parentheses. T##_CMockPassed is a struct with a member for each argument. */
#define CMOCK_DEFINE_INVOCATION(T, declared, given, passed, keeps)                                                    \
    CMOCK_INLINE void T##_CMockInvoker(const void *cmock_callee, void *cmock_arguments)                               \
    { T##_CMockPassed *cmock_held = (T##_CMockPassed *)cmock_arguments;                                               \
      (void)cmock_held, (void)(*(const T *)cmock_callee) passed; }                                                    \
    CMOCK_INLINE cmock_invocation_t T##_CMockInvocation declared                                                      \
    { T##_CMockPassed cmock_given = {CMOCK_OPEN given};                                                               \
      T##_CMockPassed *cmock_held = (T##_CMockPassed *)cmock_hold_bytes(&cmock_given, sizeof cmock_given);            \
      cmock_invocation_t cmock_invocation = {T##_CMockInvoker, cmock_held};                                           \
      if (cmock_held) keeps;                                                                                          \
      return cmock_invocation; }
#else
#define CMOCK_DEFINE_INVOCATION(T, declared, given, passed, keeps)
#endif

/* ---- From an argument to the result ---- */

#if CMOCK_PASSES_STRUCTS
CMOCK_INLINE void cmock_convert_real(void *to, unsigned kind, size_t size, const cmock_number_t *from)
{
    cmock_float_job_t job = {NULL, from, NULL, NULL, CMOCK_EQ, NULL};
    cmock_real_t value = cmock_float_at(&job, from);
    union { float narrow; cmock_double_t usual; cmock_real_t wide; cmock_integer_t whole; } stored;

    if (kind != CMOCK_OF_REAL) {
        stored.whole = kind == CMOCK_OF_BOOL ? !(value <= 0 && value >= 0) : value < 0 ? (cmock_integer_t)value : (cmock_integer_t)(cmock_unsigned_t)value;
        size = sizeof stored.whole;
    } else if (size == sizeof(float)) {
        stored.narrow = (float)value;
    } else if (size == sizeof(cmock_double_t)) {
        stored.usual = (cmock_double_t)value;
    } else {
        stored.wide = value;
    }
    CMOCK_MEMCPY(to, &stored, size);
}

CMOCK_INLINE cmock_conversion_t cmock_conversion(unsigned from, unsigned to, cmock_real_converter_t real)
{
    cmock_conversion_t conversion = {from, to, real};

    return conversion;
}
#endif

/* The call in sizeof has the compiler refuse types that do not convert. */
#define CMOCK_TAKE_cmock_conversion_t(f, index, T, ...) \
    ((void)sizeof((f##Result(CMOCK_RESULT, *(T *)1), 0)), CMOCK_CONVERSION(CMOCK_KIND_OR_NONE(T), CMOCK_KIND_OR_NONE(CMOCK_RESULT_TYPE(f))))
#define CMOCK_CONVERSION(from, to) \
    cmock_conversion(from, to, from == CMOCK_OF_REAL || to == CMOCK_OF_REAL ? cmock_convert_real : (cmock_real_converter_t)0)

/* ---- Members ----
 *
 * A bit-field has no address. So in a struct that may have one, an integer member is found by setting its bits. */

#define CMOCK_TAKE_cmock_member_t(f, index, T, ...) CMOCK_MEMBER_OF(index, T, __VA_ARGS__)
#define CMOCK_MEMBER_OF(index, T, path, ...) \
    CMOCK_MEMBER(index, T##_CMockSubject, T##_CMockMembers, (T##_CMockKinds & CMOCK_KIND_open_ended), path, (__VA_ARGS__))

#if defined(__cplusplus)
extern "C++" {
template <class V> using cmock_is_integer = std::integral_constant<bool, cmock_kind<V>::value && cmock_kind<V>::value != CMOCK_OF_REAL>;
template <class V> V cmock_all_ones(std::true_type, V) { return static_cast<V>(static_cast<typename cmock_plain<V>::type>(-1)); }
template <class V> V cmock_all_ones(std::false_type, V member) { return member; }

template <class X> struct cmock_room_of : std::integral_constant<size_t, 0> {};
template <class X, size_t N> struct cmock_room_of<X (&)[N]> : std::integral_constant<size_t, sizeof(X) * N> {};

template <class Declared> struct cmock_member_of {
    typedef typename std::remove_cv<Declared>::type M;
    typedef cmock_value_t<const M> Own;
    static const bool is_integer = cmock_is_integer<Own>::value, is_text = std::is_convertible<Own, const char *>::value;

    /* An integer keeps its own type, so that the engine sees one that does not fit. Any other value is converted. */
    template <class X, bool is = is_integer> static typename std::enable_if<is, X>::type convert(X given)
    { static_assert(cmock_is_integer<X>::value, "an integer member takes an integer"); return given; }
    typedef typename std::conditional<is_text, const char *, typename std::conditional<is_integer, cmock_place_t, Own>::type>::type Other;
    static Other convert(Other given) { return given; }

    template <class V> static cmock_member_t take(int index, cmock_place_t place, bool is_marked, const Declared &member, V item, size_t room)
    {
        place.cmock_at = is_marked && is_integer ? nullptr : &member;
        place.cmock_size = sizeof member;
        place.cmock_how = cmock_kind<Own>::value | (is_text ? (unsigned)CMOCK_CHARACTERS : 0u) | (std::is_array<M>::value ? (unsigned)CMOCK_WITH_COUNT : 0u);
        place.cmock_floating = CMOCK_FLOATING_FOR(cmock_kind<Own>::value);
        return cmock_hold_member(index, &place, &item, sizeof item, is_integer ? cmock_kind<V>::value : 0, room);
    }
};
}
#define CMOCK_ADDRESSABLE(member) false
#define CMOCK_MAYBE_BITS(member) (member = cmock_all_ones(cmock_is_integer<CMOCK_TYPE_OF(member)>(), member), true)
#define CMOCK_MEMBER(index, S, mark, is_open_ended, path, given)                                                       \
    [&]() -> cmock_member_t {                                                                                          \
        alignas(S) unsigned char cmock_bytes[sizeof(S)] = {};                                                          \
        S *cmock_whole = reinterpret_cast<S *>(cmock_bytes);                                                           \
        if (!cmock_is_member_path(index, #path)) return nullptr;                                                       \
        const bool cmock_is_marked = mark(cmock_whole->path);                                                          \
        typedef cmock_member_of<std::remove_reference<decltype(cmock_whole->path)>::type> cmock_own;                  \
        return cmock_own::take(index, {#path, cmock_bytes, is_open_ended && !cmock_is_marked ? 0 : sizeof(S), nullptr, 0, 0, nullptr}, \
                               cmock_is_marked, cmock_whole->path, cmock_own::convert(given), cmock_room_of<decltype(given)>::value); \
    }()

#elif defined(__GNUC__) && CMOCK_CHOOSES_BY_TYPE
#define CMOCK_IS_INTEGER(operand) (__builtin_classify_type(operand) >= 1 && __builtin_classify_type(operand) <= 4)
#define CMOCK_ADDRESSABLE(member) 0
#define CMOCK_MAYBE_BITS CMOCK_IS_INTEGER
#define CMOCK_MEMBER(index, S, mark, is_open_ended, path, given) __extension__({                                        \
    S cmock_whole;                                                                                                      \
    long long cmock_spare = 0;                                                                                          \
    enum { cmock_is_marked = mark(cmock_whole.path), cmock_is_integer = CMOCK_IS_INTEGER(cmock_whole.path) };           \
    typedef __typeof__(__builtin_choose_expr(cmock_is_marked, cmock_spare, ((const S *)&cmock_whole)->path)) cmock_own_t; \
    enum { cmock_is_text = CMOCK_IS_TEXT(*(cmock_own_t *)0) };                                                          \
    typedef __typeof__(__builtin_choose_expr(cmock_is_integer, 1 ? given : given,                                       \
                       __builtin_choose_expr(cmock_is_text, (const char *)0, ((void)0, *(cmock_own_t *)0)))) cmock_given_t; \
    cmock_given_t cmock_given = given;                                                                                  \
    cmock_place_t cmock_place = {#path, NULL, is_open_ended && !cmock_is_marked ? 0 : sizeof(S), NULL, sizeof(cmock_own_t), \
                                 CMOCK_KIND_IF_NUMBER(cmock_own_t), CMOCK_FLOATING_FOR(CMOCK_KIND_IF_NUMBER(cmock_own_t))}; \
    CMOCK_REQUIRE(an_integer_member_takes_an_integer, !cmock_is_integer || CMOCK_IS_INTEGER(cmock_given));              \
    cmock_place.cmock_whole = CMOCK_ZEROED(cmock_whole);                                                                \
    cmock_place.cmock_how |= (cmock_is_text ? CMOCK_CHARACTERS : 0) | (CMOCK_IS_ARRAY(*(cmock_own_t *)0) ? CMOCK_WITH_COUNT : 0); \
    if (cmock_is_member_path(index, #path)) {                                                                           \
        __builtin_choose_expr(cmock_is_marked, cmock_whole.path, cmock_spare) -= 1;                                     \
        if (!cmock_is_marked) {                                                                                         \
            cmock_place.cmock_at = &__builtin_choose_expr(cmock_is_marked, cmock_spare, cmock_whole.path);              \
        } else if (__builtin_choose_expr(cmock_is_marked, cmock_whole.path, cmock_spare) > 0) {                         \
            cmock_place.cmock_how = CMOCK_OF_UNSIGNED;                                                                  \
        }                                                                                                               \
    }                                                                                                                   \
    cmock_hold_member(index, &cmock_place, &cmock_given, sizeof cmock_given,                                            \
                      cmock_is_integer ? CMOCK_KIND_IF_NUMBER(cmock_given_t) : 0, CMOCK_ROOM(CMOCK_POINTER_OR_NULL(given))); })
#define CMOCK_ZEROED(whole) (CMOCK_MEMSET((void *)&whole, 0, sizeof whole), (const void *)&whole)

#else
#define CMOCK_MEMBER(index, S, mark, is_open_ended, path, given) a_clause_on_a_member_needs_GNU_C_or_C_plus_plus
#endif

#endif
