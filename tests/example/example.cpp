// Prints the constraints of a table as a MiniZinc model.

#include <engine/data/choice.h>
#include <engine/io/export.h>
#include <engine/io/read.h>
#include <engine/learn.h>

#include <iostream>

int main(int count, char** words) {
    using namespace fenceline;
    try {
        const std::shared_ptr<const Table> table = readAny(count > 1 ? words[1] : "-").table;
        const Result result = learn(Points(table, chooseColumns(*table).used), Options());
        std::cout << exportText(findExportFormat("minizinc"), result);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
