#include "engine/solve/identifiers.h"

#include <QList>
#include <QString>
#include <fmt/format.h>

#include <map>
#include <unordered_set>

namespace fenceline {
namespace {

/// Without accents, and with an underscore for each run of other signs between them.
std::string lettersAndDigits(const std::string& name) {
    constexpr std::size_t longest = 60;
    std::string letters;
    bool isInGap = false;
    for (const char32_t each :
         QString::fromStdString(name).normalized(QString::NormalizationForm_KD).toUcs4()) {
        const bool isKept = each < 0x80 && (each == '_' || QChar::isLetterOrNumber(each));
        if (QChar::category(each) == QChar::Mark_NonSpacing)
            continue;
        if (isKept || !isInGap)
            letters += isKept ? static_cast<char>(each) : '_';
        isInGap = !isKept;
    }
    letters.erase(letters.find_last_not_of('_') + 1);
    return letters.erase(0, letters.find_first_not_of('_')).substr(0, longest);
}

} // namespace

std::vector<std::string> identifiers(Names names) {
    std::vector<std::string> all;
    std::unordered_set<std::string> taken;
    std::map<std::string, std::size_t> copies;
    for (const std::string& name : names) {
        const std::string letters = lettersAndDigits(name);
        const std::string stem = "v_" + (letters.empty() ? std::to_string(all.size() + 1) : letters);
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
