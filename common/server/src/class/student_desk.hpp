// The desk of one student in a class. Every query of it names that student.
#pragma once

#include "class/student_files.hpp"
#include "http/routes.hpp"
#include "learner/desk.hpp"

namespace clinic::server {

/// What all the desks of a class share.
struct Classroom {
    Store& store;
    Coursework& coursework;
    std::string language;
};

class StudentDesk : public Desk {
public:
    StudentDesk(const Classroom& room, const std::string& student);

    const std::vector<workbook::Lesson>& course(const std::string& language) override;
    workbook::Lesson lesson(const std::string& id, const std::string& language) override;
    Json situation() override;
    bool is_confined() const override { return true; }
    bool asks_for_diagnosis(const workbook::Lesson& /*lesson*/) override;
    workbook::Progress progress() override;
    void open(const std::string& id) override;
    std::size_t reveal_hint(const std::string& id) override;
    Document read(const DocumentName& name) override;
    std::optional<Document> save(const DocumentName& name, const std::string& text, const std::string& base) override;
    Document reset(const std::string& id) override;
    Order order(Job job) override;

private:
    void record(const std::string& id, const std::string& text, Seconds saved_at, const Digest& digest);

    const Classroom& room_;
    Store& store_;
    std::string student_;
    StudentFiles files_;
};

/// Those that a student has and a lone learner has not.
Routes student_routes(const Classroom& room);

}  // namespace clinic::server
