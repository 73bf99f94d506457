#include "ui/panels/settings_panel.h"

#include "ui/document/document.h"
#include "ui/panels/option_editor.h"
#include "ui/theme.h"
#include "ui/widgets/labels.h"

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

QToolButton* addFold(QLayout& layout, const QString& title, const QString& tip, QWidget* section) {
    QToolButton* fold = textButton(title, tip, section->parentWidget());
    fold->setText(title);
    fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    fold->setAutoRaise(true);
    fold->setCheckable(true);
    const auto show = [=](bool isOpen) {
        fold->setIcon(themedIcon(isOpen ? "unfolded" : "folded"));
        section->setVisible(isOpen);
    };
    QObject::connect(fold, &QToolButton::toggled, section, show);
    show(false);
    layout.addWidget(fold);
    layout.addWidget(section);
    return fold;
}

} // namespace

SettingsPanel::SettingsPanel(Document& document, QWidget* parent)
    : QWidget(parent), rest_(new QWidget(this)) {
    using Group = OptionSpec::Group;
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addWidget(editors(Group::Method, document, this));
    layout->addWidget(heading(tr("Loss"), this));
    layout->addWidget(editors(Group::Loss, document, this));
    layout->addWidget(heading(tr("Masking"), this));
    layout->addWidget(editors(Group::Masking, document, this));

    layout->addWidget(rest_);
    layout = new QVBoxLayout(rest_);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    QLabel* refinement = heading(tr("Refinement"), this);
    connect(&document, &Document::optionsChanged, refinement, [refinement, &document] {
        refinement->setVisible(document.state().options.method == Method::Discover);
    });
    layout->addWidget(refinement);
    layout->addWidget(editors(Group::Refinement, document, this));

    const auto differs = [&document] {
        const Options& options = document.state().options;
        return options.primitives != Options().primitives || options.regions != Options().regions;
    };
    QToolButton* shapes = addFold(*layout, tr("Curves and Regions"),
                                  tr("Choose which curves and how many regions a model may have"),
                                  editors(Group::Shapes, document, this));
    connect(&document, &Document::optionsChanged, shapes, [shapes, differs, before = false]() mutable {
        if (!std::exchange(before, differs()) && before)
            shapes->setChecked(true);
    });
    addFold(*layout, tr("Advanced"), tr("Show the settings that rarely need changing"),
            editors(Group::Advanced, document, this));
}

} // namespace fenceline::ui
