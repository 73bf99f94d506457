#include "ui/teach/paper_table.h"

#include "engine/export/csv.h"
#include "engine/geometry/likeness.h"
#include "engine/model/text.h"
#include "ui/document/line_text.h"
#include "ui/text.h"

#include <QRegularExpression>

namespace fenceline::ui {
namespace {

/// What one side of the table adds up to.
class Tally {
public:
    Tally(const Sample& sample, const Points& points)
        : points_(points), cuts_(linearOnes(parseConstraints(sample.region).constraints)) {
        std::erase_if(cuts_, [](const Constraint& each) { return each.form.size() == 1; });
    }

    /// Returns the error as text.
    QString add(const Constraint& line, double error) {
        errors_ = {std::min(errors_.min, error), std::max(errors_.max, error), 0, errors_.count + 1};
        onCut_ += edgesFound(cuts_, {&line, 1}, points_).found;
        return QString::number(error, 'f', 2);
    }

    QString range() const {
        return errors_.count == 0
                   ? QString()
                   : QObject::tr("%1 to %2").arg(errors_.min, 0, 'f', 2).arg(errors_.max, 0, 'f', 2);
    }
    QString onCut() const {
        return errors_.count == 0 || cuts_.empty() ? QString()
                                                   : QObject::tr("%1 of %2").arg(onCut_).arg(errors_.count);
    }

private:
    const Points& points_;
    std::vector<Constraint> cuts_;
    Extent errors_;
    std::size_t onCut_ = 0;
};

QString latexOf(QString inequality) {
    static const QRegularExpression column(R"(x(\d))");
    static const QRegularExpression exponent(R"(e-0?(\d+))");
    inequality.replace(column, R"(x_\1)").replace(exponent, R"( \cdot 10^{-\1})");
    inequality.replace("<=", R"(\le)").replace(">=", R"(\ge)").replace("*", R"(\,)");
    return inequality.isEmpty() ? inequality : '$' + inequality + '$';
}

} // namespace

QStringList PaperTable::headings() {
    return {QObject::tr("No."),      QObject::tr("Data"), QObject::tr("Published"),
            QObject::tr("Error, %"), QObject::tr("Here"), QObject::tr("Error here, %")};
}

void PaperTable::add(const Experiment& experiment, const Result* result, const Points& points) {
    Tally theirs(experiment.sample, points);
    Tally ours(experiment.sample, points);
    for (std::size_t run = 0; run < experiment.published.size(); ++run) {
        const auto& [number, inequality, error] = experiment.published[run];
        QStringList cells{QString::number(number),
                          qt(experiment.sample.title),
                          qt(inequality),
                          theirs.add(parseConstraintsOn(points.names(), inequality).front(), error),
                          {},
                          {}};
        if (const Finding* found = result ? result->find(run) : nullptr) {
            cells[4] = qt(constraintText(roughly(found->constraint, points), points.names()));
            cells[5] = ours.add(found->constraint, 100 * static_cast<double>(found->violations) /
                                                       static_cast<double>(result->rows));
        }
        rows_.push_back({cells, summaries_.size(), run});
    }
    summaries_.push_back(
        {qt(experiment.sample.title), theirs.range(), ours.range(), theirs.onCut(), ours.onCut()});
}

std::string PaperTable::csv() const {
    const auto lineOf = [](QStringList cells) {
        for (QString& cell : cells)
            cell = qt(csvField(cell.toStdString()));
        return cells.join(',') + '\n';
    };
    QString text = lineOf(headings());
    for (const Row& row : rows_)
        text += lineOf(row.cells);
    return text.toStdString();
}

std::string PaperTable::latex() const {
    QString text = "% The published columns are Table 2 of Vyhmeister, Paez and Gonzalez, arXiv:2403.02042.\n"
                   "\\begin{tabular}{rllrlr}\n" +
                   headings().join(" & ").replace("%", R"(\%)") + " \\\\\n";
    for (const Row& row : rows_) {
        QStringList cells = row.cells;
        for (const qsizetype column : {2, 4})
            cells[column] = latexOf(cells[column]);
        text += (row.run == 0 ? "\\hline\n" : "") + cells.join(" & ") + " \\\\\n";
    }
    return (text + "\\end{tabular}\n").toStdString();
}

} // namespace fenceline::ui
