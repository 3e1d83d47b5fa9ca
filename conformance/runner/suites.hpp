// Finds the tests of prebuilt outside suites. Each function throws if it finds none.
#pragma once

#include <string>
#include <vector>

#include "conformance/runner/test.hpp"

namespace smyle::conformance {

// `root` is a CTS build's test_conformance folder, and `suite` a folder in it. The program's list
// of its tests is kept in the file `log`.
std::vector<Test> cts_tests(const std::string& root, const std::string& suite,
                            const std::string& log);

// `root` holds piglit's bin/ and tests/. The suites are "generated", "programs" and "api".
std::vector<Test> piglit_tests(const std::string& root, const std::string& suite);

}  // namespace smyle::conformance
