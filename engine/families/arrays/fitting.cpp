#include "engine/families/arrays/fitting.h"

namespace fenceline {

Eigen::MatrixXd matrixOf(std::span<const Block> blocks, std::size_t count,
                         std::span<const Expression> parts) {
    Eigen::MatrixXd cells(blocks.size() * lanes, parts.size());
    for (Eigen::Index place = 0; place < cells.cols(); ++place)
        for (std::size_t block = 0; block < blocks.size(); ++block)
            std::ranges::copy(valuesIn(blocks[block], parts[place]),
                              &cells(static_cast<Eigen::Index>(block * lanes), place));
    return cells.topRows(static_cast<Eigen::Index>(count));
}

std::vector<Expression> elementsOf(std::span<const std::size_t> columns) {
    std::vector<Expression> parts;
    for (const std::size_t column : columns)
        parts.push_back(Expression::ofColumn(column));
    return parts;
}

Points pointsOf(const Eigen::MatrixXd& cells) {
    std::vector<Column> columns;
    for (const auto& cell : cells.colwise())
        columns.push_back({.values = {cell.begin(), cell.end()}});
    return {std::make_shared<const Table>(makeTable(std::move(columns))), firstRows(cells.cols())};
}

} // namespace fenceline
