#include "class/store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

#include <ctime>

namespace clinic::server {
namespace {

constexpr int kApplicationId = 0x4B436C6E;  // "KCln"
constexpr int kBusyMilliseconds = 5000;

constexpr const char* kTables = R"(
CREATE TABLE settings (name TEXT PRIMARY KEY, value);
CREATE TABLE teacher_links (hash TEXT PRIMARY KEY);
CREATE TABLE students (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, position INTEGER, link_hash TEXT UNIQUE,
    current TEXT NOT NULL DEFAULT '', progress_at INTEGER, failures INTEGER NOT NULL DEFAULT 0, helped_at INTEGER,
    help_at INTEGER, help_note TEXT NOT NULL DEFAULT '', handed_in_at INTEGER,
    extra_minutes INTEGER NOT NULL DEFAULT 0);
CREATE TABLE standings (
    student TEXT, lesson TEXT, done INTEGER NOT NULL DEFAULT 0, attempts INTEGER NOT NULL DEFAULT 0,
    hints INTEGER NOT NULL DEFAULT 0, best INTEGER NOT NULL DEFAULT 0, kind TEXT NOT NULL DEFAULT '',
    message TEXT NOT NULL DEFAULT '', checked_hash TEXT, PRIMARY KEY (student, lesson)) WITHOUT ROWID;
CREATE TABLE mistakes (
    lesson TEXT, kind TEXT, student TEXT, message TEXT, PRIMARY KEY (lesson, kind, student)) WITHOUT ROWID;
CREATE TABLE files (
    student TEXT, lesson TEXT, part TEXT, saved_at INTEGER NOT NULL, text TEXT NOT NULL, handed_in TEXT,
    PRIMARY KEY (student, lesson, part));
CREATE TABLE versions (
    number INTEGER PRIMARY KEY, student TEXT, lesson TEXT, part TEXT, at INTEGER NOT NULL, reason TEXT NOT NULL,
    kind TEXT NOT NULL, message TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX versions_of_a_file ON versions (student, lesson, part, at);
)";

void bind_parameter(SQLite::Statement& statement, int index, const Json& value) {
    if (value.is_null()) {
        statement.bind(index);
    } else if (value.is_string()) {
        statement.bindNoCopy(index, value.get_ref<const std::string&>());
    } else {
        statement.bind(index, value.is_boolean() ? std::int64_t{value.get<bool>()} : value.get<std::int64_t>());
    }
}

Json value_of(const SQLite::Column& column) {
    if (column.isNull()) return nullptr;
    return column.isInteger() ? Json(column.getInt64()) : Json(column.getString());
}

}  // namespace

Seconds now() { return std::time(nullptr); }

Store::Store(const std::filesystem::path& file) try
    : database_(std::make_unique<SQLite::Database>(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                                   kBusyMilliseconds)) {
    const auto number = [this](const char* sql) { return database_->execAndGet(sql).getInt(); };
    if (number("SELECT count(*) FROM sqlite_master") == 0) {
        database_->exec(fmt::format("BEGIN; {} PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT", kTables,
                                    kApplicationId, kFormat));
    }
    if (number("PRAGMA application_id") != kApplicationId)
        throw std::runtime_error(file.string() + " is some other program's. Choose another --data folder.");
    if (number("PRAGMA user_version") > kFormat)
        throw std::runtime_error(file.string() + " is from a later version of Kernel Clinic. Use that version.");
    // The page forgets its draft once a save is confirmed, so the save must outlive a power cut too.
    database_->exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
} catch (const SQLite::Exception& error) {
    throw std::runtime_error(fmt::format("cannot open {}: {}. It was left as it is.", file.string(), error.what()));
}

Store::~Store() = default;

Json Store::rows(const char* sql, const Parameters& parameters) {
    const std::lock_guard lock(mutex_);
    SQLite::Statement statement(*database_, sql);
    int index = 0;
    for (const Json& parameter : parameters) bind_parameter(statement, ++index, parameter);
    Json found = Json::array();
    while (statement.executeStep()) {
        Json& entry = found.emplace_back(Json::object());
        for (int column = 0; column < statement.getColumnCount(); ++column)
            entry[statement.getColumnName(column)] = value_of(statement.getColumn(column));
    }
    return found;
}

Json Store::row(const char* sql, const Parameters& parameters) {
    Json found = rows(sql, parameters);
    return found.empty() ? Json() : std::move(found.front());
}

void Store::atomically(const std::function<void()>& changes) {
    const std::lock_guard lock(mutex_);
    if (is_in_transaction_) return changes();
    SQLite::Transaction transaction(*database_);
    is_in_transaction_ = true;
    try {
        changes();
    } catch (...) {
        is_in_transaction_ = false;
        throw;
    }
    is_in_transaction_ = false;
    transaction.commit();
}

Json Store::setting(const std::string& name) {
    return row("SELECT value FROM settings WHERE name = ?", {name})["value"];
}

void Store::set(const std::string& name, const Json& value) {
    run("INSERT OR REPLACE INTO settings VALUES (?, ?)", {name, value});
}

}  // namespace clinic::server
