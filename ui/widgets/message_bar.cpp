#include "ui/widgets/message_bar.h"

#include "ui/theme.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace fenceline::ui {

MessageBar::MessageBar(QWidget* parent, Tone tone)
    : QWidget(parent), tone_(tone), label_(plainLabel(this)), choices_(new QHBoxLayout) {
    label_->setObjectName(tone == Tone::Alert ? "message" : "welcome");
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* close = new QToolButton(this);
    close->setIcon(themedIcon("close"));
    close->setAutoRaise(true);
    close->setToolTip(tr("Dismiss"));
    close->setAccessibleName(close->toolTip());
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 5, 6, 5);
    layout->addWidget(label_, 1);
    layout->addLayout(choices_);
    layout->addWidget(close);
    hide();
}

void MessageBar::report(const QString& message, const std::vector<Choice>& choices) {
    for (QPushButton* old : findChildren<QPushButton*>()) {
        old->hide();
        old->deleteLater();
    }
    for (const Choice& choice : choices) {
        auto* button = new QPushButton(choice.text, this);
        connect(button, &QPushButton::clicked, this, &QWidget::hide);
        connect(button, &QPushButton::clicked, this, choice.act);
        choices_->addWidget(button);
    }
    label_->setText(message);
    show();
}

void MessageBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QColor colour = tone_ == Tone::Alert ? colours::violation() : palette().highlight().color();
    painter.fillRect(rect(), colours::withAlpha(colour, 0.14));
    painter.fillRect(0, 0, 4, height(), colour);
}

} // namespace fenceline::ui
