/* The directives of Partials. cmock-host reads them from the test file; the compiler only sees file names. */
#ifndef CEEDLING_H
#define CEEDLING_H

/* The _CONFIG macros are variadic, which a pedantic C89 compiler would warn of. */
#if defined(__GNUC__) && !defined(__cplusplus) && !defined(__STDC_VERSION__)
#pragma GCC system_header
#endif

/* A module's name is pasted at once, so that it may also be the name of a macro. */
#define CEEDLING_QUOTE(text) #text

/* The copy of this file that is written for a test defines this first, from :mock_prefix and :mock_suffix. */
#ifndef CEEDLING_MOCK_HEADER
#define CEEDLING_MOCK_HEADER(stem) CEEDLING_QUOTE(Mock##stem.h)
#endif

#define TEST_PARTIAL_ALL_MODULE(module) CEEDLING_QUOTE(ceedling_partial_##module##_impl.h)
#define TEST_PARTIAL_PUBLIC_MODULE(module) CEEDLING_QUOTE(ceedling_partial_##module##_impl.h)
#define TEST_PARTIAL_PRIVATE_MODULE(module) CEEDLING_QUOTE(ceedling_partial_##module##_impl.h)
#define TEST_PARTIAL_MODULE(module) CEEDLING_QUOTE(ceedling_partial_##module##_impl.h)

#define MOCK_PARTIAL_ALL_MODULE(module) CEEDLING_MOCK_HEADER(ceedling_partial_##module##_interface)
#define MOCK_PARTIAL_PUBLIC_MODULE(module) CEEDLING_MOCK_HEADER(ceedling_partial_##module##_interface)
#define MOCK_PARTIAL_PRIVATE_MODULE(module) CEEDLING_MOCK_HEADER(ceedling_partial_##module##_interface)
#define MOCK_PARTIAL_MODULE(module) CEEDLING_MOCK_HEADER(ceedling_partial_##module##_interface)

/* (module, function, ...): `name` or `+name` adds a function, `-name` subtracts it. */
#define TEST_PARTIAL_CONFIG(...)
#define MOCK_PARTIAL_CONFIG(...)

/* The `static` variable of a function of a tested module. */
#define PARTIAL_LOCAL_VAR(function, variable) partial_##function##_##variable

#endif
