// The desk of someone who works alone: the same files and progress as the terminal's.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>

#include "learner/desk.hpp"

namespace clinic::server {

class WorkspaceDesk : public Desk {
public:
    WorkspaceDesk(workbook::Workspace& workspace, const workbook::Sources& sources, std::string language);

    const std::vector<workbook::Lesson>& course(const std::string& language) override;
    workbook::Lesson lesson(const std::string& id, const std::string& language) override;
    Json situation() override;
    bool is_confined() const override { return false; }
    bool asks_for_diagnosis(const workbook::Lesson& lesson) override;
    workbook::Progress progress() override { return workspace_.progress(); }
    void open(const std::string& id) override { workspace_.set_current(lesson(id, "en")); }
    std::size_t reveal_hint(const std::string& id) override { return workspace_.reveal_hint(lesson(id, "en")); }
    Document read(const DocumentName& name) override;
    std::optional<Document> save(const DocumentName& name, const std::string& text, const std::string& base) override;
    Document reset(const std::string& id) override;
    Order order(Job job) override;

    /// For a worker. The file is built where it lies, beside any headers and inputs of the learner's.
    JobResult carry_out(const Job& job);

private:
    std::filesystem::path path_of(const DocumentName& name);
    std::string bytes_of(const DocumentName& name);

    workbook::Workspace& workspace_;
    std::map<std::string, workbook::Catalog> catalogs_;
    std::string language_;
    std::mutex writing_;
};

}  // namespace clinic::server
