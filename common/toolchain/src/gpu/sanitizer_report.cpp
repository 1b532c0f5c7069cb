#include "gpu/sanitizer_report.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "clinic/support/words.hpp"

namespace clinic::toolchain {
namespace {

struct Element {
    std::string name;
    std::string text;
    std::vector<Element> children;

    const Element& operator[](std::string_view wanted) const {
        static const Element missing;
        const auto found = std::find_if(children.begin(), children.end(),
                                        [wanted](const Element& child) { return child.name == wanted; });
        return found != children.end() ? *found : missing;
    }
};

std::vector<Element> read_records(std::string_view xml) {
    // The program under the tool can write this file too, and deep trees are freed by recursion.
    constexpr std::size_t kMaxDepth = 32;
    struct State {
        std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser{XML_ParserCreate(nullptr), XML_ParserFree};
        std::vector<Element> open{Element{}};
        std::vector<Element> records;
    } state;
    XML_SetUserData(state.parser.get(), &state);
    XML_SetElementHandler(
        state.parser.get(),
        [](void* data, const char* name, const char** /*attributes*/) {
            State& now = *static_cast<State*>(data);
            now.open.push_back({name});
            if (now.open.size() > kMaxDepth) XML_StopParser(now.parser.get(), XML_FALSE);
        },
        [](void* data, const char* /*name*/) {
            State& now = *static_cast<State*>(data);
            Element closed = std::move(now.open.back());
            now.open.pop_back();
            (closed.name == "record" ? now.records : now.open.back().children).push_back(std::move(closed));
        });
    XML_SetCharacterDataHandler(state.parser.get(), [](void* data, const char* text, int length) {
        static_cast<State*>(data)->open.back().text.append(text, static_cast<std::size_t>(length));
    });
    XML_Parse(state.parser.get(), xml.data(), static_cast<int>(xml.size()), XML_TRUE);
    return std::move(state.records);
}

std::string position(const Element& index) {
    if (index["y"].text == "0" && index["z"].text == "0") return index["x"].text;
    return fmt::format("({}, {}{})", index["x"].text, index["y"].text,
                       index["z"].text == "0" ? "" : ", " + index["z"].text);
}

class RecordReader {
public:
    explicit RecordReader(const FileNamer& name_file) : name_file_(name_file) {}

    report::Finding read(const Element& record) const {
        report::Finding finding{.place = place_of(record)};
        const std::string& kind = record["kind"].text;
        const Element& what = record["what"];
        if (kind == "Analysis") {
            describe_race(what, finding);
        } else if (kind == "Api") {
            describe_call(what, finding);
        } else if (kind == "Leak") {
            finding.kind = report::Kind::Leak;
            finding.message = fmt::format("the {} bytes allocated here are never freed", what["size"].text);
        } else if (kind == "Initcheck") {
            finding.kind = report::Kind::Uninitialized;
            finding.message =
                fmt::format("the kernel reads {} bytes of device memory that nothing wrote", what["size"].text);
        } else if (kind == "InitcheckApiError") {
            // It does harm only if the host then uses those bytes, which the GPU's tools cannot see.
            finding.kind = report::Kind::Uninitialized;
            finding.severity = report::Severity::Note;
            finding.message = "this call copies device memory that nothing wrote";
        } else if (kind == "Synccheck") {
            const bool in_block = support::contains(what["type"].text, "block");
            finding.kind = in_block ? report::Kind::BarrierDivergence : report::Kind::WarpMask;
            finding.message = in_block ? "the threads of a block do not all reach this barrier"
                                       : "the mask of this warp operation does not match the lanes that take part";
        } else {
            describe_fault(what, finding);
        }
        if (record["level"].text == "Warning" && kind != "Analysis") finding.severity = report::Severity::Note;
        if (!record["who"].children.empty()) {
            finding.who = fmt::format("thread {} of block {}", position(record["who"]["threadIdx"]),
                                      position(record["who"]["blockIdx"]));
        }
        finding.on_gpu = "compute-sanitizer saw this on your GPU.";
        return finding;
    }

private:
    std::optional<report::Place> users_line(const Element& frame) const {
        const std::optional<std::string> file = name_file_(frame["path"].text);
        if (!file) return std::nullopt;
        return report::Place{*file, support::leading_number(frame["line"].text)};
    }

