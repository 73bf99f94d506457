#include "ui/panels/export_panel.h"

#include "engine/base/error.h"
#include "engine/io/export.h"
#include "engine/model/number.h"
#include "ui/document/document.h"
#include "ui/plot/figure.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/widgets/file_dialogs.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QFileInfo>
#include <QPlainTextEdit>
#include <QToolButton>

namespace fenceline::ui {

namespace {

void noteLeftOut(Document& document, const ExportFormat& format, const Result& result) {
    for (const std::string& note : exportNotes(format, result))
        Q_EMIT document.problem(qt(note));
}

} // namespace

ExportPanel::ExportPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), formats_(new QComboBox(this)),
      preview_(new QPlainTextEdit(this)) {
    for (const ExportFormat& each : exportFormats())
        formats_->addItem(qt(each.title));
    formats_->setCurrentText(qt(findExportFormat("minizinc").title));
    formats_->setObjectName("export-format");
    formats_->setAccessibleName(tr("Export format"));
    formats_->setToolTip(tr("The format to preview, copy and save"));
    preview_->setObjectName("preview");
    preview_->setAccessibleName(tr("Export preview"));
    preview_->setReadOnly(true);
    preview_->setAcceptDrops(false);
    preview_->setLineWrapMode(QPlainTextEdit::NoWrap);
    preview_->setPlaceholderText(tr("The preview appears when learning ends."));
    QFont fixed("monospace");
    fixed.setPointSizeF(font().pointSizeF() * 0.9);
    preview_->setFont(fixed);

    auto* row = new QHBoxLayout;
    row->addWidget(formats_, 1);
    const auto addButton = [&](const char* icon, const QString& text, const QString& tip, const auto& act) {
        auto* button = new QToolButton(this);
        button->setIcon(themedIcon(icon));
        button->setText(text);
        button->setToolTip(tip);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        connect(button, &QToolButton::clicked, this, act);
        row->addWidget(button);
    };
    addButton("copy", tr("Copy"), tr("Copy the constraints in this format"), [this] { copy(format()); });
    addButton("export", tr("Save…"), tr("Save the constraints in this format"), [this] { save(); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 10, 6);
    layout->addLayout(row);
    layout->addWidget(preview_);

    connect(formats_, &QComboBox::currentIndexChanged, this, &ExportPanel::showPreview);
    connect(&document, &Document::aboutToSave, this,
            [this] { document_.savedView["format"] = formats_->currentIndex(); });
    connect(&document, &Document::opened, this, [this] {
        formats_->setCurrentIndex(std::clamp(
            document_.savedView.value("format", formats_->currentIndex()).toInt(), 0, formats_->count() - 1));
    });
    connect(&document, &Document::resultChanged, this, &ExportPanel::showPreview);
}

const ExportFormat& ExportPanel::format() const {
    return exportFormats()[formats_->currentIndex()];
}

void ExportPanel::showPreview() {
    QString text;
    try {
        text = document_.result() ? qt(exportText(format(), document_.chosen())) : QString();
    } catch (const Error& error) {
        text = error.what();
    }
    if (text != preview_->toPlainText())
        preview_->setPlainText(text);
}

void ExportPanel::copy(const ExportFormat& format) {
    document_.attempt([&] {
        const Result chosen = document_.chosen();
        QApplication::clipboard()->setText(qt(exportText(format, chosen)));
        noteLeftOut(document_, format, chosen);
        return tr("Copied %1 as %2.")
            .arg(qt(counted(chosen.listed().size(), "constraint")), qt(format.title));
    });
}

void ExportPanel::save() {
    const QString kind = QString("%1 (*.%2)").arg(qt(format().title), qt(format().extension));
    askWhereToSave(this, tr("Export Constraints"), document_.title(), {kind}, [this](const QString& path) {
        document_.attempt([&] {
            document_.writeFile(path, [text = exportText(format(), document_.chosen())] { return text; });
            noteLeftOut(document_, format(), document_.chosen());
            return QString();
        });
    });
}

void ExportPanel::copyFigure(QWidget& plot) {
    QApplication::clipboard()->setImage(figureImage(plot));
    Q_EMIT document_.announced(tr("Copied the figure."));
}

void ExportPanel::saveFigure(QWidget& plot) {
    const QStringList kinds{tr("PNG image (*.png)"), tr("SVG drawing (*.svg)"), tr("PDF document (*.pdf)")};
    askWhereToSave(this, tr("Export Figure"), document_.title(), kinds, [this, &plot](const QString& path) {
        document_.attempt([&] {
            document_.writeFile(path, figureBytes(plot, QFileInfo(path).suffix().toLower()));
            return QString();
        });
    });
}

} // namespace fenceline::ui
