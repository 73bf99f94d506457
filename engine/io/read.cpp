#include "engine/io/read.h"

#include "engine/base/error.h"
#include "engine/io/delimited.h"
#include "engine/io/file.h"
#include "engine/io/formats.h"
#include "engine/io/solution_files.h"

#include <QDir>
#include <QRegularExpression>
#include <QStringDecoder>

#include <array>

namespace fenceline {
namespace {

/// The first line that is neither blank nor a comment.
QString firstStatement(std::string_view text) {
    static const QRegularExpression statement(R"(^[ \t]*[^\s#%].{0,40})",
                                              QRegularExpression::MultilineOption);
    return statement.match(QString::fromLatin1(QByteArrayView(text.substr(0, 1 << 16)))).captured().trimmed();
}

Table parseText(std::string_view text, const ReadOptions& options) {
    static const QRegularExpression pcdStart(R"(^(VERSION [\d.]+$|FIELDS \w))");
    const QString statement = firstStatement(text);
    if (statement.contains(pcdStart))
        return readPcd(text, options);
    if (text.substr(0, 4096).find('\0') != std::string_view::npos)
        throw Error(
            "This is not a text table, nor another format that Fenceline reads. If it is UTF-16 text, "
            "say so with --encoding or in Reading Options.");
    if (!options.separator && SolutionTable::recognises(text)) {
        SolutionTable solutions;
        solutions.read(text);
        return std::move(solutions).table();
    }
    return statement.startsWith("@relation", Qt::CaseInsensitive) ? readArff(text, options)
                                                                  : readDelimited(text, options);
}

std::string decoded(std::string_view bytes, const std::string& encoding) {
    QStringDecoder decoder(encoding.c_str());
    if (!decoder.isValid())
        throw Error(
            "There is no encoding named '{}'. Some are windows-1252, ISO-8859-2, Shift_JIS and UTF-16.",
            encoding);
    const QString text = decoder(QByteArrayView(bytes));
    if (decoder.hasError())
        throw Error("This is not {} text. Name the file's encoding with --encoding or in Reading Options.",
                    encoding);
    return text.toStdString();
}

/// Nothing if the bytes are UTF-8 as they stand.
std::optional<std::string> recoded(std::string_view bytes, const ReadOptions& options) {
    std::optional<std::string> encoding = options.encoding;
    if (const auto marked = QStringConverter::encodingForData(QByteArrayView(bytes)))
        encoding = QStringConverter::nameForEncoding(*marked);
    return encoding ? std::optional(decoded(bytes, *encoding)) : std::nullopt;
}

Table checked(Table table, const ReadOptions& options) {
    if (table.columns.empty())
        throw Error("The file has no columns.");
    for (const Column& column : table.columns)
        if (!QByteArrayView(column.name).isValidUtf8())
            throw Error("The column name '{}' is not UTF-8 text.",
                        QString::fromStdString(column.name).toStdString());
    return typed(std::move(table), options.typing);
}

Table parseAnyFormat(std::string_view bytes, const ReadOptions& options) {
    using Reader = Table (*)(std::string_view, const ReadOptions&);
    constexpr std::array<std::pair<std::string_view, Reader>, 5> signatures{{{"PK\3\4", readXlsx},
                                                                             {"\x93NUMPY", readNpy},
                                                                             {"ply\n", readPly},
                                                                             {"ply\r\n", readPly},
                                                                             {"LASF", readLas}}};
    for (const auto& [signature, read] : signatures)
        if (bytes.starts_with(signature))
            return read(bytes, options);
    if (bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw Error("This is an old XLS workbook, or one locked by a password. Save it as XLSX or CSV.");

    const std::optional<std::string> text = recoded(bytes, options);
    return parseText(text ? *text : bytes, options);
}

Table readFolder(const QDir& folder, const ReadOptions& options) {
    QStringList files = folder.entryList({"*.dzn", "*.json"}, QDir::Files);
    if (files.isEmpty())
        throw Error("{} is a folder with no .dzn or .json file of a solution.", folder.path().toStdString());
    // So 2.dzn comes before 10.dzn.
    std::ranges::stable_sort(files, {}, [](const QString& file) { return file.size(); });
    SolutionTable solutions;
    for (qsizetype done = 0; const QString& name : files) {
        const std::string path = folder.filePath(name).toStdString();
        const InputFile file(path);
        try {
            const std::optional<std::string> text = recoded(file.bytes(), options);
            solutions.read(text ? *text : file.bytes());
        } catch (const Error& error) {
            throw Error("{}: {}", path, error.what());
        }
        options.progress(static_cast<double>(++done) / static_cast<double>(files.size()));
    }
    return checked(std::move(solutions).table(), options);
}

} // namespace

Table parseTable(std::string_view bytes, const ReadOptions& options) {
    return checked(parseAnyFormat(bytes, options), options);
}

Project parseAny(std::string_view bytes, const ReadOptions& options) {
    if (!isProject(bytes))
        return {.table = std::make_shared<const Table>(parseTable(bytes, options))};
    if (!options.typing.types.empty() || !options.typing.arrays.empty())
        throw Error("A project keeps its own types and arrays. Change them in the window.");
    return parseProject(bytes);
}

Project readAny(const std::string& path, ReadOptions options) {
    static const QRegularExpression pointList(R"(\.(xyz|asc|pts)$)",
                                              QRegularExpression::CaseInsensitiveOption);
    options.isPointList = QString::fromStdString(path).contains(pointList);
    if (const QDir folder(QString::fromStdString(path)); !path.empty() && path != "-" && folder.exists())
        return {.table = std::make_shared<const Table>(readFolder(folder, options))};
    const InputFile file(path);
    options.progress = [&file, report = options.progress](double share) {
        file.requireUnchanged();
        file.release();
        report(share);
    };
    try {
        Project project = parseAny(file.bytes(), options);
        file.requireUnchanged();
        return project;
    } catch (const Error& error) {
        file.requireUnchanged(); // That would be the cause.
        throw Error("{}: {}", path == "-" ? "Standard input" : path, error.what());
    }
}

} // namespace fenceline
