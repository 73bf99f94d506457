#include "engine/eql/trainer.h"
#include "engine/random.h"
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
    return Material(test::pointsOf(cells), inputs, {}, Direction::Lower).set;
}

/// The loss straight from its definition, unit by unit and in doubles.
double plainLoss(const Network& network, const TrainingSet& set, const Tuning& tuning, double sign) {
    const std::vector<double>& weights = network.parameters;
    std::vector<double> errors;
    for (std::size_t row = 0; row < set.batch.rows(); ++row) {
        double output = weights.back();
        for (std::size_t unit = 0; unit < Network::units; ++unit)
            for (std::size_t input = 0; input < network.inputs(); ++input)
                output += weights[network.outputWeight(unit)] * weights[network.inputWeight(input, unit)] *
                          (unit < Network::identityUnits ? set.batch.column(input)[row] : 1);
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
            const Network network(set.batch.width(), random.uniform(-3, 12), random);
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

    static void aMaskedWeightStaysZero() {
        Random random(1);
        const TrainingSet set = randomSet(300, 4, random);
        Run run(Network(4, 5, random), -1);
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
            QVERIFY(run.network().parameters[run.network().inputWeight(input, 0)] != 0 ||
                    run.network().parameters[run.network().outputWeight(0)] == 0);
    }
};

QTEST_GUILESS_MAIN(EqlTest)
#include "eql_test.moc"
