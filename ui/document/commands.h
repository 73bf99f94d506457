#pragma once

#include "engine/data/row_list.h"
#include "engine/data/table.h"
#include "engine/options/options.h"

#include <memory>

// The user's edits. Each is one step to undo, and one that fails reports it and changes nothing.

namespace fenceline {
struct Finding;
struct Snapshot;
} // namespace fenceline

namespace fenceline::ui {

class Document;
using Ids = std::span<const std::size_t>;

/// A run's lines are still moving, so only the user's own can be handled meanwhile.
bool canHandle(const Document& document, std::size_t id);

/// Each is used as its type says.
void setColumns(Document& document, const std::vector<std::size_t>& columns);
/// Reads columns of the table in another way.
void changeTable(Document& document, const std::function<void(Table&)>& change);
/// A new tuning goes on from the weights that are shown. Any other option learns again.
void setOption(Document& document, const OptionSpec& spec, double value);
/// Takes the value as the command line does. Throws Error if it is not one.
void setOption(Document& document, const OptionSpec& spec, std::string_view text);
/// All but the method.
void resetOptions(Document& document);
void learnAgain(Document& document);
/// From the weights that are shown.
void trainOn(Document& document);
/// Pauses at these, for training to go on from.
void setWeights(Document& document, std::shared_ptr<const Snapshot> weights);

/// Learns again with the first network starting from this line, or from its random weights.
void startFrom(Document& document, std::optional<Constraint> line);

/// Each row has a number for each chosen column. Training goes on, as it does after removing rows.
void addRows(Document& document, std::span<const std::vector<double>> rows);
// These take rows of the table, and learn again.
void removeRows(Document& document, const RowList& rows);
void excludeRows(Document& document, const RowList& rows);
void markInfeasible(Document& document, const RowList& rows);
/// Brings back those that the user excluded or marked, and those that a run set aside.
void restoreRows(Document& document, const RowList& rows);
void resetRows(Document& document);
/// Takes a column of the table, which is then no longer chosen. See marksFromLabels().
void labelBy(Document& document, std::size_t column, const std::optional<std::string>& feasible);
/// A new row with the user's verdict on it.
void addExample(Document& document, const std::vector<double>& point, bool isFeasible);

/// The table has one more row than the document's.
void rejectLastRow(Document& document, std::shared_ptr<const Table> longer);

/// Adds the findings, in place of a line if one is given, and selects them. Calls with the same gesture,
/// other than -1, are one step.
void giveFindings(Document& document, std::vector<Finding> findings, std::optional<std::size_t> replaced = {},
                  int gesture = -1);
void giveConstraints(Document& document, std::span<const Constraint> constraints,
                     std::optional<std::size_t> replaced = {}, int gesture = -1);
/// An id for a gesture that merges with nothing before it.
int newGesture();
void switchLines(Document& document, Ids ids, bool on);
/// Switches these on, and all others off.
void switchOnOnly(Document& document, Ids ids);
void deleteLines(Document& document, Ids ids);
/// The learned ones.
void bringBackDeleted(Document& document);
void pinLines(Document& document, Ids ids, bool pinned);
/// Needs a result.
void setRemarks(Document& document, std::size_t id, const std::string& title, const std::string& note);

void setObjective(Document& document, std::optional<Objective> objective);
void setConditions(Document& document, std::vector<Finding> conditions);
void setLeeway(Document& document, double leeway);
void keepForComparison(Document& document);
void forgetComparison(Document& document);

} // namespace fenceline::ui
