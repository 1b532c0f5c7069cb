// A class's whole state, in one SQLite file. docs/teaching/server-reference.md describes the tables.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "json.hpp"

namespace SQLite {
class Database;
}

namespace clinic::server {

/// By the server's clock, since 1970.
using Seconds = std::int64_t;
Seconds now();

/// Values go in as parameters, never as SQL, and rows come out as JSON objects. Safe to use from several threads.
class Store {
public:
    static constexpr int kFormat = 1;
    using Parameters = std::vector<Json>;

    /// Makes the file if it is new. Throws std::runtime_error if it is not ours, or is a later version's.
    explicit Store(const std::filesystem::path& file);
    ~Store();

    Json rows(const char* sql, const Parameters& parameters = {});
    /// The first row, or null.
    Json row(const char* sql, const Parameters& parameters = {});
    void run(const char* sql, const Parameters& parameters = {}) { rows(sql, parameters); }
    /// All of the changes are on the disk when this returns, or none is. It may be nested.
    void atomically(const std::function<void()>& changes);

    /// Null when it was never set.
    Json setting(const std::string& name);
    void set(const std::string& name, const Json& value);

private:
    std::recursive_mutex mutex_;
    std::unique_ptr<SQLite::Database> database_;
    bool is_in_transaction_ = false;
};

}  // namespace clinic::server
