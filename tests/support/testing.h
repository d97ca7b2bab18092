// cmocka with the headers that it needs first, and assertions that it lacks.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/// A test function, for cmocka_unit_test().
#define TEST(name) static void name(void** state __attribute__((unused)))

/// Fails on NaN too, and prints both values.
#define assert_near(got, expected, tolerance)                                                      \
  check_near(got, expected, tolerance, #got, __FILE__, __LINE__)
#define assert_at_most(got, limit) check_at_most(got, limit, #got, __FILE__, __LINE__)

static inline void check_near(double got, double expected, double tolerance, const char* text,
                              const char* file, int line) {
  if (!(fabs(got - expected) <= tolerance)) {
    print_error("%s is %.9g, not %.9g within %g\n", text, got, expected, tolerance);
    _fail(file, line);
  }
}

static inline void check_at_most(double got, double limit, const char* text, const char* file,
                                 int line) {
  if (!(got <= limit)) {
    print_error("%s is %.9g, above %.9g\n", text, got, limit);
    _fail(file, line);
  }
}
