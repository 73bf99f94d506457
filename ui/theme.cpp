#include "ui/theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>

#include <array>
#include <cmath>

namespace fenceline::ui {
namespace {

bool isDark(const QPalette& palette = QApplication::palette()) {
    return palette.color(QPalette::Base).lightness() < 128;
}

QColor pick(QRgb light, QRgb dark) {
    return {isDark() ? dark : light};
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto part = static_cast<float>(share);
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), part),
                            std::lerp(from.greenF(), to.greenF(), part),
                            std::lerp(from.blueF(), to.blueF(), part));
}

QPalette makePalette(bool dark) {
    const auto shade = [dark](QRgb onLight, QRgb onDark) { return QColor(dark ? onDark : onLight); };
    QPalette palette(shade(0xF6F7F9, 0x343941), shade(0xF1F3F5, 0x262A30));
    palette.setColor(QPalette::Base, shade(0xFFFFFF, 0x1A1D21));
    palette.setColor(QPalette::AlternateBase, shade(0xF6F7F9, 0x22262B));
    palette.setColor(QPalette::Highlight, shade(0x2271B8, 0x3D8BD4));
    palette.setColor(QPalette::Link, palette.color(QPalette::Highlight));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::ToolTipBase, shade(0xDDF1E0, 0x24402C));
    palette.setColor(QPalette::BrightText, shade(0xD81B3C, 0xFF5C70));
    palette.setColor(QPalette::PlaceholderText, shade(0x646D78, 0x9AA3AE));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, shade(0x1D232A, 0xE4E7EB));
        palette.setColor(QPalette::Disabled, role, shade(0xA3AAB3, 0x666E78));
    }
    return palette;
}

/// Fusion outlines a check box or a radio button in a shade darker than the window, which cannot be seen on a
/// dark one.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if ((element != PE_IndicatorCheckBox && element != PE_IndicatorRadioButton) || !isDark())
            return;
        painter->save();
        painter->setPen(option->palette.color(QPalette::Disabled, QPalette::Text));
        painter->setBrush(Qt::NoBrush);
        const double roundness = element == PE_IndicatorRadioButton ? 100 : 0;
        painter->setRenderHint(QPainter::Antialiasing);
        painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), roundness, roundness,
                                 Qt::RelativeSize);
        painter->restore();
    }
};

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QString path) : path_(std::move(path)) {}

    QIconEngine* clone() const override { return new TintedIcon(path_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        QSvgRenderer(path_).render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        painter.fillRect(pixmap.rect(), QApplication::palette().color(group, QPalette::ButtonText));
        return pixmap;
    }

private:
    QString path_;
};

} // namespace

QFont boldened() {
    QFont font;
    font.setBold(true);
    return font;
}

void applyTheme(Theme theme) {
    static const bool systemIsDark = [] {
        const bool dark = isDark();
        QApplication::setStyle(new Style);
        return dark;
    }();
    QApplication::setPalette(makePalette(theme == Theme::System ? systemIsDark : theme == Theme::Dark));
}

// A hue means one thing: lines are cool, the terms of the loss warm, the truth green and a violation red.
QColor colours::line(std::size_t index) {
    constexpr std::array<QRgb, lineCount> light{0x0072B2, 0x8250DF, 0x0E9BA4, 0x1F3A93, 0x3FA7DD,
                                                0xA07EE6, 0x0B5D66, 0x51238F, 0x5F7BE6, 0x1FB5BC};
    constexpr std::array<QRgb, lineCount> dark{0x4A9BEA, 0xA67CF5, 0x2FC0C7, 0x8FA0FA, 0x99DDFF,
                                               0xCDB8FF, 0x2299A6, 0x8F66EB, 0x5583E8, 0x7FEFF2};
    return pick(light[index % lineCount], dark[index % lineCount]);
}

// The first colours of each list are Okabe and Ito's, which readers with colour blindness can tell apart.
QColor colours::category(std::size_t index) {
    constexpr std::array<QRgb, lineCount> light{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0xD55E00,
                                                0x3FA7DD, 0x6A4FB6, 0x8F8F1F, 0x882255, 0x7A5C3E};
    constexpr std::array<QRgb, lineCount> dark{0x4A9BEA, 0xF0B030, 0x2FC79B, 0xE396C1, 0xF5803A,
                                               0x99DDFF, 0xA791F0, 0xE5DC55, 0xD9678F, 0xC2A27E};
    return pick(light[index % lineCount], dark[index % lineCount]);
}

QColor colours::lossTerm(std::size_t index) {
    // Dark enough to read as text.
    const std::array terms{pick(0xB5179E, 0xFF7AD9), pick(0xC26A00, 0xF5A040), pick(0x6B7A00, 0xD5E04A),
                           quietText()};
    return terms.at(index);
}

QColor colours::ramp(double share) {
    // Lightness only ever rises, so the order survives colour blindness and grey print.
    constexpr std::array<QRgb, 4> light{0x3B1470, 0x2A6F97, 0x2BA878, 0xE3C21A};
    constexpr std::array<QRgb, 4> dark{0x7B52C7, 0x3B90BD, 0x42C48F, 0xF7E54A};
    const double place = std::clamp(share, 0.0, 0.999) * 3;
    const auto stop = static_cast<std::size_t>(place);
    return mixed(pick(light[stop], dark[stop]), pick(light[stop + 1], dark[stop + 1]),
                 place - std::floor(place));
}

QColor colours::depth(double share) {
    return mixed(pick(0x0B1F3F, 0x05080D), pick(0xFFFFFF, 0x77879B), share);
}

QColor colours::infeasible() {
    return text();
}

QColor colours::truth() {
    return pick(0xBFE6C4, 0x2F5A3A);
}

QColor colours::network() {
    return text();
}

QColor colours::selection() {
    return pick(0x0B6BE0, 0x62B6FF);
}

QColor colours::paper() {
    return QApplication::palette().color(QPalette::Base);
}

QColor colours::text() {
    return QApplication::palette().color(QPalette::Text);
}

QColor colours::point() {
    return pick(0x46566B, 0xB4C0CF);
}

QColor colours::violation() {
    return QApplication::palette().color(QPalette::BrightText);
}

QColor colours::region() {
    return withAlpha(pick(0x2A8FD0, 0x4FA8E8), 0.14);
}

QColor colours::grid() {
    return pick(0xE7EAEE, 0x2C3138);
}

QColor colours::quietText() {
    return QApplication::palette().color(QPalette::PlaceholderText);
}

QColor colours::withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

QIcon themedIcon(const QString& name) {
    return QIcon(new TintedIcon(":/icons/" + name + ".svg"));
}

} // namespace fenceline::ui
