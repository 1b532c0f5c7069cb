#include "clinic/testing/lesson.hpp"

namespace {

struct Shape {
    int blocks, threads;
};

}  // namespace

TEST_CASE("a launch that fails is reported") {
    for (const Shape shape : {Shape{1, 2048}, Shape{2, 1025}, Shape{0, 256}, Shape{4, 0}}) {
        const int n = 2000;
        auto pixels = clinic::random_values<unsigned char>(n, 0, 255);

        const auto run = clinic::call("threshold", clinic::inout("pixels", pixels), clinic::in("n", n),
                                      clinic::in("blocks", shape.blocks), clinic::in("threads", shape.threads),
                                      clinic::Allow{clinic::Kind::ApiError});

        run.expect(!run.returned<bool>(), "No GPU can launch this shape, yet threshold returned true.");
        run.expect(run.calls(clinic::CallKind::Free) >= run.calls(clinic::CallKind::Allocate),
                   "After the failed launch, threshold did not free its device memory.");
    }
}

TEST_CASE("a launch that works converts the page") {
    for (const Shape shape : {Shape{3, 100}, Shape{1, 1}, Shape{2, 1024}}) {
        const int n = shape.blocks * shape.threads - shape.threads / 3;
        auto pixels = clinic::random_values<unsigned char>(n, 1, 254);
        auto expected = pixels;
        for (auto& pixel : expected) pixel = pixel < 128 ? 0 : 255;

        const auto run = clinic::call("threshold", clinic::inout("pixels", pixels), clinic::in("n", n),
                                      clinic::in("blocks", shape.blocks), clinic::in("threads", shape.threads));

        run.expect(run.returned<bool>(), "This shape is legal, yet threshold returned false.");
        run.expect_equal("pixels", pixels, expected);
        run.expect_on_device(std::min(n / 8, 32), n);
    }
}

TEST_CASE("a refused launch is not held against the next") {
    const int n = 200;
    auto pixels = clinic::random_values<unsigned char>(n, 1, 254);

    const auto run =
        clinic::call("threshold_after_a_refusal", clinic::inout("pixels", pixels), clinic::in("n", n),
                     clinic::in("blocks", 2), clinic::in("threads", 128), clinic::Allow{clinic::Kind::ApiError});

    run.expect(run.returned<bool>(),
               "After a call with an impossible shape, threshold returned false for a legal one.");
}
