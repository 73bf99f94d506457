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

    enum class Tone : std::uint8_t { Alert, Welcome };

    explicit MessageBar(QWidget* parent, Tone tone = Tone::Alert);

    void report(const QString& message, const std::vector<Choice>& choices = {});

private:
    void paintEvent(QPaintEvent* event) override;

    Tone tone_;
    QLabel* label_;
    QHBoxLayout* choices_;
};

} // namespace fenceline::ui
