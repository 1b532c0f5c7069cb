// What a worker is asked, and what it answers.
#pragma once

#include <cstdint>
#include <string>

#include "json.hpp"

namespace clinic::server {

struct Job {
    std::string action;  ///< A learner's check, run or trace; or the server's own grade or prepare.
    std::string student;
    std::string lesson;
    std::string source;
    bool remedies = false;     ///< Findings may say what to change.
    std::uint64_t launch = 0;  ///< Which launch and which of its blocks to trace.
    std::uint64_t block = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, action, student, lesson, source, remedies, launch, block)

/// The little that the server itself needs to know of a result.
struct Digest {
    bool judged = false;  ///< False when the fault is ours.
    bool passed = false;
    int tests_passed = 0;
    std::string kind;  ///< Of the first fault: a finding's kind, an outcome, or "failed-test".
    std::string message;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Digest, judged, passed, tests_passed, kind, message)

struct JobResult {
    Digest digest;
    std::string view;  ///< JSON for the page, which the server passes on unread.
};

inline std::string encode(const JobResult& result) { return dump(result.digest) + '\n' + result.view; }

inline JobResult decode_result(const std::string& text) {
    const std::size_t end = text.find('\n');
    return {Json::parse(text.substr(0, end)).get<Digest>(), text.substr(end + 1)};
}

}  // namespace clinic::server
