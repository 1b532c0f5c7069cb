// What the teacher's page asks for.
#pragma once

#include "class/board.hpp"
#include "class/links.hpp"
#include "class/marking.hpp"

namespace clinic::server {

struct TeachersTools {
    const Classroom& room;
    Board& board;
    Links& links;
    Marking& marking;
    Queue& queue;
};

Routes teacher_routes(const TeachersTools& tools);

}  // namespace clinic::server
