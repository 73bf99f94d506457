#include "ui/panels/export_panel.h"

#include "engine/model/number.h"
#include "engine/report/export_formats.h"
#include "engine/report/report.h"
#include "ui/document/document.h"
#include "ui/document/job.h"
#include "ui/plot/figure.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/widgets/code_colours.h"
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
        if (each.write != reportHtml)
            formats_->addItem(qt(each.title));
    formats_->setCurrentText(qt(findExportFormat("minizinc").title));
    formats_->setObjectName("export-format");
    formats_->setAccessibleName(tr("Export format"));
    formats_->setToolTip(tr("The format to preview, copy and save"));
    preview_->setObjectName("preview");
    preview_->setAccessibleName(tr("Export preview"));
    preview_->setReadOnly(true);
    preview_->setAcceptDrops(false);
    preview_->setPlaceholderText(tr("The preview appears when learning ends."));
    QFont fixed("monospace");
    fixed.setPointSizeF(font().pointSizeF());
    preview_->setFont(fixed);
    colourAsCode(*preview_);

    auto* row = new QHBoxLayout;
    row->addWidget(formats_);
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
    row->addStretch(1);
    addButton("report", tr("Report…"), tr("Save a report to hand over, as one HTML file"),
              [this] { saveReport(); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 2);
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

ExportPanel::~ExportPanel() = default;

const ExportFormat& ExportPanel::format() const {
    return exportFormats()[formats_->currentIndex()];
}

void ExportPanel::showPreview() {
    const auto display = [this](const QString& text) {
        if (text != preview_->toPlainText())
            preview_->setPlainText(text);
    };
    previewing_.reset();
    if (document_.result() == nullptr)
        display({});
    if (document_.result() == nullptr || document_.isOptimising() || !isVisible())
        return;
    previewing_ = std::make_unique<Job>(
        [display, &format = format(), model = document_.chosen()]() -> Job::Ending {
            constexpr qsizetype longestPreview = 30'000;
            const QString text = qt(exportText(format, model));
            return std::bind_front(display, text.size() > longestPreview
                                                ? text.left(longestPreview) +
                                                      tr("…\n\nCopy or save it to get the rest.")
                                                : text);
        },
        display);
    previewing_->endIfQuick();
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

void ExportPanel::saveAs(const ExportFormat& format, const QString& title) {
    const QString kind = QString("%1 (*.%2)").arg(qt(format.title), qt(format.extension));
    askWhereToSave(this, title, document_.title(), {kind}, [this, &format](const QString& path) {
        const Result chosen = document_.chosen();
        document_.writeFile(path, [&format, chosen] { return exportText(format, chosen); });
        noteLeftOut(document_, format, chosen);
    });
}

void ExportPanel::save() {
    saveAs(format(), tr("Export Constraints"));
}

void ExportPanel::saveReport() {
    saveAs(findExportFormat("html"), tr("Save Report"));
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
