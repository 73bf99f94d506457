#pragma once

#include <QWidget>

class QLabel;

namespace fenceline::ui {

/// Shows a problem without stopping the user.
class MessageBar : public QWidget {
public:
    explicit MessageBar(QWidget* parent);

    void report(const QString& message);

private:
    void paintEvent(QPaintEvent* event) override;

    QLabel* label_;
};

} // namespace fenceline::ui
