#pragma once

#include "ui/document/state.h"

#include <QString>

#include <span>

namespace fenceline {
class RowReasons;
}

namespace fenceline::ui {

class Document;

/// Says what is special about a row of the table, or nothing. It keeps what it needs, so any thread may ask.
class RowStatus {
public:
    explicit RowStatus(const Document& document);
    QString operator()(std::size_t row) const;

private:
    std::shared_ptr<const Data> data_;
    std::shared_ptr<const Result> result_;
    std::shared_ptr<const RowReasons> reasons_;
};

/// "x = 1, y = 2"
QString pointText(const Document& document, std::span<const double> point);

/// The row's number, status and cells, for a tooltip.
QString rowHtml(const Document& document, std::size_t row);

} // namespace fenceline::ui
