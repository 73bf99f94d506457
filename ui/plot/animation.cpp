#include "ui/plot/animation.h"

#include "engine/read/file.h"
#include "ui/document/document.h"
#include "ui/document/timeline.h"
#include "ui/plot/figure.h"
#include "ui/plot/legend.h"
#include "ui/plot/timeline_bar.h"
#include "ui/theme.h"
#include "ui/widgets/file_dialogs.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QPainter>
#include <QProcess>
#include <QProgressDialog>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTimer>

namespace fenceline::ui {
namespace {

constexpr std::size_t framesPerSecond = 25;

/// A position of the timeline for each frame: up to six seconds of training, and a rest on all that follows.
std::vector<std::size_t> storyboard(const History& history, std::size_t end) {
    const auto epochs =
        static_cast<std::size_t>(std::ranges::count(history, Stage::Training, &Snapshot::stage));
    std::vector<std::size_t> positions = spreadRows(std::min(epochs, end), 6 * framesPerSecond);
    for (std::size_t position = epochs; position < end; ++position)
        positions.insert(positions.end(), framesPerSecond * 2 / 3, position);
    positions.insert(positions.end(), 2 * framesPerSecond, end);
    return positions;
}

class Recorder : public QProgressDialog {
public:
    Recorder(Document& document, Timeline& timeline, QWidget& view, const QString& encoder,
             const QString& path)
        : QProgressDialog(tr("Recording the run…"), tr("Cancel"), 0, 0, view.window()), document_(document),
          timeline_(timeline), view_(view), path_(path),
          draft_(folder_->filePath("run." + QFileInfo(path).suffix())),
          isGif_(path.endsWith(".gif", Qt::CaseInsensitive)),
          size_(QSizeF(view.size())
                    .scaled(QSizeF(1280, 1280) * (isGif_ ? 0.75 : 1), Qt::KeepAspectRatio)
                    .toSize() /
                2 * 2) {
        timeline.moveTo(timeline.end());
        positions_ = storyboard(document.history(), timeline.end());
        setMaximum(static_cast<int>(positions_.size()) + 1);
        setAttribute(Qt::WA_DeleteOnClose);
        connect(this, &QProgressDialog::canceled, this, &QObject::deleteLater);
        connect(&process_, &QProcess::started, &turns_, qOverload<>(&QTimer::start));
        connect(&turns_, &QTimer::timeout, this, &Recorder::feed);
        connect(&process_, &QProcess::finished, this, &Recorder::finish);
        connect(&process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                finish(1);
        });
        const QStringList format =
            isGif_ ? QStringList{"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"}
                   : QStringList{"-pix_fmt", "yuv420p", "-movflags", "+faststart"};
        open();
        process_.start(encoder, QStringList{"-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb0", "-s",
                                            QString("%1x%2").arg(size_.width()).arg(size_.height()), "-r",
                                            QString::number(framesPerSecond), "-i", "-"} +
                                    format + QStringList{draft_});
    }

    ~Recorder() override {
        process_.disconnect();
        process_.kill();
        process_.waitForFinished();
    }

private:
    /// A pipe takes a frame in many small parts, and the window gets a turn in between.
    void feed() {
        for (const QDeadlineTimer turn(20); !turn.hasExpired() && process_.bytesToWrite() > 0;)
            process_.waitForBytesWritten(5);
        if (next_ == positions_.size())
            turns_.setInterval(20);
        else if (process_.bytesToWrite() == 0 && turns_.isActive())
            addFrame();
    }

    void addFrame() {
        if (next_ == 0 || positions_[next_] != positions_[next_ - 1]) {
            timeline_.moveTo(positions_[next_]);
            frame_ = figureImage(view_, static_cast<double>(size_.width()) / view_.width());
            QPainter painter(&frame_);
            painter.setFont(view_.font());
            drawHaloText(painter, QPointF(view_.width() / 2.0, view_.fontMetrics().height()),
                         stepText(document_), colours::text());
            painter.end();
            frame_ = frame_.copy({QPoint(), size_}).convertToFormat(QImage::Format_RGBX8888);
        }
        process_.write(reinterpret_cast<const char*>(frame_.constBits()), frame_.sizeInBytes());
        if (++next_ == positions_.size())
            process_.closeWriteChannel();
        setValue(static_cast<int>(next_));
    }

    void finish(int status) {
        turns_.stop();
        if (status == 0 && process_.exitStatus() == QProcess::NormalExit)
            document_.writeFile(path_, [folder = folder_, draft = draft_.toStdString()] {
                return std::string(InputFile(draft).bytes());
            });
        else
            Q_EMIT document_.problem(
                tr("FFmpeg failed: %1").arg(QString(process_.readAllStandardError().left(400)).simplified()));
        deleteLater();
    }

    Document& document_;
    Timeline& timeline_;
    QWidget& view_;
    QString path_;
    std::shared_ptr<QTemporaryDir> folder_ = std::make_shared<QTemporaryDir>();
    QString draft_;
    bool isGif_;
    QSize size_; ///< Even, as videos need.
    std::vector<std::size_t> positions_;
    std::size_t next_ = 0;
    QImage frame_;
    QTimer turns_;
    QProcess process_;
};

} // namespace

void exportAnimation(Document& document, Timeline& timeline, QWidget& view) {
    const QString encoder = QStandardPaths::findExecutable("ffmpeg");
    if (encoder.isEmpty() || timeline.end() == 0) {
        Q_EMIT document.problem(
            encoder.isEmpty()
                ? QObject::tr("An animation needs the program ffmpeg. Install it, and try again.")
                : QObject::tr("No run is on record. Learn first."));
        return;
    }
    askWhereToSave(&view, QObject::tr("Export Animation"), document.title(),
                   {QObject::tr("MP4 video (*.mp4)"), QObject::tr("GIF animation (*.gif)")},
                   [&, encoder](const QString& path) {
                       if (QStringList{"mp4", "gif"}.contains(QFileInfo(path).suffix().toLower()))
                           new Recorder(document, timeline, view, encoder, path);
                       else
                           Q_EMIT document.problem(
                               QObject::tr("An animation's name must end in .mp4 or .gif."));
                   });
}

} // namespace fenceline::ui
