// For unit tests that use Vulkan: any complaint of the validation layer fails them.
#pragma once

#define VALIDATED(test) cmocka_unit_test_teardown(test, validated_end_test)

/// The group's set-up.
int validated_open(void** state);
int validated_end_test(void** state);
