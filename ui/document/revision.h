#pragma once

#include "engine/study/reviser.h"

#include <QObject>

namespace fenceline {
class RowReasons;
}

namespace fenceline::ui {

class Job;
struct Data;
struct State;

/// A finished run's result as the user has edited it, and what is measured of that. Each part is null without
/// one.
class Revision : public QObject {
    Q_OBJECT

public:
    Revision();
    ~Revision() override;

    /// Also clears it.
    void measureOn(const Data& data);
    void clear();
    /// The state's run must be done.
    void revise(const State& state);

    const std::shared_ptr<const Result>& result() const { return result_; }
    const std::shared_ptr<const RowReasons>& reasons() const { return reasons_; }
    /// Also null without an objective, and while it is sought.
    const Decision* decision() const { return decision_.get(); }
    bool isOptimising() const;
    /// Only what is switched on, ready for export. Without a result, that is of these lines as they stand.
    Result chosen(const State& state, std::vector<Line> lines) const;
    Reviser& reviser() const { return *reviser_; }

Q_SIGNALS:
    /// Not for an optimum that was found at once.
    void decided();
    void failed(const QString& message);

private:
    void seekOptimum(const Result& model);

    std::unique_ptr<Reviser> reviser_;
    std::shared_ptr<const Result> result_;
    std::shared_ptr<const RowReasons> reasons_;
    std::shared_ptr<const Decision> decision_;
    std::unique_ptr<Job> optimising_;
};

} // namespace fenceline::ui
