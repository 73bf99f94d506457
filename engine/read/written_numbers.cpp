#include "engine/read/written_numbers.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/data/row_list.h"
#include "engine/model/number.h"
#include "engine/read/cells.h"

#include <map>
#include <memory>
#include <set>

namespace fenceline {
namespace {

/// The one that most of a column's cells have, and nine in ten of those with any, going by some from all over
/// it. With no blank before it and few numbers, as in 1Fam, it is rather part of a label.
std::string commonUnit(const Column& column) {
    std::map<std::string_view, std::vector<std::string_view>> cellsByUnit;
    std::size_t tried = 0;
    for (std::size_t index = 0; index < column.valueless.size();
         index += column.valueless.size() / 256 + 1, ++tried) {
        const std::string_view cell = column.valuelessText(index);
        cellsByUnit[unitIn(cell)].push_back(cell);
    }
    const std::size_t withUnits = tried - cellsByUnit[""].size();
    for (const auto& [unit, cells] : cellsByUnit)
        if (2 * cells.size() > tried && 10 * cells.size() >= 9 * withUnits &&
            column.valueless.size() > column.extent.count &&
            (cells[0].find(' ') != std::string_view::npos || std::set(cells.begin(), cells.end()).size() > 4))
            return std::string(unit);
    return "";
}

/// One column's cells, and what they show of the decimal mark.
class NumberReading {
public:
    NumberReading(Column& column, bool isSheet)
        : column_(column), unit_(commonUnit(column)), isSheet_(isSheet) {
        readTexts();
        if (!isSheet)
            judgePlainCells();
        // Numbers among words show nothing, and are worth no question.
        isMostlyNumbers_ = 2 * numbers() > column.extent.count + column.valueless.size();
        if (!isMostlyNumbers_) {
            lead_ = 0;
            doubts_ = 0;
        }
    }

    std::optional<char> shownMark() const {
        return lead_ == 0 ? std::nullopt : std::optional(lead_ > 0 ? '.' : ',');
    }

    /// Whether more cells speak against a model's mark than slips would.
    bool refutes(char mark) const {
        const std::ptrdiff_t against = mark == '.' ? -lead_ : lead_;
        return against > 0 && !mayBeSlips(against, numbers());
    }

    /// The model's mark, if its table had the sign that is in doubt here.
    std::optional<char> knownMark(const Conventions& known) const {
        const bool hasSeen =
            doubts_ > 0 && known.decimalMark &&
            (known.groupsThousands || doubtfulCell().find(*known.decimalMark) != std::string::npos);
        return hasSeen ? known.decimalMark : std::nullopt;
    }

    /// Goes by the habits of those who use this separator, as far as that is safe, and then by the fallback.
    std::optional<char> assumedMark(char separator, std::optional<char> fallback) const {
        if (doubts_ == 0)
            return std::nullopt;
        const std::string cell = doubtfulCell();
        // Whole numbers beside others that all have three decimals are the look of grouped thousands.
        const bool looksGrouped = numbers() > doubts_;
        if (cell.find('.') != std::string::npos) {
            if (separator == ',' || separator == ' ' || (separator != ';' && !looksGrouped))
                return '.';
        } else if (looksGrouped ? separator == ',' && doubts_ >= 20 : separator == ';') {
            return looksGrouped ? '.' : ',';
        }
        if (fallback)
            return fallback;
        const auto [withPoint, withComma] = numberIn(cell);
        throw Error(
            "Row {} of '{}' has '{}', which may mean {} or {}. Say whether the decimal mark is a point or "
            "a comma, with --decimal or in Reading Options.",
            doubtfulRow_ + 1, column_.name, cell, withPoint, withComma);
    }

    void apply(std::optional<char> settled) {
        const char mark = settled.value_or('.');
        Conventions& conventions = column_.conventions;
        conventions.decimalMark = isMostlyNumbers_ ? settled : std::nullopt;
        if (mark == ',' && !isSheet_ && column_.extent.count > 0 && !column_.spellings.empty()) {
            column_.keepTexts([this](std::size_t row) { return mayBeGrouped(row); });
            for (std::size_t index = 0; index < column_.texts.size(); ++index)
                if (const auto [row, text] = column_.texts[index]; mayBeGrouped(row)) {
                    column_.values[row] = cellNumber(text).withComma;
                    conventions.groupsThousands = true;
                }
        } else if (dressed_ == 0) {
            return;
        }
        RowList percentages;
        for (std::size_t index = 0; index < numbers_.size(); ++index) {
            const auto [withPoint, withComma] = numbers_[index];
            column_.values[column_.valueless[index]] =
                (mark == '.' && !std::isnan(withPoint)) || std::isnan(withComma) ? withPoint : withComma;
            if (!numbers_[index].isNumber())
                continue;
            const std::string_view cell = column_.valuelessText(index);
            if (!std::isnan(mark == '.' ? withPoint : withComma) &&
                cell.find(mark == '.' ? ',' : '.') != std::string_view::npos)
                conventions.groupsThousands = true;
            if (cell.find('%') != std::string_view::npos)
                percentages.push_back(column_.valueless[index]);
        }
        conventions.unit = unit_;
        conventions.isDressed = isMostlyNumbers_;
        column_.measure();
        noteAnyMixture(percentages);
    }

private:
    std::size_t numbers() const { return column_.extent.count + dressed_; }
    std::string doubtfulCell() const { return column_.cell(doubtfulRow_); }

