#include "clinic/report/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <type_traits>

#include "json_fields.hpp"

namespace clinic::report {
namespace {

using Json = nlohmann::ordered_json;

template <class T>
constexpr bool kIsPlain = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

template <class T>
constexpr bool kIsList = requires(T list) {
    list.begin();
};

class JsonWriter {
public:
    template <class T>
    static Json write(T& value) {
        if constexpr (kIsPlain<T>) {
            return value;
        } else if constexpr (std::is_enum_v<T>) {
            return std::string(names(value).at(static_cast<std::size_t>(value)));
        } else if constexpr (kIsList<T>) {
            Json list = Json::array();
            for (auto& element : value) list.push_back(write(element));
            return list;
        } else {
            JsonWriter writer;
            fields(writer, value);
            return std::move(writer.object_);
        }
    }

    template <class T>
    JsonWriter& operator()(const char* name, T& value) {
        object_[name] = write(value);
        return *this;
    }

    template <class T>
    JsonWriter& operator()(const char* name, std::optional<T>& value) {
        return value ? (*this)(name, *value) : *this;
    }

    template <class T>
    T* flattened(const char* /*marker*/, std::optional<T>& value) {
        return value ? &*value : nullptr;
    }

private:
    Json object_ = Json::object();
};

/// Throws when a value has the wrong type. A missing member keeps its default.
class JsonReader {
public:
    explicit JsonReader(const Json& object) : object_(object) {
        if (!object.is_object()) throw std::invalid_argument("not an object");
    }

    template <class T>
    static void read(const Json& json, T& value) {
        if constexpr (kIsPlain<T>) {
            value = json.get<T>();
        } else if constexpr (std::is_enum_v<T>) {
            const Names known = names(value);
            const auto found = std::find(known.begin(), known.end(), json.get<std::string>());
            if (found == known.end()) throw std::invalid_argument("unknown name");
            value = static_cast<T>(found - known.begin());
        } else if constexpr (kIsList<T>) {
            if constexpr (requires { value.resize(0); }) value.resize(json.size());
            for (std::size_t index = 0; index < value.size(); ++index) read(json.at(index), value[index]);
        } else {
            JsonReader reader(json);
            fields(reader, value);
        }
    }

    template <class T>
    JsonReader& operator()(const char* name, T& value) {
        if (object_.contains(name)) read(object_[name], value);
        return *this;
    }

    template <class T>
    JsonReader& operator()(const char* name, std::optional<T>& value) {
        return object_.contains(name) ? (*this)(name, value.emplace()) : *this;
    }

    /// An optional part whose members lie in this same object. It is there when `marker` is.
    template <class T>
    T* flattened(const char* marker, std::optional<T>& value) {
        return object_.contains(marker) ? &value.emplace() : nullptr;
    }

private:
    const Json& object_;
};

template <class T>
std::string encode(T value, int indent = -1) {
    return JsonWriter::write(value).dump(indent, ' ', false, Json::error_handler_t::replace);
}

template <class T>
std::optional<T> decode(std::string_view text) {
    try {
        T value;
        JsonReader::read(Json::parse(text), value);
        return value;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

}  // namespace

std::string_view slug(Outcome outcome) { return names(outcome).at(static_cast<std::size_t>(outcome)); }

std::string to_json(const Report& report) { return encode(report, 2) + '\n'; }

std::optional<Report> report_from_json(std::string_view text) { return decode<Report>(text); }

std::string to_json(const Trace& trace) { return encode(trace); }

std::string encode_settings(const Settings& settings) { return encode(settings); }

std::optional<Settings> decode_settings(std::string_view text) { return decode<Settings>(text); }

std::string encode_finding_line(const Finding& finding) { return encode(Observation{.findings = {finding}}) + '\n'; }

std::string encode_summary_line(const Observation& observation) {
    Observation summary = observation;
    summary.complete = true;
    return encode(std::move(summary)) + '\n';
}

Observation decode_channel(std::string_view text) {
    Observation seen;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        if (std::optional<Observation> line = decode<Observation>(text.substr(0, end))) {
            if (line->complete) {
                seen = std::move(*line);
            } else {
                seen.findings.insert(seen.findings.end(), line->findings.begin(), line->findings.end());
            }
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return seen;
}

}  // namespace clinic::report
