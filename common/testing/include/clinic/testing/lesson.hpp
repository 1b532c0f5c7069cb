// The one header that a lesson's test.cpp includes. docs/teaching/writing-lessons.md shows it in use.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "clinic/testing/call.hpp"
#include "clinic/testing/catch.hpp"
#include "clinic/testing/method.hpp"
#include "clinic/testing/random.hpp"
