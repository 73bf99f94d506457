#include "engine/base/random.h"
#include "engine/eql/near_rows.h"
#include "engine/eql/pass.h"
#include "engine/eql/read_out.h"
#include "engine/eql/trainer.h"
#include "tests/support/support.h"

#include <QTest>

using namespace fenceline;

namespace {

TrainingSet randomSet(std::size_t rows, std::size_t width, Random& random, bool coarse = false) {
    test::Rows cells(rows, std::vector<double>(width));
    for (auto& row : cells)
        std::ranges::generate(
            row, [&] { return coarse ? std::round(random.uniform(0, 3)) : random.uniform(-5, 25); });
    std::vector<Input> inputs;
    for (std::size_t column = 0; column < width; ++column)
        inputs.push_back({column});
    return TrainingRows(test::pointsOf(cells), inputs, {}, Direction::Lower).set;
}

/// The loss straight from its definition, unit by unit and in doubles.
double plainLoss(const Network& network, const TrainingSet& set, const Tuning& tuning, double sign) {
    const std::vector<double>& weights = network.parameters;
    std::vector<double> errors;
    for (std::size_t row = 0; row < set.batch.rows(); ++row) {
        double output = weights.back();
        const std::vector<Shape::Unit>& units = network.shape().layers.front();
        for (std::size_t unit = 0; unit < units.size(); ++unit)
            for (std::size_t input = 0; input < network.inputs(); ++input)
                output += weights[network.shape().outputWeight(unit)] * weights[units[unit].weight(input)] *
                          (units[unit].isConstant ? 1 : set.batch.column(input)[row]);
        errors.push_back(sign * output);
    }
    std::ranges::sort(errors, std::greater());
    const auto rows = static_cast<double>(errors.size());
    const double border = std::ceil(rows * tuning.gamma / 100);
    double loss = tuning.alpha3 * std::abs(errors[0]);
    for (std::size_t rank = 0; rank < errors.size(); ++rank)
        loss +=
            tuning.alpha1 * errors[rank] / rows +
            (static_cast<double>(rank) < border ? tuning.alpha2 * errors[rank] * errors[rank] / border : 0);
    for (const double weight : std::span(weights).first(network.bias()))
        loss += tuning.l1 * std::abs(weight) + tuning.l2 * weight * weight;
    return loss;
}

} // namespace

class EqlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void lossAndGradientMatchTheDefinition() {
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const TrainingSet set =
                randomSet(2 + random.below(1500), 1 + random.below(6), random, seed % 3 == 0);
            const Tuning tuning{random.uniform(0, 2), random.uniform(0, 2), random.uniform(0, 2),
                                seed % 10 == 1 ? 100 : random.uniform(0.1, 40)};
            const double sign = seed % 2 == 0 ? -1 : 1;
            const Network network(std::make_shared<Shape>(set.batch.width()), random.uniform(-3, 12), random);
            std::vector<double> gradient(network.parameters.size());
            const double loss = Loss(sign).evaluate(network, set, tuning, gradient).total();
            QVERIFY(std::abs(loss - plainLoss(network, set, tuning, sign)) < 1e-5 * (10 + std::abs(loss)));

