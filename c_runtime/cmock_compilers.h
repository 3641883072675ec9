/* What differs between compilers. cmock.h includes this after its options. */
#ifndef CMOCK_COMPILERS_H
#define CMOCK_COMPILERS_H

#include <stdarg.h>
#include <stddef.h>

#if defined(__GNUC__) || defined(__clang__)
#define CMOCK_UNUSED __attribute__((__unused__))
#define CMOCK_INLINE static __inline__ CMOCK_UNUSED
#define CMOCK_PRINTF(text, first) __attribute__((__format__(__printf__, text, first)))
#elif defined(__cplusplus) || (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 199901L)
#define CMOCK_UNUSED
#define CMOCK_INLINE static inline
#define CMOCK_PRINTF(text, first)
#else
#define CMOCK_UNUSED
#define CMOCK_INLINE static
#define CMOCK_PRINTF(text, first)
#endif

/* 0 leaves out whatever takes or returns a struct by value. */
#if defined(CMOCK_PASSES_STRUCTS)
#elif defined(__SDCC)
#define CMOCK_PASSES_STRUCTS 0
#else
#define CMOCK_PASSES_STRUCTS 1
#endif

/* The wider floating types, of which SDCC has none. */
#ifdef __SDCC
typedef float cmock_double_t, cmock_real_t;
#else
typedef double cmock_double_t;
typedef long double cmock_real_t;
#endif

/* Starts a definition that every mock in an executable may have, of which the linker keeps one. */
#if defined(CMOCK_SHARED)
#elif defined(__TINYC__)
#define CMOCK_SHARED __attribute((__weak__)) /* glibc defines the longer spelling away */
#elif defined(_WIN32) || defined(__CYGWIN__)
#define CMOCK_SHARED __declspec(selectany)
#elif defined(__GNUC__)
#define CMOCK_SHARED __attribute__((__weak__))
#elif defined(__IAR_SYSTEMS_ICC__)
#define CMOCK_SHARED __weak
#else
#define CMOCK_SHARED
#endif

/* Starts the definition of a function that runs before main. */
#if defined(CMOCK_AT_START)
#elif defined(__GNUC__) || defined(__TINYC__)
#define CMOCK_AT_START(name) __attribute((__constructor__)) static void name(void)
#elif defined(__cplusplus)
#define CMOCK_AT_START(name) static void name(void); static const int name##_has_run = (name(), 1); static void name(void)
#elif defined(_MSC_VER)
#pragma section(".CRT$XCU", read)
#define CMOCK_AT_START(name) \
    static void name(void); __declspec(allocate(".CRT$XCU")) void (*cmock_##name##_pointer)(void) = name; static void name(void)
#endif

#if defined(__UINT32_TYPE__)
typedef __UINT32_TYPE__ cmock_uint32_t;
#elif CMOCK_HOSTED
typedef unsigned cmock_uint32_t;
#else
typedef unsigned long cmock_uint32_t;
#endif
typedef const void *cmock_address_t;

/* The widest integers. */
#if defined(__GNUC__)
__extension__ typedef long long cmock_integer_t;
__extension__ typedef unsigned long long cmock_unsigned_t;
#elif defined(_MSC_VER) || defined(__cplusplus) || (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 199901L)
typedef long long cmock_integer_t;
typedef unsigned long long cmock_unsigned_t;
#else
typedef long cmock_integer_t;
typedef unsigned long cmock_unsigned_t;
#endif

/* Converts a pointer as an argument of that type would be, with the same complaints. */
#if defined(__cplusplus)
#define CMOCK_CONVERT(type, pointer) static_cast<type>(pointer)
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 199901L
#define CMOCK_CONVERT(type, pointer) ((type){pointer})
#elif defined(__GNUC__)
#define CMOCK_CONVERT(type, pointer) (__extension__(type){pointer})
#else
#define CMOCK_CONVERT(type, pointer) (1 ? (pointer) : (type)0)
#endif

/* The same for the source of an output. Only a cast can drop a `restrict` from its target. */
#define CMOCK_SOURCE(type, pointer) ((const volatile void *)CMOCK_CONVERT(type, pointer))

/* The type of a parameter that may turn out to be an array or a function, and so is passed as a pointer. */
#if defined(__cplusplus)
extern "C++" {
template <class T> struct cmock_passed { typedef T type; };
template <class T> struct cmock_passed<const T> { typedef T type; };
template <class T, size_t N> struct cmock_passed<T[N]> { typedef T *type; };
template <class T, size_t N> struct cmock_passed<const T[N]> { typedef const T *type; };
}
#define CMOCK_PASSED(T) cmock_passed<T>::type
#elif defined(__GNUC__)
#define CMOCK_PASSED(T) __typeof__(((void)0, *(T *)1))
#else
#define CMOCK_PASSED(T) T
#endif

#define CMOCK_OFFSET_IN(type, outer, member) offsetof(type, outer.member) - offsetof(type, outer)
#define CMOCK_MEMBER_SIZE(type, member) sizeof(((type *)0)->member)

#if defined(va_copy)
#define CMOCK_VA_COPY(to, from) va_copy(to, from)
#elif defined(__GNUC__)
#define CMOCK_VA_COPY(to, from) __builtin_va_copy(to, from)
#else
#define CMOCK_VA_COPY(to, from) ((to) = (from))
#endif

/* A mock has to repeat what its header says, deprecated or pointless as that may be. */
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 5)
#if defined(__clang__)
#define CMOCK_ALLOW_MORE _Pragma("GCC diagnostic ignored \"-Wduplicate-decl-specifier\"")
#elif __GNUC__ >= 11 && !defined(__cplusplus)
#define CMOCK_ALLOW_MORE \
    _Pragma("GCC diagnostic ignored \"-Wduplicate-decl-specifier\"") _Pragma("GCC diagnostic ignored \"-Wvla-parameter\"") \
    _Pragma("GCC diagnostic ignored \"-Warray-parameter\"")
#else
#define CMOCK_ALLOW_MORE
#endif
#define CMOCK_BEGIN_QUOTING                                                                            \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")     \
    _Pragma("GCC diagnostic ignored \"-Wignored-qualifiers\"") _Pragma("GCC diagnostic ignored \"-Wvarargs\"") \
    _Pragma("GCC diagnostic ignored \"-Wattributes\"") CMOCK_ALLOW_MORE
#define CMOCK_END_QUOTING _Pragma("GCC diagnostic pop")
#elif defined(__SDCC)
/* It has no way to mark a parameter as unused (85), and warns of conditions that are constant (110, 126). */
#define CMOCK_BEGIN_QUOTING \
    _Pragma("save") _Pragma("disable_warning 85") _Pragma("disable_warning 110") _Pragma("disable_warning 126")
#define CMOCK_END_QUOTING _Pragma("restore")
#else
#define CMOCK_BEGIN_QUOTING
#define CMOCK_END_QUOTING
#endif

#endif
