#include "ui/panels/compare_panel.h"

#include "engine/model/text.h"
#include "ui/actions.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QTextBrowser>
#include <QToolButton>

namespace fenceline::ui {
namespace {

QStringList onlyIn(std::span<const Constraint> these, std::span<const Constraint> those, Names names) {
    QStringList texts;
    for (const Constraint& constraint : these)
        if (std::ranges::count(those, constraint) == 0)
            texts.append(typeset(qt(constraintText(constraint, names))).toHtmlEscaped());
    return texts;
}

QString comparisonHtml(const Document& document) {
    const std::optional<KeptResult>& kept = document.state().edits.kept;
    if (!kept || document.result() == nullptr)
        return {};
    const Result& result = *document.result();
    QStringList changes;
    for (const OptionSpec& spec : optionSpecs())
        if (spec.text(kept->options) != spec.text(result.options))
            changes.append(qt(spec.key + ' ' + spec.text(kept->options) + " → " + spec.text(result.options)));
    if (kept->coverage && result.coverage && kept->coverage != result.coverage)
        changes.append(QObject::tr("new rows inside %1% → %2%").arg(*kept->coverage).arg(*result.coverage));

    const std::vector<Constraint> now = document.data()->points.toTable(document.constraints());
    std::vector<std::string> names;
    for (const Column& column : document.data()->table->columns)
        names.push_back(column.name);
    const QStringList gone = onlyIn(kept->constraints, now, names);
    const QStringList added = onlyIn(now, kept->constraints, names);
    changes.append(QObject::tr("%1 of %2 kept constraints are the same")
                       .arg(std::ssize(kept->constraints) - gone.size())
                       .arg(kept->constraints.size()));
    const QString lists =
        QObject::tr("<table width=100%><tr><td width=48%><b>Only in the kept "
                    "result</b><br>%1</td><td width=4%></td><td><b>Only now</b><br>%2</td></tr></table>");
    return capitalised(changes.join("; ").toStdString()) + '.' +
           (gone.isEmpty() && added.isEmpty() ? QString() : lists.arg(gone.join("<br>"), added.join("<br>")));
}

} // namespace

QWidget* comparePanel(Document& document, QMenu& menu, QWidget* parent) {
    auto* panel = new QWidget(parent);
    QAction* keep = addAction(menu,
                              {"keep", QObject::tr("&Keep to Compare"), "Ctrl+M",
                               QObject::tr("Lay this result over the next ones")},
                              [&document] {
                                  keepForComparison(document);
                                  Q_EMIT document.focus().panelWanted("compare");
                              });
    QAction* forget = addAction(
        menu,
        {"forget", QObject::tr("Forget Ke&pt"), "Ctrl+Shift+M", QObject::tr("Take the kept result away")},
        [&document] { forgetComparison(document); });
    follow(keep, document, [&document] { return document.result() != nullptr; });
    follow(forget, document, [&document] { return document.state().edits.kept.has_value(); });
    QLabel* hint = quietLabel(panel);
    hint->setText(QObject::tr("Keep a result, then change a setting. The kept one stays dashed."));
    QTextBrowser* report = reportView("comparison", QObject::tr("Comparison"), panel);
    QObject::connect(&document, &Document::resultChanged, report,
                     [report, &document] { report->setHtml(comparisonHtml(document)); });

    auto* top = new QHBoxLayout;
    top->addWidget(hint, 1);
    top->addWidget(actionButton(keep, panel));
    top->addWidget(actionButton(forget, panel));
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(10, 4, 6, 2);
    layout->addLayout(top);
    layout->addWidget(report, 1);
    return panel;
}

} // namespace fenceline::ui
