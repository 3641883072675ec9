/* ==== Wide integers ====
 *
 * Integers of any width and sign are worked on byte by byte. Nothing wraps, and small targets link no
 * 64-bit arithmetic. */

#define WIDEST_INTEGER CMOCK_WIDEST_NUMBER

typedef cmock_number_t wide_t;

static const unsigned long endian_probe = 1;

/* Where the byte of a given weight lies in a native integer. */
#define native_place(weight, size) (*(const unsigned char *)&endian_probe ? (weight) : (size) - 1 - (weight))

static void wide_load(wide_t *wide, const void *value, size_t size, int is_signed)
{
    const unsigned char *native = (const unsigned char *)value;
    size_t i;

    CMOCK_MEMSET(wide->bytes, is_signed && size && native[native_place(size - 1, size)] > SCHAR_MAX ? UCHAR_MAX : 0, sizeof wide->bytes);
    wide->real_size = 0;
    for (i = 0; i < size && i < sizeof wide->bytes; i++) {
        wide->bytes[i] = native[native_place(i, size)];
    }
}

static const cmock_number_t *real_load(cmock_number_t *number, const void *value, size_t size)
{
    number->real_size = (unsigned char)size;
    CMOCK_MEMCPY(number->bytes, value, size);
    return number;
}

static void wide_store(const wide_t *wide, void *value, size_t size)
{
    size_t i;

    for (i = 0; i < size; i++) {
        ((unsigned char *)value)[native_place(i, size)] = wide->bytes[i];
    }
}

static int wide_sign(const wide_t *wide)
{
    size_t i = WIDEST_INTEGER;

    if (wide->bytes[i] > SCHAR_MAX) {
        return -1;
    }
    while (i && !wide->bytes[i]) {
        i--;
    }
    return wide->bytes[i] != 0;
}

/* Replaces `wide` with `from - wide`. A NULL `from` is zero. */
static void wide_subtract_from(wide_t *wide, const wide_t *from)
{
    long borrow = 0;
    size_t i;

    for (i = 0; i < sizeof wide->bytes; i++) {
        long difference = (long)(from ? from->bytes[i] : 0) - (long)wide->bytes[i] - borrow;

        wide->bytes[i] = (unsigned char)difference;
        borrow = difference < 0;
    }
}

/* Divides a number that is not negative, and returns the remainder. */
static unsigned wide_divide(wide_t *wide, unsigned divisor)
{
    unsigned long remainder = 0;
    size_t i = sizeof wide->bytes;

    while (i--) {
        remainder = (remainder << CHAR_BIT) | wide->bytes[i];
        wide->bytes[i] = (unsigned char)(remainder / divisor);
        remainder %= divisor;
    }
    return (unsigned)remainder;
}

static int is_signed(const cmock_type_t *type)
{
    const cmock_part_t *enumerator = type->kind == CMOCK_ENUM ? type->parts : NULL;

    while (enumerator && enumerator->name) {
        if (enumerator++->value < 0) {
            return 1;
        }
    }
    return type->kind == CMOCK_SIGNED;
}

static long long_at(const cmock_type_t *type, const void *value)
{
    wide_t wide;
    long result = 0;

    wide_load(&wide, value, type->size, is_signed(type));
    wide_store(&wide, &result, sizeof result);
    return result;
}
