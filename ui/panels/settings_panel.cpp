#include "ui/panels/settings_panel.h"

#include "ui/document/document.h"
#include "ui/panels/labels.h"
#include "ui/panels/option_editor.h"
#include "ui/theme.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace fenceline::ui {
namespace {

QWidget* editors(OptionSpec::Group group, Document& document, QWidget* parent) {
    auto* section = new QWidget(parent);
    auto* grid = new QGridLayout(section);
    grid->setContentsMargins(0, 0, 0, 8);
    grid->setVerticalSpacing(3);
    for (const OptionSpec& spec : optionSpecs())
        if (spec.group == group)
            addOptionEditor(*grid, spec, document);
    return section;
}

} // namespace

SettingsPanel::SettingsPanel(Document& document, QWidget* parent) : QWidget(parent) {
    using Group = OptionSpec::Group;
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addWidget(editors(Group::Method, document, this));
    layout->addWidget(heading(tr("Loss"), this));
    layout->addWidget(editors(Group::Loss, document, this));
    layout->addWidget(heading(tr("Masking"), this));
    layout->addWidget(editors(Group::Masking, document, this));

    QLabel* refinement = heading(tr("Refinement"), this);
    connect(&document, &Document::optionsChanged, refinement, [refinement, &document] {
        refinement->setVisible(document.state().options.method == Method::Discover);
    });
    layout->addWidget(refinement);
    layout->addWidget(editors(Group::Refinement, document, this));

    auto* fold = new QToolButton(this);
    fold->setText(tr("Advanced"));
    fold->setToolTip(tr("Show the settings that rarely need changing"));
    fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    fold->setAutoRaise(true);
    fold->setIcon(themedIcon("folded"));
    QWidget* advanced = editors(Group::Advanced, document, this);
    advanced->hide();
    connect(fold, &QToolButton::clicked, this, [=] {
        fold->setIcon(themedIcon(advanced->isHidden() ? "unfolded" : "folded"));
        advanced->setVisible(advanced->isHidden());
    });
    layout->addWidget(fold);
    layout->addWidget(advanced);
}

} // namespace fenceline::ui