            for (std::size_t index = 0; index < gradient.size(); ++index) {
                const auto lossAt = [&](double shift) {
                    Network shifted = network;
                    shifted.parameters[index] += shift;
                    return plainLoss(shifted, set, tuning, sign);
                };
                const double slope = (lossAt(1e-7) - lossAt(-1e-7)) / 2e-7;
                QVERIFY2(std::abs(gradient[index] - slope) < 1e-4 * (10 + std::abs(slope)),
                         qPrintable(QString::number(seed)));
            }
        }
    }

    static void curvedLayersHaveTheirGradientAndMultiplyOutTruly() {
        const Points points = test::samplePoints("sparse-square");
        const TrainingRows training(points, {{0, 10, 1}, {1, 10, 1}}, {}, Direction::Lower);
        // Float sums are too coarse for the kinks of the other terms.
        const Tuning smooth{.alpha2 = 0.01, .alpha3 = 0, .gamma = 100, .l1 = 0};
        for (std::uint64_t seed = 0; seed < 16; ++seed) {
            Random random(seed);
            const Network network(
                std::make_shared<Shape>(2, std::vector{static_cast<Primitive>(seed % 8)}, 1, 1 + seed / 8), 3,
                random);
            std::vector<double> gradient(network.parameters.size());
            std::vector<double> unused = gradient;
            Loss(-1).evaluate(network, training.set, smooth, gradient);
            for (std::size_t index = 0; index < gradient.size(); ++index) {
                const auto lossAt = [&](double shift) {
                    Network shifted = network;
                    shifted.parameters[index] += shift;
                    return Loss(-1).evaluate(shifted, training.set, smooth, unused).total();
                };
                const double slope = (lossAt(1e-3) - lossAt(-1e-3)) / 2e-3;
                QVERIFY2(std::abs(gradient[index] - slope) < 0.03 * (1 + std::abs(slope)),
                         qPrintable(QString("%1 %2").arg(seed).arg(index)));
            }

            const Eigen::ArrayXf outputs = Pass(network, training.set.batch).output();
            const HalfSpace side = halfSpaces(readOut(network, training)).front();
            for (std::size_t row = 0; row < points.rows(); ++row)
                QVERIFY(std::abs(std::abs(points.valueOf(side.form, row) - side.limit) -
                                 10 * std::abs(outputs[row]) / (outputs.maxCoeff() - outputs.minCoeff())) <
                        0.05);
        }
    }

    static void aRimAgreesWithAllRowsOrSaysThatItCannot() {
        Random random(3);
        Batch batch(20'000, 3);
        for (std::size_t column = 0; column < batch.width(); ++column)
            std::generate_n(batch.column(column), batch.rows(),
                            [&] { return static_cast<float>(random.uniform(-5, 25)); });
        const Affine first{{1, 0.2, -0.4}, -20};
        const NearRows nearRows(batch, first, 1000);
        std::array<int, 2> infeasible{};
        for (int trial = 0; trial < 60; ++trial) {
            Affine turned = first;
            for (double& slope : turned.slope)
                slope = 1.3 * slope + 0.006 * trial * random.normal();
            Border quick;
            Border full;
            measureBorder(batch, turned, 1000, full);
            const bool isSure = nearRows.measure(turned, 1000, quick);
            ++infeasible[isSure ? 1 : 0];
            QVERIFY(!isSure ||
                    (quick.anchor == full.anchor && std::abs(quick.squares / full.squares - 1) < 1e-5));
        }
        QVERIFY(infeasible[0] > 5 && infeasible[1] > 5);
    }

    static void aMaskedWeightStaysZero() {
        Random random(1);
        const TrainingSet set = randomSet(300, 4, random);
        Run run(Network(std::make_shared<Shape>(4), 5, random), -1);
        std::vector<bool> masked(run.network().bias());
        for (int epoch = 0; epoch < 300; ++epoch) {
            run.step(set, {.mask = 0.02});
            for (std::size_t index = 0; index < masked.size(); ++index) {
                const double weight = run.network().parameters[index];
                QVERIFY(weight == 0 || (!masked[index] && std::abs(weight) >= 0.02));
                masked[index] = weight == 0;
            }
        }
        QVERIFY(std::count(masked.begin(), masked.end(), true) > 0);

        run.step(set, {.mask = 0});
        for (std::size_t input = 0; input < 4; ++input)
            QVERIFY(run.network().parameters[input] != 0 ||
                    run.network().parameters[run.network().shape().outputWeight(0)] == 0);
    }
};

QTEST_GUILESS_MAIN(EqlTest)
#include "eql_test.moc"
