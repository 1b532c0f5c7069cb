// Answers that are unusual, which `check` and `grade` must judge alike.
#include "classroom.hpp"

namespace clinic::grading {
namespace {

TEST_CASE("unusual right answers pass, and the host's work fails, in check as in grade") {
    const Classroom room;
    const std::string fix = fix_of("byte-count");
    const std::string start = "float *dev_a, *dev_b, *dev_c;";
    const std::string sum = "if (i < n) c[i] = a[i] + b[i];";
    const std::string on_host = start + "for (int i = 0; i < n; ++i) c[i] = a[i] + b[i]; a = c;";
    const FileSet right{
        {"globals", "int write, read, open, close, pread, link;\n" + replaced(fix, start, start + "++write;")},
        {"logs", "#include <sys/stat.h>\n" +
                     replaced(fix, start, start + R"(mkdir("logs", 0755); FILE* log = fopen("logs/run.txt", "w");
                         fprintf(log, "%d", n); fclose(log); if (remove("logs/run.txt") != 0) return;)")},
        {"sixteen", replaced(fix, sum, "for (int j = 16 * i; j < n && j < 16 * i + 16; ++j) c[j] = a[j] + b[j];")},
        {"ptx", replaced(fix, sum, R"(if (i < n) asm("add.f32 %0, %1, %2;" : "=f"(c[i]) : "f"(a[i]), "f"(b[i]));)")},
        {"compares", replaced(fix, start, start + "for (int i = 0; i < n; ++i) c[i] = a[i] + b[i];")}};
    const FileSet wrong{{"copies", replaced(replaced(fix, sum, "if (i < n) c[i] = a[i];"), start, on_host)},
                        {"serial", replaced(fix, sum, "if (i == 0) for (int j = 0; j < n; ++j) c[j] = a[j] + b[j];")}};
    for (const FileSet& answers : {right, wrong})
        for (const auto& [name, answer] : answers) room.write({{"in/" + name + "/vector_add.cu", answer}});
    room.run({"grade", "in", "--out", "out"});

    for (const FileSet& answers : {right, wrong}) {
        for (const auto& [name, answer] : answers) {
            const auto checked = room.attempt({"check", "--file", "in/" + name + "/vector_add.cu"});
            INFO(name << checked.output << student_in(room.results(), name).lessons[0].feedback);
            CHECK(checked.exit_code == (right.contains(name) ? 0 : 1));
            CHECK(outcomes_of(room.results(), name) == (right.contains(name) ? "passed 10" : "failed 0"));
        }
    }
    CHECK_CONTAINS(student_in(room.results(), "copies").lessons[0].feedback, "before any kernel runs");
}

TEST_CASE("files named by their lessons' ids are placed, whatever else they or the test define") {
    const Classroom room;
    room.write({{"a.toml", "format = 1\nlessons = [\"unchecked-launch\", \"write-reduction\", \"depot-planner\"]\n"}});
    for (const std::string id : {"unchecked-launch", "write-reduction", "depot-planner"})
        room.write({{"in/ann/" + id + ".cu", fix_of(id)}});
    room.run({"grade", "in", "--assignment", "a.toml", "--out", "out"});
    CHECK(student_in(room.results(), "ann").score() == 30);
}

TEST_CASE("an endless loop is told as that, and not as a lack of memory") {
    const Classroom room;
    room.write({{"a.toml", "format = 1\nlessons = [\"byte-count\"]\n[limits]\ncpu_seconds = 3\nmemory_mb = 256\n"},
                {"in/ann/vector_add.cu", replaced(fix_of("byte-count"), "if (i < n)", "while (i < n)")}});
    room.run({"grade", "in", "--assignment", "a.toml", "--out", "out"});
    CHECK_CONTAINS(student_in(room.results(), "ann").lessons[0].feedback, "endless loop");
}

TEST_CASE("cuBLAS runs in the sandbox") {
    if (!harness::needs_blas()) return;
    const Classroom room;
    room.write({{"in/right/dense_layer.cu", fix_of("column-order")}});
    room.run({"grade", "in", "--out", "out"});
    CHECK(outcomes_of(room.results(), "right") == "passed 10");
}

TEST_CASE("an answer that leaves the work to Thrust gets its marks") {
    if (!harness::needs_cccl()) return;
    const Classroom room;
    room.write({{"in/thrust/vector_add.cu", R"(#include <thrust/device_vector.h>
        #include <thrust/transform.h>
        void vector_add(const float* a, const float* b, float* c, int n) {
            thrust::device_vector<float> left(a, a + n), right(b, b + n);
            thrust::transform(left.begin(), left.end(), right.begin(), left.begin(), thrust::plus<float>());
            thrust::copy(left.begin(), left.end(), c);
        })"}});
    room.run({"grade", "in", "--out", "out"});
    CHECK(outcomes_of(room.results(), "thrust") == "passed 10");
}

}  // namespace
}  // namespace clinic::grading
