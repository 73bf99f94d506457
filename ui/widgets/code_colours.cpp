#include "ui/widgets/code_colours.h"

#include "ui/theme.h"

#include <QEvent>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace fenceline::ui {
namespace {

class CodeColours : public QSyntaxHighlighter {
public:
    explicit CodeColours(QPlainTextEdit& view) : QSyntaxHighlighter(view.document()) {
        view.installEventFilter(this);
    }

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::PaletteChange)
            rehighlight();
        return false;
    }

    void highlightBlock(const QString& line) override {
        static const QRegularExpression token(
            R"x(((?:^\s*(?:[%#;]|--|\\ )|  (?:[%#;]|--) ).*)|("[^"]*"|'[^']*')|(\b\d+(?:\.\d+)?(?:e[-+]?\d+)?\b)|\b()x"
            "constraint|var|array|of|int|float|bool|enum|set|include|solve|satisfy|output|forall|exists|sum|"
            "count|"
            "m(?:ax|in)imi[sz]e|supposing|Subject "
            "To|Bounds|General|Binary|End|assert|declare-const|check-sat|def|return|"
            "import|from|for|if|then|else|endif|and|or|not|in|is|select|where|with|as|case|when|union "
            "all|order by"
            R"x()\b)x",
            QRegularExpression::CaseInsensitiveOption);
        const std::array inks{colours::quietText(), colours::category(2), colours::category(1),
                              colours::category(0)};
        for (const QRegularExpressionMatch& match : token.globalMatch(line))
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      inks.at(match.lastCapturedIndex() - 1));
    }
};

} // namespace

void colourAsCode(QPlainTextEdit& view) {
    new CodeColours(view);
}

} // namespace fenceline::ui