    report::Place place_of(const Element& record) const {
        if (const auto place = users_line(record["where"])) return *place;
        for (const char* stack : {"deviceStack", "hostStack"}) {
            // After nvcc's stub comes a host function with the kernel's name and line, and only then the launch.
            bool after_stub = false;
            for (const Element& frame : record[stack].children) {
                const std::optional<report::Place> place = users_line(frame);
                if (place && !after_stub) return *place;
                after_stub = support::contains(frame["func"].text, "__device_stub_");
            }
        }
        return {};
    }

    void describe_race(const Element& what, report::Finding& finding) const {
        const auto verb = [](const Element& access) {
            return access["direction"].text == "Write" ? "writes" : "reads";
        };
        finding.kind = report::Kind::Race;
        finding.place = place_of(what["source"]);
        finding.message = fmt::format("a thread {} shared memory here, with no order between it and another thread",
                                      verb(what["source"]));
        finding.count = 0;
        for (const Element& other : what.children) {
            if (other.name != "destination") continue;
            finding.related.push_back(
                {place_of(other), fmt::format("The other thread {} the same bytes:", verb(other))});
            finding.count += static_cast<std::uint64_t>(std::max(support::leading_number(other["count"].text), 1));
        }
    }

    static void describe_call(const Element& what, report::Finding& finding) {
        const std::string& function = what["api"].text;
        const bool bad_free = function.starts_with("cudaFree") && what["error"].text == "cudaErrorInvalidValue";
        finding.kind = bad_free ? report::Kind::InvalidFree : report::Kind::ApiError;
        finding.message = function.empty()
                              ? what["text"].text
                              : fmt::format("{} failed with {} ({})",
                                            support::contains(function, "LaunchKernel") ? "the launch" : function,
                                            what["error"].text, what["message"].text);
    }

    static void describe_fault(const Element& what, report::Finding& finding) {
        const std::string& error = what["error"].text;
        if (what["direction"].text.empty()) {
            finding.kind = report::Kind::ApiError;
            finding.message = "the GPU stopped the kernel: " + what["exception"].text + what["text"].text;
            return;
        }
        finding.kind = support::contains(error, "misaligned") ? report::Kind::Misaligned
                       : support::contains(error, "free")     ? report::Kind::UseAfterFree
                                                              : report::Kind::OutOfBounds;
        finding.message = fmt::format("the kernel's {} of {} bytes of {} memory is {}", what["direction"].text,
                                      what["size"].text, support::between(what["space"].text, "__", "__"), error);
    }

    const FileNamer& name_file_;
};

/// Once a kernel is stopped, every later call fails and nothing can be freed.
bool stops_kernel(const Element& record) {
    return support::is_listed(record["kind"].text, "Precise Imprecise Synccheck");
}

}  // namespace

std::vector<report::Finding> read_sanitizer_report(std::string_view xml, const FileNamer& name_file) {
    std::vector<report::Finding> findings;
    std::optional<std::size_t> fatal;
    for (const Element& record : read_records(xml)) {
        // These are answers, and the last two only repeat what an earlier call said.
        if (record["what"]["error"].text == "cudaErrorNotReady" ||
            support::is_listed(record["what"]["api"].text, "cudaGetLastError cudaPeekAtLastError")) {
            continue;
        }
        report::Finding finding = RecordReader(name_file).read(record);
        if (fatal && support::is_listed(record["kind"].text, "Api Leak")) {
            std::vector<report::Related>& consequences = findings[*fatal].consequences;
            if (consequences.empty()) consequences.push_back({finding.place, finding.message});
            continue;
        }
        const auto same = std::find_if(findings.begin(), findings.end(), [&finding](const report::Finding& earlier) {
            return earlier.kind == finding.kind && earlier.place == finding.place;
        });
        if (stops_kernel(record) && !fatal) fatal = static_cast<std::size_t>(same - findings.begin());
        if (same != findings.end()) {
            same->count += finding.count;
        } else {
            findings.push_back(std::move(finding));
        }
    }
    return findings;
}

std::optional<std::string> sanitizer_failure(std::string_view log) {
    for (const std::string& line : support::split(log, '\n')) {
        for (const char* sign : {"Device not supported", "not supported by the selected tool",
                                 "Internal Sanitizer Error", "Unable to find injection library", "debugger interface",
                                 "No attachable process", "CUDA initialized before the Sanitizer"}) {
            if (support::contains(line, sign)) return line.substr(std::min(line.find_first_not_of("= "), line.size()));
        }
    }
    return std::nullopt;
}

}  // namespace clinic::toolchain
