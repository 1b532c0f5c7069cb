#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/source_text.hpp"
#include "intake/archives.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFileBytes = std::size_t{1} << 20;
constexpr std::size_t kMaxInnerArchiveBytes = std::size_t{128} << 20;
constexpr int kMaxArchiveDepth = 4;
constexpr std::size_t kMaxPathBytes = 1024;
constexpr const char* kLinkRefusal = "it is a link or a special file";

/// What one student's archive, with all the archives inside it, may still cost.
struct Allowance {
    std::int64_t entries = 20000;
    std::int64_t kept_bytes = std::int64_t{16} << 20;
    std::int64_t unpacked_bytes = std::int64_t{1} << 30;

    bool is_spent() const { return entries < 0 || kept_bytes < 0 || unpacked_bytes < 0; }
};

using Reader = std::unique_ptr<archive, decltype(&archive_read_free)>;

Reader make_reader() {
    Reader reader(archive_read_new(), archive_read_free);
    // Not all that libarchive knows: some formats name files on this machine, and some filters start programs.
    for (const auto support :
         {archive_read_support_format_zip, archive_read_support_format_tar, archive_read_support_format_7zip,
          archive_read_support_format_rar, archive_read_support_format_rar5, archive_read_support_filter_gzip,
          archive_read_support_filter_bzip2, archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
        support(reader.get());
    }
    return reader;
}

std::string error_of(archive* reader) {
    const char* message = archive_error_string(reader);
    return message != nullptr ? valid_text(message) : "it is damaged";
}

bool is_litter(std::string_view name) {
    return is_listed(lower_case(name), "__macosx .ds_store thumbs.db desktop.ini .git .ipynb_checkpoints") ||
           name.starts_with("._");
}

std::string too_large(std::size_t most) { return fmt::format("it is larger than {} MiB", most >> 20); }

class EntryCollector {
public:
    EntryCollector(fs::path left_out, std::function<bool(const std::string&)> wanted, std::string name_encoding)
        : left_out_(std::move(left_out)), wanted_(std::move(wanted)), name_encoding_(std::move(name_encoding)) {}

    std::vector<Entry> entries;

    void read_folder(const fs::path& folder, const std::string& prefix) {
        std::error_code error;
        for (fs::directory_iterator item(folder, error); !error && item != fs::directory_iterator();
             item.increment(error)) {
            const std::string name = item->path().filename();
            std::error_code ignored;
            if (is_litter(name) || (!item->is_symlink(ignored) && fs::equivalent(*item, left_out_, ignored))) continue;
            const std::size_t first = entries.size();
            read_item(*item, prefix + as_text(name));
            note_foreign_name(name, first);
        }
        if (error) refuse(prefix + ".", "it cannot be read: " + error.message());
    }

    /// The download itself has no allowance. Gives what went wrong with the archive as a whole.
    std::string read_archive_file(const fs::path& file, const std::string& prefix, Allowance* allowance) {
        const Reader reader = make_reader();
        // Some names in such an encoding are valid UTF-8 by chance. Only the zip knows which it has marked as UTF-8.
        if (allowance == nullptr && !name_encoding_.empty())
            archive_read_set_format_option(reader.get(), "zip", "hdrcharset", name_encoding_.c_str());
        constexpr std::size_t kBlockBytes = 65536;
        if (archive_read_open_filename(reader.get(), file.c_str(), kBlockBytes) != ARCHIVE_OK)
            return error_of(reader.get());
        return read_archive(reader.get(), prefix, allowance, 1);
    }

private:
    std::string as_text(const std::string& name) const {
        if (is_utf8(name) || name_encoding_.empty()) return composed(name);
        return composed(converted(name, name_encoding_, "UTF-8").value_or(name));
    }

    void note_foreign_name(const std::string& name, std::size_t entry) {
        if (entry < entries.size() && !is_utf8(name))
            entries[entry].has_foreign_name = name_encoding_.empty() || !converted(name, name_encoding_, "UTF-8");
    }

    void refuse(const std::string& path, const std::string& reason) { entries.push_back({path, false, "", reason}); }

    void refuse_archive(const std::string& path, const std::string& trouble) {
        if (!trouble.empty()) refuse(path, "the archive cannot be read: " + trouble);
    }

    void read_item(const fs::directory_entry& item, const std::string& path) {
        std::error_code ignored;
        const fs::file_status status = item.symlink_status(ignored);
        if (fs::is_directory(status)) {
            entries.push_back({path, true});
            read_folder(item, path + '/');
        } else if (!fs::is_regular_file(status)) {
            refuse(path, kLinkRefusal);
        } else if (!archive_stem(path).empty()) {
            Allowance allowance;
            entries.push_back({path, true});
            refuse_archive(path, read_archive_file(item, path + '/', &allowance));
        } else if (!wanted_(path)) {
            entries.push_back({path});
        } else if (auto content = support::read_file(item, kMaxFileBytes)) {
            entries.push_back({path, false, std::move(*content)});
        } else {
            refuse(path, item.file_size(ignored) > kMaxFileBytes ? too_large(kMaxFileBytes) : "it cannot be read");
        }
    }

    std::string read_archive(archive* reader, const std::string& prefix, Allowance* allowance, int depth) {
        archive_entry* header = nullptr;
        for (int status = 0; (status = archive_read_next_header(reader, &header)) != ARCHIVE_EOF;) {
            if (status < ARCHIVE_WARN) return error_of(reader);
            if (allowance != nullptr) {
                --allowance->entries;
                if (allowance->is_spent() || archive_filter_bytes(reader, 0) > allowance->unpacked_bytes)
                    return "it holds too much";
            }
            const char* stored_name = archive_entry_pathname(header);
            if (stored_name == nullptr && allowance == nullptr && !name_encoding_.empty())
                throw std::runtime_error(
                    fmt::format("a name in the download is not {}. Give another --name-encoding.", name_encoding_));
            const std::string name = stored_name != nullptr ? stored_name : "(a name that cannot be read)";
            const std::size_t first = entries.size();
            read_member(reader, header, as_text(name), prefix, allowance, depth);
            note_foreign_name(name, first);
        }
        return "";
    }

    void read_member(archive* reader, archive_entry* header, std::string name, const std::string& prefix,
                     Allowance* allowance, int depth) {
        std::replace(name.begin(), name.end(), '\\', '/');
        Words parts = support::split(name.substr(0, kMaxPathBytes), '/');
        std::erase(parts, ".");
        if (parts.empty() || std::any_of(parts.begin(), parts.end(), is_litter)) return;
        if (name.starts_with('/') || std::count(parts.begin(), parts.end(), "..") != 0 || name.size() > kMaxPathBytes) {
            return refuse(prefix + name.substr(0, kMaxPathBytes), "its path leads out of the archive, or is too long");
        }
        std::string path = prefix;
        for (const std::string& part : parts) path += part + '/';
        path.pop_back();

        if (archive_entry_filetype(header) == AE_IFDIR) return entries.push_back({path, true});
        if (archive_entry_filetype(header) != AE_IFREG || archive_entry_hardlink(header) != nullptr)
            return refuse(path, kLinkRefusal);
        const bool is_archive = !archive_stem(path).empty();
        if (!is_archive && !wanted_(path)) return entries.push_back({path});

        Entry entry{path};
        read_content(reader, header, is_archive ? kMaxInnerArchiveBytes : kMaxFileBytes, entry);
        if (allowance != nullptr) {
            (is_archive ? allowance->unpacked_bytes : allowance->kept_bytes) -= std::ssize(entry.content);
        }
        if (!entry.refusal.empty()) return refuse(path, entry.refusal);
        if (!is_archive) return entries.push_back(std::move(entry));
        entries.push_back({path, true});
        refuse_archive(path, read_inner_archive(entry, allowance, depth + 1));
    }

    std::string read_inner_archive(const Entry& entry, Allowance* allowance, int depth) {
        if (depth > kMaxArchiveDepth) return "it lies inside too many others";
        const Reader reader = make_reader();
        if (archive_read_open_memory(reader.get(), entry.content.data(), entry.content.size()) != ARCHIVE_OK)
            return error_of(reader.get());
        Allowance own;
        return read_archive(reader.get(), entry.path + '/', allowance != nullptr ? allowance : &own, depth);
    }

    /// The size in the header may be a lie.
    static void read_content(archive* reader, archive_entry* header, std::size_t most, Entry& entry) {
        bool oversized = archive_entry_size(header) > static_cast<std::int64_t>(most);
        std::array<char, 65536> block{};
        while (!oversized) {
            const auto count = archive_read_data(reader, block.data(), block.size());
            if (count < 0) entry.refusal = "it cannot be unpacked: " + error_of(reader);
            if (count <= 0) return;
            entry.content.append(block.data(), static_cast<std::size_t>(count));
            oversized = entry.content.size() > most;
        }
        entry.refusal = too_large(most);
    }

    fs::path left_out_;
    std::function<bool(const std::string&)> wanted_;
    std::string name_encoding_;
};

}  // namespace

