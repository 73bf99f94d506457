#include "ui/widgets/file_dialogs.h"

#include "ui/widgets/recent.h"

#include <QFileDialog>

namespace fenceline::ui {
namespace {

QFileDialog* makeDialog(QWidget* parent, const QString& title, const QStringList& kinds,
                        const PathHandler& handle) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(kinds);
    if (const QFileInfo latest(recentFiles().value(0)); latest.exists())
        dialog->setDirectory(latest.dir());
    // Queued, so that the dialog has gone when the next question comes.
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, handle, Qt::QueuedConnection);
    return dialog;
}

} // namespace

void askWhatToOpen(QWidget* parent, const QString& title, const PathHandler& handle, const QString& kind) {
    const QStringList kinds{
        !kind.isEmpty()
            ? kind
            : QObject::tr("Tables, point clouds and projects (*.csv *.tsv *.txt *.dat *.xlsx "
                          "*.arff *.npy *.xyz *.asc *.pts *.ply *.pcd *.las *.dzn *.json *.fenceline)"),
        QObject::tr("All files (*)")};
    QFileDialog* dialog = makeDialog(parent, title, kinds, handle);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askWhichFolder(QWidget* parent, const QString& title, const PathHandler& handle) {
    QFileDialog* dialog = makeDialog(parent, title, {}, handle);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& stem, const QStringList& kinds,
                    const PathHandler& handle) {
    QFileDialog* dialog = makeDialog(parent, title, kinds, handle);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto useEnding = [dialog](const QString& kind) {
        dialog->setDefaultSuffix(kind.section("*.", 1).chopped(1));
    };
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useEnding);
    useEnding(kinds.front());
    dialog->selectFile(QFileInfo(stem).completeBaseName() + '.' + dialog->defaultSuffix());
    dialog->open();
}

} // namespace fenceline::ui
