#pragma once

#include "engine/export/csv.h"
#include "engine/samples/samples.h"
#include "tests/support/support.h"
#include "ui/document/document.h"
#include "ui/main_window.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QTest>

namespace fenceline::test {

/// Keeps settings and recovery copies out of the user's own folders. Call it before the first window.
inline void useScratchHome() {
    static const Folder home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    QApplication::setOrganizationName("fenceline");
    QDir::setCurrent(home.path()); // File dialogs start here.
}

inline void clickCheckBox(QListView* list, int row) {
    const QRect item = list->visualRect(list->model()->index(row, 0));
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, {item.left() + 10, item.center().y()});
}

/// The real window, worked by keys and mouse.
class Driver {
public:
    explicit Driver(const QString& speed = "Instant") {
        window.resize(1340, 720);
        window.show();
        activate();
        find<QComboBox>("speed")->setCurrentText(speed);
    }

    template <typename Widget>
    Widget* find(const QString& name = {}) const {
        return window.findChild<Widget*>(name);
    }

    /// Finds a view that has no meta-object of its own.
    template <typename View>
    View* shown() const {
        for (QWidget* widget : window.findChildren<QWidget*>())
            if (auto* view = dynamic_cast<View*>(widget); view && widget->isVisible())
                return view;
        return nullptr;
    }

    void click(const QString& button) const {
        QVERIFY2(find<QAbstractButton>(button)->isVisible(), qPrintable(button));
        QTest::mouseClick(find<QAbstractButton>(button), Qt::LeftButton);
    }

    /// Types into whatever has the focus. A line break is Enter.
    void write(const QString& text) {
        for (const QChar character : text) {
            QWidget* target = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                                : QApplication::focusWidget();
            QTest::keyClick(target, character == '\n' ? '\r' : character.toLatin1());
            if (QApplication::activePopupWidget() == nullptr)
                activate();
        }
    }

    static void move(QWidget* surface, QPointF point, Qt::MouseButton held = Qt::NoButton,
                     Qt::KeyboardModifiers modifiers = {}) {
        QMouseEvent event(QEvent::MouseMove, point, surface->mapToGlobal(point), Qt::NoButton, held,
                          modifiers);
        QApplication::sendEvent(surface, &event);
    }

    static void drag(QWidget* surface, const QPolygonF& path, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mousePress(surface, Qt::LeftButton, modifiers, path.front().toPoint());
        for (const QPointF point : path)
            move(surface, point, Qt::LeftButton, modifiers);
        QTest::mouseRelease(surface, Qt::LeftButton, modifiers, path.back().toPoint());
    }

    static bool waitFor(const std::function<bool()>& condition) {
        return QTest::qWaitFor(condition, 120'000);
    }
    bool waitForResult() const {
        return waitFor([&] {
            return !document.loading().isRunning() && document.result() != nullptr &&
                   !document.isOptimising();
        });
    }
    bool waitForFiles() {
        return waitFor([&] { return !document.writing().isRunning(); });
    }
    std::size_t epoch() const {
        return document.learning().snapshot() ? document.learning().snapshot()->epoch : 0;
    }

    void press(const QString& keys) { QTest::keySequence(&window, QKeySequence(keys)); }

    void type(const QString& box, const QString& text) const {
        find<QAbstractSpinBox>(box)->selectAll();
        QTest::keyClicks(find<QAbstractSpinBox>(box), text);
        QTest::keyClick(find<QAbstractSpinBox>(box), Qt::Key_Return);
    }

    /// Presses the keys, and answers the file dialog that they open.
    void chooseFile(const QString& keys, const QString& path) {
        press(keys);
        chooseFile(path);
    }

    void chooseFile(const QString& path) {
        auto* name = find<QFileDialog>()->findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
        settle();
        QVERIFY(waitForFiles());
    }

    /// Lets a dialog that was answered go away.
    void settle() {
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (window.isVisible() && QApplication::activeModalWidget() == nullptr)
            activate();
    }

    bool open(const ui::Source& source) {
        document.open(source);
        return waitForResult();
    }

    QString sampleFile(const char* name) const {
        return folder.write(QString(name) + ".csv",
                            csvText(generate(findSample(name), findSample(name).rows, 7)));
    }

    QString copied(const QString& keys) {
        QApplication::clipboard()->clear();
        press(keys);
        return QApplication::clipboard()->text();
    }

    void activate() {
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
    }

    Folder folder;
    ui::Document document;
    ui::MainWindow window{document};
};

} // namespace fenceline::test
