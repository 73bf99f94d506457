#include "ui/plot/formula_strip.h"

#include "ui/document/document.h"
#include "ui/document/subject.h"
#include "ui/theme.h"

#include <QPainter>
#include <QWidget>

namespace fenceline::ui {
namespace {

QString figure(double value) {
    return (std::abs(value) >= 1000 && std::abs(value) < 1e6 ? QString::number(value, 'f', 0)
                                                             : QString::number(value + 0.0, 'g', 3))
        .replace('-', "−");
}

class FormulaStrip : public QWidget {
public:
    FormulaStrip(const Document& document, QWidget* parent) : QWidget(parent), document_(document) {
        setObjectName("formula");
        setAccessibleName(tr("The selected line's loss"));
        setToolTip(tr("e is a row's error: its distance past the line, times the network's steepness. It is "
                      "negative inside. The border rows "
                      "are circled in the plot, and the anchor is ringed."));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(&document, &Document::linesChanged, this, &FormulaStrip::explainSelection);
        connect(&document.focus(), &Focus::linesChanged, this, &FormulaStrip::explainSelection);
        hide();
    }

private:
    struct Part {
        QString symbols;
        QString numbers;
        std::optional<std::size_t> term;
    };

    QSize sizeHint() const override { return {0, 2 * fontMetrics().height() + 8}; }

    void explainSelection() {
        const std::optional<Explanation> explanation = explanationOf(document_);
        setVisible(explanation.has_value());
        if (!explanation)
            return;
        const Tuning tuning = tuningShown(document_);
        const auto product = [&](double alpha, std::size_t term) {
            return figure(alpha) + " × " + figure(explanation->unweighted[term]);
        };
        parts_ = {{tr("loss"), figure(explanation->terms.total())},
                  {"α₁ mean(e)", product(tuning.alpha1, 0), 0},
                  {tr("α₂ mean(border e²)"), product(tuning.alpha2, 1), 1},
                  {"α₃ |max e|", product(tuning.alpha3, 2), 2},
                  {"L1 + L2", figure(explanation->terms.penalty), 3}};
        setAccessibleDescription(QString("%1 = %2 + %3 + %4 + %5")
                                     .arg(parts_[0].numbers, parts_[1].numbers, parts_[2].numbers,
                                          parts_[3].numbers, parts_[4].numbers));
        update();
    }

    /// Each part has a fixed place, so that the numbers change without the formula shaking.
    void paintEvent(QPaintEvent* /*event*/) override {
        constexpr std::array shares{0.14, 0.21, 0.31, 0.2, 0.14};
        QPainter painter(this);
        painter.fillRect(rect(), palette().base());
        const double room = std::min<double>(width() - 8, 42 * fontMetrics().height());
        QRectF box((width() - room) / 2, 2, 0, height() - 6);
        for (std::size_t index = 0; index < parts_.size(); ++index) {
            const Part& part = parts_[index];
            box = {box.right(), box.top(), shares[index] * room, box.height()};
            painter.setPen(part.term ? colours::lossTerm(*part.term) : colours::text());
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, part.symbols + '\n' + part.numbers);
            painter.setPen(colours::text());
            if (index > 0)
                painter.drawText(QRectF(box.left() - 10, box.top(), 20, box.height()), Qt::AlignCenter,
                                 index == 1 ? "=\n=" : "+\n+");
        }
    }

    const Document& document_;
    std::vector<Part> parts_;
};

} // namespace

QWidget* formulaStrip(const Document& document, QWidget* parent) {
    return new FormulaStrip(document, parent);
}

} // namespace fenceline::ui
