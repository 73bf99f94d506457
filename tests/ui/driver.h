#pragma once

#include "engine/data/samples.h"
#include "engine/io/delimited.h"
#include "tests/support/support.h"
#include "ui/document/document.h"
#include "ui/main_window.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QTest>

namespace fenceline::test {

/// Keeps settings and recovery copies out of the user's own folders. Call it before the first window.
inline void useScratchHome() {
    static const Folder home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    QApplication::setOrganizationName("fenceline");
}

/// The real window, worked by keys and mouse.
class Driver {
public:
    explicit Driver(const QString& speed = "Instant") {
        window.show();
        activate();
        find<QComboBox>("speed")->setCurrentText(speed);
    }

    template <typename Widget>
    Widget* find(const QString& name = {}) const {
        return window.findChild<Widget*>(name);
    }

    static bool waitFor(const std::function<bool()>& condition) {
        return QTest::qWaitFor(condition, 120'000);
    }
    bool waitForResult() const {
        return waitFor([&] { return !document.loading().isRunning() && document.result() != nullptr; });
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
