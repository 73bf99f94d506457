#include "ui/panels/option_editor.h"

#include "engine/base/lookup.h"
#include "engine/model/number.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/keys.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <QStyleOptionSlider>

namespace fenceline::ui {
namespace {

/// Shows and takes numbers as the command line does: 0.5, 1e-8, off.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(const OptionSpec& spec, QWidget* parent) : QDoubleSpinBox(parent), spec_(spec) {
        setDecimals(spec.type == OptionSpec::Type::Whole ? 0 : 10);
        setRange(spec.minimum, spec.maximum);
        if (spec.type == OptionSpec::Type::Real)
            setStepType(AdaptiveDecimalStepType);
        setKeyboardTracking(false);
        setCorrectionMode(CorrectToNearestValue);
        setAlignment(Qt::AlignRight);
    }

    QString textFromValue(double value) const override {
        Options options;
        spec_.set(options, value);
        return qt(spec_.text(options));
    }
    double valueFromText(const QString& text) const override {
        if (const std::optional<std::size_t> word = findName(spec_.words, text.toStdString()))
            return spec_.minimum + static_cast<double>(*word);
        return parseNumber(text.trimmed().replace(',', '.').toStdString()).value_or(value());
    }
    QValidator::State validate(QString& /*text*/, int& /*position*/) const override {
        return QValidator::Acceptable;
    }

    QSize sizeHint() const override {
        return {fontMetrics().horizontalAdvance("Discover") + 36, QDoubleSpinBox::sizeHint().height()};
    }
    QSize minimumSizeHint() const override { return sizeHint(); }

private:
    const OptionSpec& spec_;
};

/// An alpha's slider has the colour of its term.
class Slider : public QSlider {
public:
    Slider(const OptionSpec& spec, QWidget* parent) : QSlider(Qt::Horizontal, parent), spec_(spec) {}

private:
    void initStyleOption(QStyleOptionSlider* option) const override {
        QSlider::initStyleOption(option);
        if (spec_.flag == "alpha")
            option->palette.setColor(QPalette::Highlight, colours::lossTerm(spec_.key.back() - '1'));
    }

    const OptionSpec& spec_;
};

void showOnlyWhereItMatters(QWidget* widget, const OptionSpec& spec, Document& document) {
    if (!spec.onlyFor)
        return;
    const auto update = [widget, &spec, &document] {
        widget->setHidden(spec.onlyFor != document.state().options.method);
    };
    QObject::connect(&document, &Document::optionsChanged, widget, update);
    update();
}

/// Calls show(value) now and whenever the options change, without the control echoing it back.
void follow(QWidget* control, const OptionSpec& spec, Document& document,
            const std::function<void(double)>& show) {
    control->setToolTip(literalHtml(qt(spec.help)));
    control->setAccessibleName(qt(spec.label));
    ignoreWheelUnlessFocused(control);
    showOnlyWhereItMatters(control, spec, document);
    const auto update = [control, &spec, &document, show] {
        const QSignalBlocker blocker(control);
        show(spec.get(document.state().options));
    };
    QObject::connect(&document, &Document::optionsChanged, control, update);
    update();
}

QWidget* choiceBox(const OptionSpec& spec, Document& document, QWidget* parent) {
    auto* box = new QComboBox(parent);
    for (const std::string& word : spec.words)
        box->addItem(capitalised(word));
    follow(box, spec, document, [box](double value) { box->setCurrentIndex(static_cast<int>(value)); });
    QObject::connect(box, &QComboBox::currentIndexChanged, &document,
                     [&](int index) { setOption(document, spec, index); });
    return box;
}

QWidget* checkBox(const OptionSpec& spec, Document& document, QWidget* parent) {
    auto* box = new QCheckBox(qt(spec.label), parent);
    box->setObjectName(qt(spec.key));
    follow(box, spec, document, [box](double value) { box->setChecked(value != 0); });
    QObject::connect(box, &QCheckBox::toggled, &document,
                     [&](bool on) { setOption(document, spec, on ? 1 : 0); });
    return box;
}

QWidget* checkBoxes(const OptionSpec& spec, Document& document, QWidget* parent) {
    auto* group = new QWidget(parent);
    auto* grid = new QGridLayout(group);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    for (int index = 0; index < std::ssize(spec.words); ++index) {
        const unsigned bit = 1U << static_cast<unsigned>(index);
        auto* box = new QCheckBox(qt(spec.words[index]), group);
        follow(box, spec, document, [box, bit, &document](double /*bits*/) {
            box->setChecked((document.state().options.primitiveBits() & bit) != 0);
        });
        box->setObjectName(box->text());
        box->setAccessibleName(box->text());
        QObject::connect(box, &QCheckBox::toggled, &document, [&, bit] {
            const Options& options = document.state().options;
            const unsigned bits = options.primitiveBits() ^ bit;
            const bool isUsual = bits == Options{.method = options.method}.primitiveBits();
            setOption(document, spec, isUsual ? Options::autoPrimitives : bits);
        });
        grid->addWidget(box, index / 2, index % 2);
    }
    return group;
}

QWidget* numberBox(const OptionSpec& spec, Document& document, QWidget* parent) {
    auto* box = new NumberBox(spec, parent);
    follow(box, spec, document, [box](double value) { box->setValue(value); });
    QObject::connect(box, &QDoubleSpinBox::valueChanged, &document,
                     [&](double value) { setOption(document, spec, value); });
    return box;
}

QWidget* slider(const OptionSpec& spec, Document& document, QWidget* parent) {
    const int exponent = decade(spec.sliderMaximum) - 2;
    const auto notch = [exponent](double value) {
        return static_cast<int>(std::round(value / decimal(1, exponent)));
    };
    auto* slider = new Slider(spec, parent);
    keepArrowKeys(slider);
    slider->setObjectName(qt(spec.key) + "-slider");
    slider->setRange(notch(spec.minimum), notch(spec.sliderMaximum));
    follow(slider, spec, document, [=](double value) { slider->setValue(notch(value)); });
    // Only Tab gives it the keys, so that after a drag they step through the run.
    slider->setFocusPolicy(Qt::TabFocus);
    QObject::connect(slider, &QSlider::sliderPressed, slider, [slider] { slider->window()->setFocus(); });
    QObject::connect(slider, &QSlider::valueChanged, &document, [&, exponent](int position) {
        setOption(document, spec, std::clamp(decimal(position, exponent), spec.minimum, spec.maximum));
    });
    return slider;
}

} // namespace

void addOptionEditor(QGridLayout& grid, const OptionSpec& spec, Document& document) {
    QWidget* parent = grid.parentWidget();
    const int row = grid.rowCount();
    if (spec.type == OptionSpec::Type::Set || spec.words == std::vector<std::string>{"off", "on"}) {
        grid.addWidget((spec.type == OptionSpec::Type::Set ? checkBoxes : checkBox)(spec, document, parent),
                       row, 0, 1, 2);
        return;
    }
    QWidget* box = (spec.type == OptionSpec::Type::Choice ? choiceBox : numberBox)(spec, document, parent);
    box->setObjectName(qt(spec.key));
    box->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto* label = new QLabel(qt(spec.label), parent);
    label->setToolTip(box->toolTip());
    showOnlyWhereItMatters(label, spec, document);
    grid.addWidget(label, row, 0);
    grid.addWidget(box, row, 1, Qt::AlignRight);
    if (spec.sliderMaximum > 0)
        grid.addWidget(slider(spec, document, parent), row + 1, 0, 1, 2);
}

} // namespace fenceline::ui
