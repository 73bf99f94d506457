#pragma once

#include <QWidget>

#include <functional>
#include <vector>

class QHBoxLayout;
class QLabel;

namespace fenceline::ui {

/// Shows a problem or an offer without stopping the user.
class MessageBar : public QWidget {
public:
    struct Choice {
        QString text;
        std::function<void()> act;
    };

    explicit MessageBar(QWidget* parent);

    void report(const QString& message, const std::vector<Choice>& choices = {});

private:
    void paintEvent(QPaintEvent* event) override;

    QLabel* label_;
    QHBoxLayout* choices_;
};

} // namespace fenceline::ui
