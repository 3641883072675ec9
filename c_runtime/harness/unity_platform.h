/* cmock-host's stand-in for Unity: its integer types and output, and the defaults of the configuration macros. */
#ifndef UNITY_PLATFORM_H
#define UNITY_PLATFORM_H

#ifdef UNITY_INCLUDE_CONFIG_H
#include "unity_config.h"
#endif

/* Tests count on unity.h for these. */
#ifndef UNITY_EXCLUDE_SETJMP_H
#include <setjmp.h>
#endif
#ifndef UNITY_EXCLUDE_MATH_H
#include <math.h>
#endif
#ifndef UNITY_EXCLUDE_STDDEF_H
#include <stddef.h>
#endif
#ifndef UNITY_EXCLUDE_STDINT_H
#include <stdint.h>
#endif
#ifndef UNITY_EXCLUDE_LIMITS_H
#include <limits.h>
#endif
#ifndef NULL
#define NULL 0
#endif

#ifndef UNITY_INT_WIDTH
#if defined(UINT_MAX) && UINT_MAX == 0xFFFF
#define UNITY_INT_WIDTH 16
#else
#define UNITY_INT_WIDTH 32
#endif
#endif

#ifndef UNITY_LONG_WIDTH
#if (defined(ULONG_MAX) && ULONG_MAX > 0xFFFFFFFF) || defined(__LP64__)
#define UNITY_LONG_WIDTH 64
#else
#define UNITY_LONG_WIDTH 32
#endif
#endif

#ifndef UNITY_POINTER_WIDTH
#if defined(_WIN64)
#define UNITY_POINTER_WIDTH 64
#elif !defined(UINTPTR_MAX)
#define UNITY_POINTER_WIDTH UNITY_LONG_WIDTH
#elif UINTPTR_MAX <= 0xFFFF
#define UNITY_POINTER_WIDTH 16
#elif UINTPTR_MAX <= 0xFFFFFFFF
#define UNITY_POINTER_WIDTH 32
#else
#define UNITY_POINTER_WIDTH 64
#endif
#endif

#if !defined(UNITY_SUPPORT_64) && (UNITY_LONG_WIDTH == 64 || UNITY_POINTER_WIDTH == 64)
#define UNITY_SUPPORT_64
#endif

#ifdef __GNUC__
#define UNITY_EXTENSION __extension__
#define UNITY_FUNCTION_ATTR(attribute) __attribute__((attribute))
#else
#define UNITY_EXTENSION
#define UNITY_FUNCTION_ATTR(attribute)
#endif

typedef signed char UNITY_INT8;
typedef unsigned char UNITY_UINT8;
typedef short UNITY_INT16;
typedef unsigned short UNITY_UINT16;
#if UNITY_INT_WIDTH == 16
typedef long UNITY_INT32;
typedef unsigned long UNITY_UINT32;
#else
typedef int UNITY_INT32;
typedef unsigned int UNITY_UINT32;
#endif

/* UNITY_INT and UNITY_UINT are the widest integers that assertions take. */
#ifdef UNITY_SUPPORT_64
#if UNITY_LONG_WIDTH == 64
typedef long UNITY_INT64;
typedef unsigned long UNITY_UINT64;
#else
UNITY_EXTENSION typedef long long UNITY_INT64;
UNITY_EXTENSION typedef unsigned long long UNITY_UINT64;
#endif
typedef UNITY_INT64 UNITY_INT;
typedef UNITY_UINT64 UNITY_UINT;
#else
typedef UNITY_INT32 UNITY_INT;
typedef UNITY_UINT32 UNITY_UINT;
#endif

#if UNITY_POINTER_WIDTH == 16
#define UNITY_PTR_TO_INT UNITY_INT16
#elif UNITY_POINTER_WIDTH == 32
#define UNITY_PTR_TO_INT UNITY_INT32
#else
#define UNITY_PTR_TO_INT UNITY_INT64
#endif

#ifndef UNITY_PTR_ATTRIBUTE
#define UNITY_PTR_ATTRIBUTE
#endif
#ifndef UNITY_INTERNAL_PTR
#define UNITY_INTERNAL_PTR UNITY_PTR_ATTRIBUTE const void *
#endif
#ifndef UNITY_LINE_TYPE
#define UNITY_LINE_TYPE UNITY_UINT
#endif
#ifndef UNITY_COUNTER_TYPE
#define UNITY_COUNTER_TYPE UNITY_UINT
#endif

