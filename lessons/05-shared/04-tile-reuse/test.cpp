#include "clinic/testing/lesson.hpp"

namespace {

struct Particle {
    float x, y, charge;
};

float potential_at(const Particle& self, const std::vector<Particle>& particles) {
    double sum = 0;
    for (const Particle& other : particles) {
        sum += other.charge / std::sqrt(std::pow(other.x - self.x, 2) + std::pow(other.y - self.y, 2) + 0.01);
    }
    return static_cast<float>(sum);
}

}  // namespace

TEST_CASE("every charge feels all the others") {
    for (int n : {1, 100, 1030}) {
        std::vector<Particle> particles(n);
        for (Particle& particle : particles) {
            const auto numbers = clinic::random_values<float>(3, 1, 10);
            particle = {numbers[0], numbers[1], numbers[2]};
        }
        std::vector<float> potential(n), expected(n);
        for (int i = 0; i < n; ++i) expected[i] = potential_at(particles[i], particles);

        const auto run = clinic::call("find_potentials", clinic::in("particles", particles),
                                      clinic::out("potential", potential), clinic::in("n", n));

        run.expect_close("potential", potential, expected, {1e-4, 0});
        run.expect_on_device(std::min(n, 32), n * sizeof(float));
        if (n > 512)
            clinic::expect_within(run, &clinic::Counters::global_loads, n * n / 4,
                                  "Keep the tile in shared memory, so that a block loads each charge once.");
        if (n > 1 && run.activity() != nullptr) {
            const auto& launches = run.activity()->launches;
            run.expect(std::any_of(launches.begin(), launches.end(),
                                   [](const auto& launch) { return launch.threads() > launch.blocks(); }),
                       "Blocks of one thread share nothing. Keep many threads in a block.");
        }
    }
}
