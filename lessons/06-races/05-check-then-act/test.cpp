#include "clinic/testing/lesson.hpp"

TEST_CASE("each seat goes to one customer") {
    const int seats = 60;
    const int earlier_customer = 5000;
    for (int customers : {100, 1, 1100}) {
        const auto wanted = clinic::random_values<int>(customers, 0, seats - 1);
        std::vector<int> owner(seats, -1), booked(customers);
        for (int seat = 9; seat < seats; seat += 10) owner[seat] = earlier_customer;
        auto expected_owner = owner;

        const auto run = clinic::call("book_seats", clinic::in("wanted", wanted), clinic::inout("owner", owner),
                                      clinic::out("booked", booked), clinic::in("customers", customers),
                                      clinic::in("seats", seats), clinic::OtherOrder{});

        for (int customer = 0; customer < customers; ++customer) {
            if (booked[customer] == 0) continue;
            int& holder = expected_owner[wanted[customer]];
            run.expect(holder == -1, "Customers " + std::to_string(holder) + " and " + std::to_string(customer) +
                                         " both have a ticket for seat " + std::to_string(wanted[customer]) + ".");
            holder = customer;
        }
        for (int seat : wanted) {
            run.expect(expected_owner[seat] != -1,
                       "Nobody has a ticket for seat " + std::to_string(seat) + ", which was free and wanted.");
        }
        run.expect_equal("owner", owner, expected_owner);
        run.expect_on_device(std::min(customers, 32), customers * sizeof(int));
    }
}
