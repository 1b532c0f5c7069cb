#include "clinic/testing/lesson.hpp"

namespace {

struct Slide {
    int width, height;
    float dx, dy;
};

std::vector<float> slide_on_host(const std::vector<float>& image, Slide slide) {
    const auto pixel = [&](int x, int y) {
        return image[std::clamp(y, 0, slide.height - 1) * slide.width + std::clamp(x, 0, slide.width - 1)];
    };
    const int left = static_cast<int>(std::floor(-slide.dx)), top = static_cast<int>(std::floor(-slide.dy));
    const float across = -slide.dx - left, down = -slide.dy - top;
    std::vector<float> moved;
    for (int y = top; y < top + slide.height; ++y) {
        for (int x = left; x < left + slide.width; ++x) {
            const float upper = (1 - across) * pixel(x, y) + across * pixel(x + 1, y);
            const float lower = (1 - across) * pixel(x, y + 1) + across * pixel(x + 1, y + 1);
            moved.push_back((1 - down) * upper + down * lower);
        }
    }
    return moved;
}

}  // namespace

TEST_CASE("the picture slides by exactly dx and dy") {
    for (const Slide slide : {Slide{4, 4, 0, 0}, {1, 1, 0.5f, 0}, {37, 21, 2, -1}, {150, 18, -1.25f, 0.75f}}) {
        const auto image = clinic::random_values<float>(slide.width * slide.height, 1, 100);
        std::vector<float> moved(image.size());

        const auto run = clinic::call("slide_image", clinic::in("image", image), clinic::out("moved", moved),
                                      clinic::in("width", slide.width), clinic::in("height", slide.height),
                                      clinic::in("dx", slide.dx), clinic::in("dy", slide.dy));

        run.expect_close("moved", moved, slide_on_host(image, slide), {1e-3, 1e-2});
        run.expect_on_device(slide.height, moved.size() * sizeof(float));
    }
}
