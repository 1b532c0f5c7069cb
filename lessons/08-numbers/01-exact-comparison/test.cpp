#include "clinic/testing/lesson.hpp"

namespace {

struct Turbines {
    std::vector<float> speed, area, trusted;

    Turbines(int n, double slowest, double fastest)
        : speed(clinic::random_values<float>(n, slowest, fastest)),
          area(clinic::random_values<float>(n, 1, 5000)),
          trusted(n) {
        for (int i = 0; i < n; ++i) set(i, speed[i], area[i]);
    }

    void set(int i, float new_speed, float new_area) {
        speed[i] = new_speed;
        area[i] = new_area;
        trusted[i] = static_cast<float>(0.6125 * new_area * std::pow(new_speed, 3));
    }

    void expect_disagreements(const std::string& among, int expected) const {
        const int n = static_cast<int>(speed.size());
        const auto run = clinic::call("count_disagreements", clinic::in("speed", speed), clinic::in("area", area),
                                      clinic::in("trusted", trusted), clinic::in("n", n));
        const int count = run.returned<int>();
        run.expect(count == expected, "The count " + among + " is " + std::to_string(count) + ", but should be " +
                                          std::to_string(expected) + ".");
        run.expect_on_device(std::min(n, 32), sizeof(int));
    }
};

}  // namespace

TEST_CASE("rounding is not a disagreement") {
    Turbines(300, 0.1, 30).expect_disagreements("for values that differ only by rounding", 0);
    Turbines(1, 0, 0).expect_disagreements("for a turbine in still air", 0);
}

TEST_CASE("a real difference is a disagreement") {
    // No value is under a milliwatt and one is just over it, so the seed never decides how small a floor must be.
    Turbines turbines(1100, 0.12, 1);
    turbines.set(1099, 0.12f, 1);
    const int spoiled = clinic::random_value<int>(200, 400);
    for (int i = 0; i < spoiled; ++i) turbines.trusted[1099 - i] *= i % 2 == 0 ? 1.002f : 0.998f;
    turbines.expect_disagreements("when some small values are off by 0.2%", spoiled);

    Turbines broken(5, 1, 30);
    broken.trusted[3] = std::nanf("");
    broken.expect_disagreements("when one value is NaN", 1);
}
