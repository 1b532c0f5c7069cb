#include <iostream>

#include "clinic/toolchain/nvcc_command.hpp"

int main(int argc, char** argv) {
    return clinic::toolchain::run_nvcc_command({argv + 1, argv + argc}, std::cout, std::cerr);
}
