// Gives each holder of a link a share of the server's attention.
#pragma once

#include <algorithm>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "http/http.hpp"

namespace clinic::server {

class Throttle {
public:
    /// Throws a Refusal when the share is used up. The request counts as open while the result is held.
    std::shared_ptr<void> admit(const std::string& who) {
        const std::lock_guard lock(mutex_);
        Bucket& bucket = buckets_[who];
        const Clock::time_point now = Clock::now();
        const double seconds = std::chrono::duration<double>(now - bucket.filled).count();
        bucket.tokens = std::min(kBurst, bucket.tokens + seconds * kPerSecond);
        bucket.filled = now;
        if (bucket.tokens < 1 || bucket.open >= kOpenAtOnce)
            throw Refusal(kTooManyRequests, "Too many requests have come from this link. Wait a moment.");
        --bucket.tokens;
        ++bucket.open;
        return {&bucket, [this](Bucket* held) {
                    const std::lock_guard release(mutex_);
                    --held->open;
                }};
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr double kPerSecond = 20;
    static constexpr double kBurst = 120;
    static constexpr int kOpenAtOnce = 12;

    struct Bucket {
        double tokens = kBurst;
        Clock::time_point filled = Clock::now();
        int open = 0;
    };

    std::mutex mutex_;
    std::map<std::string, Bucket> buckets_;
};

}  // namespace clinic::server
