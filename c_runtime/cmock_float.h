/* Compares and shows floating-point numbers for the engine. Only mocks and checks that have some use it. */
#ifndef CMOCK_FLOAT_H
#define CMOCK_FLOAT_H

#include <float.h>

#include "cmock.h"

#ifndef CMOCK_FLOAT_PRECISION
#define CMOCK_FLOAT_PRECISION 0.00001f
#endif

#ifndef CMOCK_DOUBLE_PRECISION
#define CMOCK_DOUBLE_PRECISION 1e-12
#endif

/* Where the framework does without floating point, mocks do too, and compare such arguments as bytes. */
#ifdef CMOCK_EXCLUDE_FLOAT
#define CMOCK_MODULE_FLOATING NULL
#else
#define CMOCK_MODULE_FLOATING cmock_floating
#endif

#define CMOCK_REAL_SIZE(job, operand) ((job)->type ? (job)->type->size : ((const cmock_number_t *)(operand))->real_size)

/* One of a job's operands. What is compared with a float is rounded to one, unless it is too large for that. */
CMOCK_INLINE cmock_real_t cmock_float_at(const cmock_float_job_t *job, const void *operand)
{
    const unsigned char *bytes = (const unsigned char *)operand;
    size_t size = CMOCK_REAL_SIZE(job, operand), i = CMOCK_WIDEST_NUMBER;
    union { float narrow; cmock_double_t usual; cmock_real_t wide; } stored;
    cmock_real_t value;

    stored.wide = 0;
    CMOCK_MEMCPY(&stored, bytes, size);
    value = size == sizeof(float) ? (cmock_real_t)stored.narrow : size == sizeof(cmock_double_t) ? (cmock_real_t)stored.usual : stored.wide;
    if (!size) {
        for (value = bytes[i] ? -1 : 0; i--;) value = value * 256 + bytes[i];
    }
    if (CMOCK_REAL_SIZE(job, job->actual) == sizeof(float) && value >= -(cmock_real_t)FLT_MAX && value <= (cmock_real_t)FLT_MAX) {
        return (cmock_real_t)(float)value;
    }
    return value;
}

/* The relation that makes two values of a mock's type equal. Only the types that Unity knows have a tolerance,
 * but in MOCK_CHECK_ARGS any double has. */
CMOCK_INLINE int cmock_float_equality(const cmock_type_t *type, int how)
{
    if (how != CMOCK_ROUGHLY && how != CMOCK_CLOSELY) return how;
    if (type->kind == CMOCK_PRECISE || (how == CMOCK_CLOSELY && type->size > sizeof(float))) return CMOCK_CLOSELY;
    return type->kind == CMOCK_APPROXIMATE ? CMOCK_ROUGHLY : how == CMOCK_ROUGHLY ? CMOCK_IDENTICAL : CMOCK_ALIKE;
}

/* Writes a finite number above zero with at most `precision` digits, as printf's %g would. */
CMOCK_INLINE void cmock_float_digits(char *out, cmock_real_t value, int precision)
{
    char digits[24];
    cmock_real_t half = 5;
    int exponent = 0, count, point, i;

    for (; value >= 10; exponent++) value /= 10;
    for (; value < 1; exponent--) value *= 10;
    for (i = 0; i < precision; i++) half /= 10;
    value += half;
    if (value >= 10) {
        value /= 10;
        exponent++;
    }
    for (count = i = 0; i < precision; i++) {
        digits[i] = (char)value;
        value = (value - digits[i]) * 10;
        count = digits[i] ? i + 1 : count;
    }
    point = exponent < -4 || exponent >= precision ? 0 : exponent;
    for (i = point < 0 ? point : 0; i < count || i <= point; i++) {
        *out++ = (char)('0' + (i < 0 ? 0 : digits[i]));
        if (i == point && i + 1 < count) *out++ = '.';
    }
    if (point != exponent) {
        *out++ = 'e';
        *out++ = exponent < 0 ? '-' : '+';
        exponent = exponent < 0 ? -exponent : exponent;
        for (i = 1000; i; i /= 10) {
            if (exponent >= i || i <= 10) *out++ = (char)('0' + exponent / i % 10);
        }
    }
    *out = '\0';
}

CMOCK_INLINE int cmock_floating(const cmock_float_job_t *job)
{
    /* Only <, <= and their mirrors are used, as users' builds may forbid == on these types. */
    cmock_real_t actual = cmock_float_at(job, job->actual);
    cmock_real_t expected = job->expected ? cmock_float_at(job, job->expected) : actual;
    cmock_real_t distance = actual < expected ? expected - actual : actual - expected;
    cmock_real_t magnitude = expected < 0 ? -expected : expected;
    int is_equal = actual <= expected && actual >= expected;
    int are_nan = !(actual <= 0 || actual >= 0) && !(expected <= 0 || expected >= 0);
    int is_finite = magnitude * 0 <= 0;
    int relation = job->type ? cmock_float_equality(job->type, job->relation) : job->relation;
    size_t size = CMOCK_REAL_SIZE(job, job->actual), i = 0;

    if (job->shown) {
        char *out = job->shown;
        int is_narrow = size == sizeof(float);

        if (actual < 0) *out++ = '-';
        CMOCK_MEMCPY(out, are_nan ? "nan" : is_finite ? "0\0\0" : "inf", 4);
        if (is_finite && magnitude > 0) {
            cmock_float_digits(out, magnitude, relation == CMOCK_ROUGHLY ? (is_narrow ? 6 : 15) : (is_narrow ? 9 : 17));
        }
        return 1;
    }
    switch (relation) {
    case CMOCK_NE: return !is_equal;
    case CMOCK_ALIKE: return is_equal || are_nan;
    case CMOCK_LT: return actual < expected;
    case CMOCK_LE: return actual <= expected;
    case CMOCK_GT: return actual > expected;
    case CMOCK_GE: return actual >= expected;
    case CMOCK_NEAR:
        /* The distance is taken in the numbers' own type, so that 1.1f is within 0.1f of 1.0f just when C says so. */
        distance = size == sizeof(float) ? (cmock_real_t)(float)distance
                 : size == sizeof(cmock_double_t) ? (cmock_real_t)(cmock_double_t)distance : distance;
        return (is_equal ? 0 : distance) <= cmock_float_at(job, job->tolerance);
    case CMOCK_ROUGHLY:
    case CMOCK_CLOSELY:
#ifdef CMOCK_NAN_NOT_EQUAL_NAN
        are_nan = 0;
#endif
        magnitude *= relation == CMOCK_ROUGHLY ? (cmock_real_t)CMOCK_FLOAT_PRECISION : (cmock_real_t)CMOCK_DOUBLE_PRECISION;
        return is_equal || are_nan || (is_finite && distance <= magnitude);
    case CMOCK_IDENTICAL:
        while (i < size && ((const char *)job->actual)[i] == ((const char *)job->expected)[i]) i++;
        /* A long double may have padding. */
        return i == size || (size > sizeof(cmock_double_t) && (is_equal || are_nan));
    default: return is_equal;
    }
}

#endif
