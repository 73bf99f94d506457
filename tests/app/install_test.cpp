#include "tests/support/support.h"

#include <QFileInfo>
#include <QTest>

using namespace fenceline::test;

namespace {

void succeed(const QString& program, const QStringList& arguments) {
    const Outcome outcome = run(program, arguments);
    QVERIFY2(outcome.status == 0, qPrintable(outcome.output + outcome.errors));
}

} // namespace

/// Works on what `cmake --install` leaves in a folder outside the checkout.
class InstallTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { succeed(CMAKE, {"--install", BUILD_FOLDER, "--prefix", prefix_.path()}); }

    void anotherProjectBuildsOnTheEngine() {
        const Folder build;
        succeed(CMAKE,
                {"-G", GENERATOR, "-S", QFINDTESTDATA("../example"), "-B", build.path(),
                 "-DCMAKE_PREFIX_PATH=" + prefix_.path(), QString("-DCMAKE_CXX_FLAGS=") + EXAMPLE_FLAGS});
        succeed(CMAKE, {"--build", build.path()});
        const Outcome points = run(prefix_.filePath("bin/fenceline-cli"), {"generate", "square"});
        VERIFY_CONTAINS(run(build.filePath("example"), {}, points.output.toUtf8()).output,
                        "v_x0 + 2*v_x1 >= 4");
    }

    void theDesktopFilesAreValid() {
        SKIP_WITHOUT("desktop-file-validate");
        succeed("desktop-file-validate",
                {prefix_.filePath("share/applications/org.fenceline.Fenceline.desktop")});
        succeed("appstreamcli", {"validate", "--no-net",
                                 prefix_.filePath("share/metainfo/org.fenceline.Fenceline.metainfo.xml")});
    }

    void theManualPageHasEachCommandsOptions() {
        const QString page = run("zcat", {prefix_.filePath("share/man/man1/fenceline-cli.1.gz")}).output;
        VERIFY_CONTAINS(page, R"(\-\-gamma)");
        VERIFY_CONTAINS(page, R"(\-\-strays)");
    }

private:
    Folder prefix_;
};

QTEST_GUILESS_MAIN(InstallTest)
#include "install_test.moc"
