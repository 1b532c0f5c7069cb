#include <clocale>
#include <cstdio>

#include "command.hpp"
#include "output.hpp"

int main(int count, char** words) try {
    // Only to know how wide a character is. Lessons are UTF-8, whatever the locale.
    std::setlocale(LC_CTYPE, "C.UTF-8");
    // Keeps the two streams in order when both go to one pipe.
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    return clinic::cli::dispatch({words + 1, words + count});
} catch (const std::exception& error) {
    clinic::cli::remark(error.what());
    return clinic::cli::kNotCarriedOut;
}
