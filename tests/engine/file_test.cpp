#include "engine/base/memory.h"
#include "engine/read/file.h"
#include "engine/store/open.h"
#include "tests/support/support.h"

#include <QDir>
#include <QTest>

#include <csignal>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace fenceline;
using namespace fenceline::test;

class FileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aContainersLimitCountsAsTheMemory() {
        const Folder root;
        const auto write = [&](const QString& path, std::string_view text) {
            QDir(root.path()).mkpath(QFileInfo(path).path());
            root.write(path, text);
        };
        const auto available = [&] { return availableBytes(root.path().toStdString()); };
        write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
        write("proc/self/cgroup", "4:memory:/docker/a1\n0::/pod/app:1\n");
        write("sys/fs/cgroup/pod/app/memory.max", "max\n");
        QCOMPARE(available(), 8'192'000U);
        write("sys/fs/cgroup/pod/memory.max", "5000000\n");
        write("sys/fs/cgroup/pod/memory.stat", "anon 1000000\nfile 3000000\n");
        QCOMPARE(available(), 4'000'000U);
        // Within a container of the first version, its own group is the top one.
        write("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000000\n");
        write("sys/fs/cgroup/memory/memory.stat", "rss 7\ntotal_rss 500000\n");
        QCOMPARE(available(), 2'500'000U);
    }

    static void aFullDiskLeavesTheOldFileWhole() {
        const Folder folder;
        const std::string path = folder.write("work.fenceline", "old").toStdString();
        // A limit on file size fails a write just as a full disk does.
        std::signal(SIGXFSZ, SIG_IGN);
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        for (const std::size_t size : {200, 1'000'000}) {
            const rlimit tight{100, usual.rlim_max};
            setrlimit(RLIMIT_FSIZE, &tight);
            const QString message = errorOf([&] { writeFile(path, std::string(size, 'x')); });
            setrlimit(RLIMIT_FSIZE, &usual);
            VERIFY_CONTAINS(message, "work.fenceline: File too large.");
            QCOMPARE(InputFile(path).bytes(), "old");
        }
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).size(), 1);
        VERIFY_CONTAINS(errorOf([] { writeFile("/proc/work.fenceline", "new"); }),
                        "Cannot write /proc/work.fenceline");
    }

    static void onlyAProjectReplacesAProject() {
        const Folder folder;
        const std::string project = projectBytes(parseAny("x,y\n1,2\n3,4\n"));
        const std::string path = folder.write("work", project).toStdString();
        VERIFY_CONTAINS(errorOf([&] { writeFile(path, "x <= 3\n"); }), "is a project");
        QCOMPARE(InputFile(path).bytes(), project);
        QCOMPARE(errorOf([&] { writeFile(path, project); }), "");
    }

    static void anInputIsKnownUnderAnyName() {
        const Folder folder;
        const QString input = folder.write("a.csv", "x\n1\n");
        QVERIFY(QFile::link(input, folder.filePath("link")));
        for (const char* name : {"a.csv", "./a.csv", "link"})
            VERIFY_CONTAINS(
                errorOf([&] { requireNotInput(folder.filePath(name).toStdString(), input.toStdString()); }),
                "is the input");
        QCOMPARE(errorOf([&] { requireNotInput(folder.filePath("b").toStdString(), input.toStdString()); }),
                 "");
    }

    static void aPipeIsWrittenInto() {
        const Folder folder;
        const std::string path = folder.filePath("pipe").toStdString();
        QCOMPARE(mkfifo(path.c_str(), 0600), 0);
        const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
        writeFile(path, "x <= 3");
        std::string got(6, ' ');
        QCOMPARE(read(reader, got.data(), got.size()), 6);
        close(reader);
        QCOMPARE(got, "x <= 3");
        QVERIFY(!FileStamp::of(path).isRegular);
    }

    static void aFileThatShrinksWhileItIsReadIsAnError() {
        const Folder folder;
        const QString path = folder.write("a.csv", QByteArray("1.5,2\n").repeated(2'000'000).toStdString());
        const InputFile file(path.toStdString());
        VERIFY_CONTAINS(errorOf([&] {
                            readAny(path.toStdString(),
                                    {.progress = [&](double) { QFile::resize(path, 9); }});
                        }),
                        "changed while it was being read");
        QCOMPARE(file.bytes().back(), '\0');
    }
};

QTEST_GUILESS_MAIN(FileTest)
#include "file_test.moc"
