#include <limits>

#include "pages.hpp"

namespace clinic::harness {
namespace {

using report::ByteState;

std::string drawn(const report::BufferPicture& buffer) { return report::html_run_pictures({.buffers = {buffer}}, {}); }

std::string drawn_request(bool shared, int element_bytes, std::int64_t stride) {
    report::WarpPicture request{shared, false, {"a.cu", 5}, "warp 0", element_bytes};
    for (int lane = 0; lane < 32; ++lane) request.offsets.push_back(lane * stride);
    report::Launch launch{.name = "kernel", .work = report::KernelWork{.costliest_requests = {request}}};
    return report::html_run_pictures({.activity = report::Activity{{}, {launch}}}, {});
}

TEST_CASE("A strip tells each element's state") {
    const std::string strip = drawn(short_copy());
    CHECK_CONTAINS(strip, "element 1: copied by cudaMemcpy at line 3");
    CHECK_CONTAINS(strip, "element 2: 2 bytes copied by cudaMemcpy at line 3; 2 bytes never written\"");
    CHECK_CONTAINS(strip, "element 9: never written");
    CHECK_FALSE(contains(strip, "element 10"));
}

TEST_CASE("Overruns are placed before, after and inside a buffer's padding") {
    report::BufferPicture buffer{"rows", {}, 512 * 1000, 4, 512, 8, {{0, 512 * 1000, ByteState::Written}}};
    buffer.spans.push_back({-4, 0, ByteState::Overrun});
    buffer.spans.push_back({512 * 700 + 8, 512 * 700 + 12, ByteState::Overrun});
    buffer.spans.push_back({512 * 1000 + 100, 512 * 1000 + 108, ByteState::Overrun});
    const std::string rows = drawn(buffer);
    CHECK_CONTAINS(rows, "4 bytes before the start");
    CHECK_CONTAINS(rows, "row 700, elements 2 to 33: 4 bytes out of bounds");
    CHECK_CONTAINS(rows, "row 0, elements 2 to 33: padding");
    CHECK_CONTAINS(rows, "rows 5 to 699: 5560 bytes written");
    CHECK_CONTAINS(rows, "8 bytes past the end, after a gap of 100");
}

TEST_CASE("One missing byte in a million elements is shown, on a small page") {
    report::BufferPicture buffer{"big", {}, 4'000'000, 4};
    buffer.spans = {{0, 4'000'000, ByteState::Written}, {2'000'001, 2'000'002, ByteState::Unwritten}};
    const std::string strip = drawn(buffer);
    CHECK_CONTAINS(strip, "element 500000: 3 bytes written; 1 byte never written");
    CHECK(strip.size() < 20'000);
}

TEST_CASE("A warp's request is drawn over sectors and banks") {
    CHECK_CONTAINS(drawn_request(false, 4, 4), "4 sectors, to use 128 of the 128 bytes");
    CHECK_CONTAINS(drawn_request(false, 4, 4000), "32 sectors, to use 128 of the 1024 bytes");
    CHECK_CONTAINS(drawn_request(true, 4, 0), ": 0 bank conflicts");
    CHECK_CONTAINS(drawn_request(true, 4, 8), ": 1 bank conflict<");
    CHECK_CONTAINS(drawn_request(true, 4, 128), ": 31 bank conflicts");
    CHECK_CONTAINS(drawn_request(true, 8, 8), ": 0 bank conflicts");
}

TEST_CASE("A wasteful request comes before the buffers") {
    for (const std::int64_t stride : {4, 4000}) {
        report::WarpPicture request{false, false, {"a.cu", 5}, "warp 0", 4};
        for (int lane = 0; lane < 32; ++lane) request.offsets.push_back(lane * stride);
        const report::Launch launch{.name = "kernel", .work = report::KernelWork{.costliest_requests = {request}}};
        report::Report report{.buffers = {short_copy()}};
        report.activity = report::Activity{{}, {launch}};
        const std::string page = report::html_run_pictures(report, {});
        CHECK((page.find("costliest request") < page.find("Each buffer")) == (stride > 4));
    }
}

TEST_CASE("Different barriers are not drawn level") {
    const auto waiting_at = [](int line) {
        return report::Lane{"threads", {{report::StepKind::Conflict, 0, "waits", {"a.cu", line}}}};
    };
    const std::string page = report::html_fragment(
        report::Finding{.kind = report::Kind::BarrierDivergence, .timeline = {waiting_at(7), waiting_at(4)}}, {});
    CHECK_CONTAINS(page, "line 4</small></i></td><td></td></tr>");
    CHECK_CONTAINS(page, "line 7</small></i></td></tr>");
}

TEST_CASE("Numbers that make no sense give a small picture or none") {
    using Limits = std::numeric_limits<std::int64_t>;
    const std::vector<std::int64_t> values = {Limits::min(), -1, 0, 3, std::int64_t{1} << 40, Limits::max()};
    for (const std::int64_t a : values) {
        for (const std::int64_t b : values) {
            for (const std::int64_t c : values) {
                const std::vector<report::Span> spans = {{b, c, ByteState::Overrun, {}, "x"},
                                                         {c, a, ByteState::Written}};
                CHECK(drawn({"x", {}, a, b, c, b, spans}).size() < 100'000);
            }
        }
    }
    for (const int bytes : {-4, 0, 3, 1 << 30}) CHECK(drawn_request(false, bytes, 4).empty());
}

TEST_CASE("Users' text stays text") {
    const std::string text = "<xmp a=\"'>`<xmp>`&\x1b";
    const std::string page =
        report::to_html(report_full_of(text), [&](const report::Place&) { return std::string(text); });
    CHECK_CONTAINS(page, "&lt;xmp a=&quot;&#39;&gt;");
    CHECK_FALSE(contains(page, "<xmp"));
    CHECK_FALSE(contains(page, "\x1b"));
    CHECK(report::escape_html("\u6838\xe6\xa0<\xed\xa0\x80") == "\u6838\ufffd\ufffd&lt;\ufffd\ufffd\ufffd");
}

TEST_CASE("A run's page shows what its threads, streams and copies did") {
    const std::string page = page_of_program(R"(__global__ void fill(int* a) { a[threadIdx.x] = 1; }
__global__ void swap_halves(int* a) {
    __shared__ int tile[64];
    __syncthreads();
    tile[threadIdx.x] = 1;
    a[threadIdx.x] = tile[63 - threadIdx.x];
    __syncthreads();
}
int main() {
    int *small, *raced, *managed, *tall, zeros[2000] = {};
    size_t pitch;
    cudaMalloc(&small, 16);
    fill<<<1, 6>>>(small);
    cudaMemcpy(small, zeros, 4, cudaMemcpyHostToDevice);
    cudaMallocPitch(&tall, &pitch, 4, 2000);
    cudaMemcpy2D(tall, pitch, zeros, 4, 4, 2000, cudaMemcpyHostToDevice);
    cudaMalloc(&raced, 256);
    swap_halves<<<1, 64>>>(raced);
    cudaMallocManaged(&managed, 4);
    fill<<<1, 1>>>(managed);
    managed[0] = 2;
    cudaDeviceSynchronize();
})");
    CHECK_CONTAINS(page, "8 bytes past the end");
    CHECK_CONTAINS(page, "element 3: written by thread 3 of block 0 at line 1");
    CHECK_CONTAINS(page, "element 0: copied by cudaMemcpy at line 14");
    CHECK_CONTAINS(page, "rows 5 to 1998: 7976 bytes copied by cudaMemcpy2D at line 16\"");
    CHECK_CONTAINS(page, "last barrier at line 4");
    CHECK_CONTAINS(page, "next barrier at line 7");
    CHECK_CONTAINS(page, "host: queues the kernel fill at line 20");
    CHECK_CONTAINS(page, "shared memory: 0 bank conflicts");
    CHECK_CONTAINS(page, "<span>program.cu:21</span> managed[0] = 2;");
}

TEST_CASE("A lesson's page has its finding, its tests and its buffers") {
    const support::TemporaryFolder folder;
    const std::string file = source_path("lessons/01-copies/01-byte-count/vector_add.cu");
    CHECK(run_clinic({"check", "byte-count", "--file", file, "--html", "page.html"}, folder.path()).exit_code == 1);
    const std::string page = support::read_file(folder.path() / "page.html").value_or("");
    CHECK_CONTAINS(page, "error: uninitialized");
    CHECK_CONTAINS(page, "<h2>Tests</h2>");
    CHECK_CONTAINS(page, "<figcaption><code>dev_c</code>");
}

}  // namespace
}  // namespace clinic::harness
