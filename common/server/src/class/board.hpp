// The class at a glance.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "class/student_desk.hpp"

namespace clinic::server {

class Board {
public:
    explicit Board(const Classroom& room) : room_(room) {}

    /// Is told of each request. That is too often for the store, and of no use after a restart.
    void note_presence(const std::string& student);
    Json view(const std::string& language);

private:
    struct Presence {
        Seconds arrived = 0;
        Seconds last_seen = 0;
    };

    Presence presence_of(const std::string& student);

    const Classroom& room_;
    std::mutex mutex_;
    std::map<std::string, Presence> presence_;
};

}  // namespace clinic::server
