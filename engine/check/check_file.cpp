#include "engine/check/check_file.h"

#include "engine/check/own_solutions.h"

namespace fenceline {
namespace {

void overrule(ModelColumn& field, const Typing& typing) {
    Conventions& conventions = field.conventions;
    if (typing.missingCodes && field.type == ColumnType::Number)
        field.missingCodes = *typing.missingCodes;
    if (typing.dateOrder)
        conventions.dateOrder = typing.dateOrder;
    for (const std::string& word : typing.blankWords)
        conventions.blankWords.push_back(inLowerCase(word));
    for (const std::string& word : typing.labelWords) {
        std::erase(conventions.blankWords, inLowerCase(word));
        conventions.labelWords.push_back(word);
    }
}

} // namespace

Check checkFile(NamedConstraints model, const std::function<Project(const ReadOptions&)>& read,
                ReadOptions options) {
    for (ModelColumn& field : model.fields)
        overrule(field, options.typing);
    options.typing.known = model.fields;
    std::shared_ptr<const Table> table = read(options).table;
    if (std::optional<Table> solutions = asOwnSolutions(*table, model)) {
        table = std::make_shared<const Table>(std::move(*solutions));
        keepWhatSolutionsShow(model, *table);
    }
    return check(std::move(model), table);
}

} // namespace fenceline
