#pragma once

#include "engine/base/random.h"
#include "engine/read/read_options.h"
#include "engine/study/study.h"

#include <QStringList>

namespace fenceline::test {

/// CSV with this header, and one line for each row.
std::string csvOf(std::string_view header, int rows, const std::function<std::string(int, Random&)>& line);

/// With the columns that are chosen by default.
Study studyOf(const std::string& csv, const ReadOptions& options = {});

/// What these statements make of the study, with nothing learned.
Result givenResult(const Study& study, std::string_view statements);

/// Of all columns of its table.
std::vector<ModelColumn> fieldsOf(const Study& study);

/// All but what is said of single columns.
QStringList relations(const Result& result);
QStringList listedTexts(const Result& result);

/// Counted from 1: the rows of the CSV that a check against the result's JSON lists.
RowList checkedRows(const Result& result, const std::string& csv);
/// The same by its exports, in SQLite and in Python.
RowList bySql(const Result& result, const std::string& csv);
RowList byPython(const Result& result, const std::string& csv);

} // namespace fenceline::test