std::vector<Entry> read_entries(const fs::path& source, const fs::path& left_out,
                                const std::function<bool(const std::string&)>& wanted,
                                const std::string& name_encoding) {
    if (!name_encoding.empty() && !converted("", name_encoding, "UTF-8")) {
        throw std::runtime_error(
            fmt::format("`{}` is no encoding. Try GBK, CP932, CP949 or CP437; `iconv --list` has all.", name_encoding));
    }
    EntryCollector collector(left_out, wanted, name_encoding);
    if (fs::is_directory(source)) {
        collector.read_folder(source, "");
    } else if (!fs::is_regular_file(source)) {
        throw std::runtime_error(fmt::format("there is no folder or archive {}.", source.string()));
    } else if (const auto text =
                   wanted(source) ? support::read_file(source, toolchain::kMaxSourceBytes) : std::nullopt) {
        collector.entries.push_back({.path = valid_text(source.filename().string()), .content = *text});
    } else if (const std::string trouble = collector.read_archive_file(source, "", nullptr); !trouble.empty()) {
        throw std::runtime_error(fmt::format(
            "{} cannot be read as an archive: {}. Download it again, or name a folder.", source.string(), trouble));
    }
    std::stable_sort(collector.entries.begin(), collector.entries.end(),
                     [](const Entry& left, const Entry& right) { return left.path < right.path; });
    return std::move(collector.entries);
}

std::string archive_stem(const std::string& name) {
    const std::string lowered = lower_case(name);
    for (const std::string_view ending :
         {".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".zip", ".tar", ".tgz", ".7z", ".rar"}) {
        if (lowered.ends_with(ending)) return name.substr(0, name.size() - ending.size());
    }
    // Canvas turns a second work.tar.gz into work.tar-1.gz.
    return lowered.ends_with(".gz") && contains(lowered, ".tar-") ? name.substr(0, lowered.rfind(".tar-")) : "";
}

}  // namespace clinic::grading
