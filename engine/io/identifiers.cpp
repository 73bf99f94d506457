#include "engine/io/identifiers.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <map>
#include <set>

namespace fenceline {

std::vector<std::string> identifiers(Names names) {
    static const QRegularExpression accents(R"(\p{Mn})");
    static const QRegularExpression others("[^A-Za-z0-9_]+");
    static const QRegularExpression ends("^_+|_+$");
    std::vector<std::string> all;
    std::set<std::string> taken;
    std::map<std::string, std::size_t> copies;
    for (const std::string& name : names) {
        QString letters = QString::fromStdString(name).normalized(QString::NormalizationForm_KD);
        letters = letters.remove(accents).replace(others, "_").remove(ends).left(60);
        const std::string stem =
            "v_" + (letters.isEmpty() ? std::to_string(all.size() + 1) : letters.toStdString());
        std::string identifier = stem;
        while (!taken.insert(identifier).second)
            identifier = fmt::format("{}_{}", stem, ++copies[stem] + 1);
        all.push_back(identifier);
    }
    return all;
}

std::string meaningOf(const std::string& identifier, const std::string& name) {
    return identifier == "v_" + name ? "" : quotedName(name);
}

} // namespace fenceline
