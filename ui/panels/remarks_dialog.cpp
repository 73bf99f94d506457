#include "ui/panels/remarks_dialog.h"

#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace fenceline::ui {

void askForRemarks(Document& document, std::size_t id, QWidget* parent) {
    const Finding& finding = *document.result()->find(id);
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(QObject::tr("Name and Note"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(28 * dialog->fontMetrics().height());
    auto* form = new QFormLayout(dialog);
    QLabel* text = plainLabel(dialog);
    text->setText(typeset(qt(excerpt(document.result()->textOf(finding)))));
    form->addRow(text);
    const auto field = [&](const char* name, const QString& label, const std::string& words) {
        auto* line = new QLineEdit(qt(words), dialog);
        line->setObjectName(name);
        form->addRow(label, line);
        return line;
    };
    QLineEdit* title = field("remarks-name", QObject::tr("&Name"), finding.title);
    QLineEdit* note = field("remarks-note", QObject::tr("No&te"), finding.note);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, dialog);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    // Another run gives the same id to another finding.
    QObject::connect(dialog, &QDialog::accepted, &document, [=, &document, run = document.state().run] {
        if (run == document.state().run && canHandle(document, id))
            setRemarks(document, id, title->text().trimmed().toStdString(),
                       note->text().trimmed().toStdString());
    });
    dialog->open();
}

} // namespace fenceline::ui