    /// Those who write 0.09% among plain numbers may mean 0.09.
    void noteAnyMixture(const RowList& percentages) {
        std::size_t plain = 0;
        for (std::size_t row = 0; row < column_.values.size() && !percentages.empty(); ++row)
            plain +=
                std::abs(column_.values[row]) > 0 && !std::ranges::binary_search(percentages, row) ? 1 : 0;
        if (plain > 0)
            column_.note = fmt::format(
                "'{}' has a percent sign in {} and none in {}. Its '{}' in row {} is read as {}.",
                column_.name, counted(percentages.size(), "row"), fmt::group_digits(plain),
                column_.cell(percentages[0]), percentages[0] + 1, numberText(column_.values[percentages[0]]));
    }

    CellNumber numberIn(std::string_view cell) const {
        return cellNumber(cell.substr(0, cell.size() - (cell.ends_with(unit_) ? unit_.size() : 0)));
    }

    void readTexts() {
        numbers_.resize(column_.valueless.size());
        parallelStretches(numbers_.size(), 1 << 14, [this](std::size_t first, std::size_t end) {
            for (std::size_t index = first; index < end; ++index)
                numbers_[index] = numberIn(column_.valuelessText(index));
        });
        for (std::size_t index = 0; index < numbers_.size(); ++index) {
            const CellNumber& number = numbers_[index];
            dressed_ += number.isNumber() ? 1 : 0;
            lead_ += static_cast<int>(std::isnan(number.withComma)) -
                     static_cast<int>(std::isnan(number.withPoint));
            if (number.isAmbiguous())
                doubt(column_.valueless[index]);
        }
    }

    /// Stops as soon as the point has won.
    void judgePlainCells() {
        for (std::size_t row = 0; row < column_.spellings.size() && !refutes(','); ++row) {
            if (column_.spellings[row].decimals() == 0)
                continue;
            if (mayBeGrouped(row))
                doubt(row);
            else
                ++lead_;
        }
    }

    /// 1.377 may be, and 0.377 and 1377.125 may not.
    bool mayBeGrouped(std::size_t row) const {
        const double size = std::abs(column_.values[row]);
        return column_.spellings[row].decimals() == 3 && size >= 1 && size < 1000;
    }

    void doubt(std::size_t row) {
        if (doubts_++ == 0)
            doubtfulRow_ = row;
    }

    Column& column_;
    std::string unit_;
    bool isSheet_;
    bool isMostlyNumbers_ = false;
    std::vector<CellNumber> numbers_; ///< Of the cells that have no value yet.
    std::size_t dressed_ = 0;         ///< How many of those are numbers.
    std::ptrdiff_t lead_ = 0;         ///< Cells that need a point, less those that need a comma.
    std::size_t doubts_ = 0;
    std::size_t doubtfulRow_ = 0;
};

} // namespace

void readWrittenNumbers(Table& table, std::optional<char> separator, const ReadOptions& options) {
    std::vector<std::unique_ptr<NumberReading>> readings(table.columns.size());
    parallelFor(readings.size(), [&](std::size_t index) {
        readings[index] = std::make_unique<NumberReading>(table.columns[index], !separator);
    });
    std::set<std::optional<char>> shown;
    for (const auto& reading : readings)
        shown.insert(reading->shownMark());
    shown.erase(std::nullopt);
    std::vector<Conventions> known = options.typing.knownFor(table);
    for (std::size_t index = 0; index < known.size(); ++index)
        if (const std::optional<char> mark = known[index].decimalMark;
            mark && readings[index]->refutes(*mark))
            std::ranges::fill(known, Conventions());
    std::vector<std::optional<char>> marks;
    for (const auto& reading : readings) {
        const Conventions& model = known[marks.size()];
        std::optional<char> mark = options.decimalMark ? options.decimalMark : reading->knownMark(model);
        mark = mark ? mark : reading->shownMark();
        if (!mark && shown.size() == 1)
            mark = *shown.begin();
        marks.push_back(mark ? mark : reading->assumedMark(separator.value_or('\t'), model.decimalMark));
    }
    parallelFor(readings.size(), [&](std::size_t index) { readings[index]->apply(marks[index]); });
}

} // namespace fenceline
