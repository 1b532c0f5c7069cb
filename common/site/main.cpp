#include <cstdio>
#include <exception>

#include "clinic/site/pages.hpp"

int main(int count, char** arguments) try {
    if (count != 3) {
        std::fputs("Usage: clinic-site CHECKOUT FOLDER\nWrites the site's pages into FOLDER, for Doxygen.\n", stderr);
        return 2;
    }
    clinic::site::write_pages(arguments[1], arguments[2]);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "clinic-site: %s\n", error.what());
    return 1;
}
