#include "ui/teach/generate_dialog.h"

#include "engine/model/parse.h"
#include "ui/document/source.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>

namespace fenceline::ui {
namespace {

class GenerateDialog : public QDialog {
public:
    GenerateDialog(QWidget* parent, std::function<void(const Source&)> open)
        : QDialog(parent), open_(std::move(open)), form_(new QFormLayout(this)),
          region_(new QPlainTextEdit(this)), error_(alertLabel(this)) {
        setWindowTitle(tr("Generate Points"));
        setAttribute(Qt::WA_DeleteOnClose);
        region_->setObjectName("region");
        region_->setAccessibleName(tr("Constraints to fill"));
        region_->setTabChangesFocus(true);
        region_->setPlainText(QSettings()
                                  .value("region", "0 <= x <= 10\n0 <= y <= 8\nx + 2*y <= 20\n2*x - y <= 16")
                                  .toString());
        QLabel* hint = quietLabel(this);
        hint->setText(
            tr("One constraint on each line. Every name becomes a column, and the region must be closed."));
        form_->addRow(hint);
        form_->addRow(region_);
        form_->addRow(error_);
        rows_ = addNumber("rows", tr("&Rows"), tr("How many points to draw"), 2, 2'000'000, 500, 0);
        noise_ = addNumber("noise", tr("&Noise, %"),
                           tr("The deviation of each value's error, as a percentage of its column's span"), 0,
                           100, 0, 1);
        strays_ =
            addNumber("strays", tr("&Strays, %"),
                      tr("The percentage of rows that lie anywhere, up to half a span beyond the others"), 0,
                      100, 0, 1);
        seed_ = addNumber("draw", tr("S&eed"), tr("Picks the points"), 0, 1e9, 0, 0);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
        buttons->addButton(tr("&Generate"), QDialogButtonBox::AcceptRole)->setObjectName("generate-points");
        connect(buttons, &QDialogButtonBox::accepted, this, &GenerateDialog::generate);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        form_->addRow(buttons);
        resize(28 * fontMetrics().height(), 26 * fontMetrics().height());
    }

private:
    QDoubleSpinBox* addNumber(const QString& id, const QString& label, const QString& tip, double least,
                              double most, double value, int decimals) {
        auto* box = new QDoubleSpinBox(this);
        box->setObjectName(id);
        box->setToolTip(tip);
        box->setDecimals(decimals);
        box->setRange(least, most);
        box->setValue(value);
        form_->addRow(label, box);
        return box;
    }

    void generate() {
        const std::string text = region_->toPlainText().toStdString();
        try {
            generatedSource({qt(text), 2}).read({}); // A mistake is best shown beside the text.
        } catch (const ParseError& mistake) {
            QTextCursor cursor = region_->textCursor();
            cursor.setPosition(static_cast<int>(qt(text.substr(0, mistake.position)).size()));
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            region_->setTextCursor(cursor);
            region_->setFocus();
            return error_->setText(qt(mistake.cause));
        } catch (const Error& mistake) {
            return error_->setText(mistake.what());
        }
        QSettings().setValue("region", qt(text));
        accept();
        open_(generatedSource({qt(text), static_cast<std::size_t>(rows_->value()), noise_->value(),
                               strays_->value(), static_cast<std::uint64_t>(seed_->value())}));
    }

    std::function<void(const Source&)> open_;
    QFormLayout* form_;
    QPlainTextEdit* region_;
    QLabel* error_;
    QDoubleSpinBox* rows_ = nullptr;
    QDoubleSpinBox* noise_ = nullptr;
    QDoubleSpinBox* strays_ = nullptr;
    QDoubleSpinBox* seed_ = nullptr;
};

} // namespace

void askWhatToGenerate(QWidget* parent, const std::function<void(const Source&)>& open) {
    (new GenerateDialog(parent, open))->open();
}

} // namespace fenceline::ui
