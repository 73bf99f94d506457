#include "engine/samples/orders.h"

#include "engine/base/random.h"
#include "engine/model/dates.h"
#include "engine/model/law_text.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

struct Product {
    std::string_view name;
    std::string_view department;
    double price;
};

constexpr std::array<Product, 12> products{{{"Post", "Timber", 12.5},
                                            {"Rail", "Timber", 8.75},
                                            {"Picket", "Timber", 2.4},
                                            {"Panel", "Timber", 46},
                                            {"Gate", "Timber", 129},
                                            {"Hinge", "Hardware", 6.95},
                                            {"Latch", "Hardware", 9.6},
                                            {"Screws", "Hardware", 14.2},
                                            {"Wire", "Hardware", 38.5},
                                            {"Stain", "Finish", 27.9},
                                            {"Oil", "Finish", 21.35},
                                            {"Brush", "Finish", 5.15}}};

struct Order {
    std::size_t number = 0;
    double ordered = 0;
    double sent = NAN;
    std::string_view status;
    std::string_view depot;
    Product product;
    double quantity = 0;
    double discount = 0;
    double total = 0;
    double postage = NAN;
};

Order orderOf(std::size_t number, double day, Random& random) {
    constexpr std::array statuses{"Sent", "Sent", "Sent", "Sent", "Sent", "Sent", "Open", "Cancelled"};
    constexpr std::array depots{"Harbour", "Meadow", "Quarry"};
    Order order{number,
                day,
                NAN,
                statuses.at(random.below(statuses.size())),
                depots.at(random.below(depots.size())),
                products.at(random.below(products.size()))};
    order.quantity = static_cast<double>(1 + random.below(1 + random.below(40)));
    order.discount = order.quantity >= 12 ? 0.05 * static_cast<double>(1 + random.below(4)) : 0;
    order.total = order.quantity * order.product.price * (1 - order.discount);
    if (order.status == "Sent") {
        order.sent = day + static_cast<double>(random.below(8));
        order.postage = 2.5 * static_cast<double>(2 + random.below(14));
    }
    return order;
}

void slip(Order& order, std::size_t kind) {
    switch (kind % 7) {
    case 0: order.total *= 10; break;
    case 1: order.depot = "Medow"; break;
    case 2: order.sent = order.ordered - 9; break;
    case 3: order.number -= 1; break;
    case 4: order.product.department = order.product.department == "Timber" ? "Finish" : "Timber"; break;
    case 5: order.status = order.status == "Sent" ? "Open" : "Sent"; break;
    default: order.quantity += 10;
    }
}

} // namespace

std::string ordersCsv(std::size_t rows, std::uint64_t seed) {
    constexpr std::size_t slipEvery = 250;
    Random random(seed);
    std::string text =
        "Order ID,Ordered,Dispatched,Status,Depot,Product,Department,Quantity,Price,Discount,Total,Postage\n";
    for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t day = 365 * row / rows;
        Order order = orderOf(20'001 + row, daysOf(2025, 1, 1) + static_cast<double>(day), random);
        if (row % slipEvery == slipEvery / 2)
            slip(order, row / slipEvery);
        fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{},{},{},{:.2f},{:.2f},{:.2f},{}\n",
                       order.number, dateLiteral(order.ordered),
                       std::isnan(order.sent) ? "" : dateLiteral(order.sent), order.status, order.depot,
                       order.product.name, order.product.department, order.quantity, order.product.price,
                       order.discount, order.total,
                       std::isnan(order.postage) ? "" : fmt::format("{:.2f}", order.postage));
    }
    return text;
}

} // namespace fenceline
