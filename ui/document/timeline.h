#pragma once

#include <QTimer>

namespace fenceline::ui {

class Document;

/// Moves through a run's steps, whether they are on record or still to be taken.
class Timeline : public QObject {
    Q_OBJECT

public:
    Timeline(Document& document, QObject* parent);

    /// Positions before this one are steps on record, and this one is the present.
    std::size_t end() const;
    std::size_t position() const;
    /// Pauses.
    void moveTo(std::size_t position);
    void stepBack();
    /// Starts a paused run if there is none.
    void step();

    bool canPause() const;
    bool isPaused() const;
    void setPaused(bool paused);
    /// Plays a run that has ended from its start.
    void playOrPause();

Q_SIGNALS:
    void changed();

private:
    void show(std::size_t position);

    Document& document_;
    QTimer replay_;
};

} // namespace fenceline::ui
