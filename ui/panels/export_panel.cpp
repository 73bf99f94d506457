#include "ui/panels/export_panel.h"

#include "engine/error.h"
#include "engine/io/export.h"
#include "engine/io/file.h"
#include "engine/model/number.h"
#include "ui/document/document.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QPlainTextEdit>
#include <QToolButton>

namespace fenceline::ui {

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
    connect(&document, &Document::linesChanged, this, &ExportPanel::showPreview);
}

const ExportFormat& ExportPanel::format() const {
    return exportFormats()[formats_->currentIndex()];
}

void ExportPanel::showPreview() {
    const QString text = document_.result() ? qt(format().write(document_.chosen())) : QString();
    if (text != preview_->toPlainText())
        preview_->setPlainText(text);
}

void ExportPanel::copy(const ExportFormat& format) {
    const Result chosen = document_.chosen();
    if (chosen.findings.empty()) {
        Q_EMIT done(tr("There is no constraint to copy."));
        return;
    }
    QApplication::clipboard()->setText(qt(format.write(chosen)));
    Q_EMIT done(
        tr("Copied %1 as %2.").arg(qt(counted(chosen.findings.size(), "constraint")), qt(format.title)));
}

void ExportPanel::save() {
    if (!document_.data())
        return;
    const QString extension = qt(format().extension);
    auto* dialog = new QFileDialog(this, tr("Export Constraints"), {},
                                   QString("%1 (*.%2)").arg(qt(format().title), extension));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(extension);
    dialog->selectFile(QFileInfo(document_.data()->title).completeBaseName() + '.' + extension);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        try {
            writeFile(path.toStdString(), format().write(document_.chosen()));
            Q_EMIT done(tr("Saved %1.").arg(path));
        } catch (const Error& error) {
            Q_EMIT document_.problem(qt(error.what()));
        }
    });
    dialog->open();
}

} // namespace fenceline::ui
