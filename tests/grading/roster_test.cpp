#include "clinic/grading/roster.hpp"

#include "classroom.hpp"

namespace clinic::grading {
namespace {

std::string roster_in(const std::string& bytes) {
    const Classroom room;
    room.write({{"roster.csv", bytes}});
    std::string text;
    const std::string complaint = complaint_of([&] {
        for (const RosterEntry& entry : read_roster(room / "roster.csv")) text += entry.id + '=' + entry.name + '|';
    });
    return text.empty() ? complaint : text;
}

TEST_CASE("a roster is read as people save it") {
    const std::string expected = "007=Doe, Jane|s2=Bo|";
    CHECK(roster_in("id,name\n007,\"Doe, Jane\"\ns2,Bo\n") == expected);
    CHECK(roster_in("\xEF\xBB\xBF"
                    "Class list\r\n\r\nName ; Year ; Student ID\r\nDoe, Jane;2026;007\r\n;;\r\nBo;2026;s2") ==
          expected);
    CHECK(roster_in(in_utf16("ID\tName\r\n007\tDoe, Jane\r\ns2\tBo\r\ns2\tBo\r\n")) == expected);
    CHECK(roster_in("\"id\";\"name\"\n\"007\";\"Doe, Jane\"\n\"s2\";\"Bo\"\n") == expected);
    CHECK(roster_in("id,name\nu,U\xCC\x88nal \"Uni\"\nv,\n") == "u=\xC3\x9Cnal \"Uni\"|v=v|");
}

TEST_CASE("a gradebook is a roster") {
    CHECK(roster_in("Student,ID,SIS Login ID,Section,T (1)\n Points Possible,,,,5\n\"A, B\",11,ab,S,\n") == "11=A, B|");
    CHECK(roster_in("LastName,FirstName,ID,Section,T (1)\nA,B,11,S,\n") == "11=A, B|");
    CHECK(roster_in("ID;Name;Status;Bewertung;Bestwertung\nTeilnehmer/in11;A B;x;;100,00\n") == "11=A B|");
}

TEST_CASE("a roster that could be misread is refused with the cause") {
    CHECK_CONTAINS(roster_in("s1,Ann\ns2,Bo\n"), "first line `id,name`");
    CHECK_CONTAINS(roster_in("id,name\n1,Ann\n1 student\n"), ":3: this line has only one cell");
    CHECK_CONTAINS(roster_in("T (1),Section,Login,ID,Student\n9.00,S,a,11,A\n"), "another order");
    CHECK_CONTAINS(roster_in("id,name\n"), "lists no students");
    CHECK_CONTAINS(roster_in("id,name\n1,Doe, Jane\n"), ":2: there are more cells");
    CHECK_CONTAINS(roster_in("id,name\r\n1,Ann\r\n1,Bo\r\n"), ":3: the id `1` is also on line 2");
    CHECK_CONTAINS(roster_in("id,name\n1,Ann\n,Bo\n"), ":3: this student has no id");
    CHECK_CONTAINS(roster_in("id,name\n../1,Ann\n"), "no slash");
    CHECK_CONTAINS(roster_in("id,name\n1,Zo\xEB\n"), "CSV UTF-8");
    CHECK_CONTAINS(roster_in("id,name\n1,\"Ann\" Lee\n2,\"Bo\"\n"), ":2: a quotation mark");
}

}  // namespace
}  // namespace clinic::grading