/* As in Unity, `float` is on and `double` is off unless asked otherwise. */
#ifndef UNITY_EXCLUDE_FLOAT
#ifndef UNITY_FLOAT_PRECISION
#define UNITY_FLOAT_PRECISION (0.00001f)
#endif
#ifndef UNITY_FLOAT_TYPE
#define UNITY_FLOAT_TYPE float
#endif
typedef UNITY_FLOAT_TYPE UNITY_FLOAT;
#endif

#if !defined(UNITY_INCLUDE_DOUBLE) && !defined(UNITY_EXCLUDE_DOUBLE)
#define UNITY_EXCLUDE_DOUBLE
#endif
#ifndef UNITY_EXCLUDE_DOUBLE
#ifndef UNITY_DOUBLE_PRECISION
#define UNITY_DOUBLE_PRECISION (1e-12)
#endif
#ifndef UNITY_DOUBLE_TYPE
#define UNITY_DOUBLE_TYPE double
#endif
typedef UNITY_DOUBLE_TYPE UNITY_DOUBLE;
#elif !defined(UNITY_EXCLUDE_FLOAT)
typedef UNITY_FLOAT UNITY_DOUBLE;
#elif !defined(UNITY_EXCLUDE_FLOAT_PRINT)
#define UNITY_EXCLUDE_FLOAT_PRINT
#endif

#ifndef UNITY_OUTPUT_CHAR
#include <stdio.h>
#define UNITY_OUTPUT_CHAR(character) (void)putchar(character)
#endif
#ifndef UNITY_OUTPUT_FLUSH
#ifdef UNITY_USE_FLUSH_STDOUT
#include <stdio.h>
#define UNITY_OUTPUT_FLUSH() (void)fflush(stdout)
#else
#define UNITY_OUTPUT_FLUSH() (void)0
#endif
#endif
#define UNITY_FLUSH_CALL() UNITY_OUTPUT_FLUSH()
#ifndef UNITY_PRINT_EOL
#define UNITY_PRINT_EOL() UNITY_OUTPUT_CHAR('\n')
#endif
#ifndef UNITY_OUTPUT_START
#define UNITY_OUTPUT_START()
#endif
#ifndef UNITY_OUTPUT_COMPLETE
#define UNITY_OUTPUT_COMPLETE()
#endif

#if defined(UNITY_INCLUDE_EXEC_TIME) && !defined(UNITY_EXEC_TIME_START)
#ifndef UNITY_CLOCK_MS
#include <time.h>
#define UNITY_CLOCK_MS() ((UNITY_UINT)clock() * 1000 / (UNITY_UINT)CLOCKS_PER_SEC)
#endif
#define UNITY_EXEC_TIME_START() (Unity.CurrentTestStartTime = UNITY_CLOCK_MS())
#define UNITY_EXEC_TIME_STOP() (Unity.CurrentTestStopTime = UNITY_CLOCK_MS())
#define UNITY_PRINT_EXEC_TIME() \
    (UnityPrint(" ("), UnityPrintNumberUnsigned(Unity.CurrentTestStopTime - Unity.CurrentTestStartTime), \
     UnityPrint(" ms)"))
#endif
#ifndef UNITY_TIME_TYPE
#define UNITY_TIME_TYPE UNITY_UINT
#endif
#ifndef UNITY_EXEC_TIME_START
#define UNITY_EXEC_TIME_START() (void)0
#endif
#ifndef UNITY_EXEC_TIME_STOP
#define UNITY_EXEC_TIME_STOP() (void)0
#endif
#ifndef UNITY_PRINT_EXEC_TIME
#define UNITY_PRINT_EXEC_TIME() (void)0
#endif

#ifndef UNITY_DETAIL1_NAME
#define UNITY_DETAIL1_NAME "Function"
#endif
#ifndef UNITY_DETAIL2_NAME
#define UNITY_DETAIL2_NAME "Argument"
#endif
#ifndef UNITY_FAILURE_DETAIL_SEPARATOR
#define UNITY_FAILURE_DETAIL_SEPARATOR ":"
#endif

#if !defined(UNITY_SUPPORT_VARIADIC_MACROS) && defined(__STDC_VERSION__)
#if __STDC_VERSION__ >= 199901L
#define UNITY_SUPPORT_VARIADIC_MACROS
#endif
#endif

#endif
