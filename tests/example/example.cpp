// Prints the rules of a table, and then the same as a MiniZinc model.

#include <fenceline.h>

#include <iostream>

int main(int count, char** words) {
    using fenceline::api::Model;
    try {
        const Model model = Model::learn(count > 1 ? words[1] : "-");
        for (const fenceline::api::Rule& rule : model.rules())
            std::cout << rule.text << '\n';
        std::cout << model.exported("minizinc");
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
