#pragma once

#include "engine/result/result.h"
#include "engine/samples/experiments.h"

#include <QStringList>

namespace fenceline::ui {

/// The paper's Table 2, with one of our runs beside each of its rows.
class PaperTable {
public:
    struct Row {
        QStringList cells;
        std::size_t experiment = 0;
        std::size_t run = 0;
    };

    static QStringList headings();

    /// The result is null while it trains.
    void add(const Experiment& experiment, const Result* result, const Points& points);

    const std::vector<Row>& rows() const { return rows_; }
    /// One for each experiment: its name, the ranges of error, and the runs that found the slanted cut.
    const std::vector<QStringList>& summaries() const { return summaries_; }

    std::string csv() const;
    std::string latex() const;

private:
    std::vector<Row> rows_;
    std::vector<QStringList> summaries_;
};

} // namespace fenceline::ui
