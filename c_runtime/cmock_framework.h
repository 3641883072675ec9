/* What the mocks of cmock-host take from Unity. `cmock-host runtime --framework` writes this file for other frameworks. */
#ifndef CMOCK_FRAMEWORK_H
#define CMOCK_FRAMEWORK_H

#include "unity.h"

#define CMOCK_FOR_UNITY 1

#define CMOCK_LINE_TYPE UNITY_LINE_TYPE

#ifdef UNITY_EXCLUDE_SETJMP_H
#define CMOCK_EXCLUDE_SETJMP
#endif
#if defined(UNITY_EXCLUDE_FLOAT) && !defined(CMOCK_EXCLUDE_FLOAT)
#define CMOCK_EXCLUDE_FLOAT
#endif
#ifdef UNITY_NAN_NOT_EQUAL_NAN
#define CMOCK_NAN_NOT_EQUAL_NAN
#endif
#if defined(UNITY_FLOAT_PRECISION) && !defined(CMOCK_FLOAT_PRECISION)
#define CMOCK_FLOAT_PRECISION UNITY_FLOAT_PRECISION
#endif
#if defined(UNITY_DOUBLE_PRECISION) && !defined(CMOCK_DOUBLE_PRECISION)
#define CMOCK_DOUBLE_PRECISION UNITY_DOUBLE_PRECISION
#endif

#endif
