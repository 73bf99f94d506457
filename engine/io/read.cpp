#include "engine/io/read.h"

#include "engine/base/error.h"
#include "engine/io/delimited.h"
#include "engine/io/file.h"
#include "engine/io/formats.h"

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

    std::optional<std::string> encoding = options.encoding;
    if (const auto marked = QStringConverter::encodingForData(QByteArrayView(bytes)))
        encoding = QStringConverter::nameForEncoding(*marked);
    return encoding ? parseText(decoded(bytes, *encoding), options) : parseText(bytes, options);
}

} // namespace

Table parseTable(std::string_view bytes, const ReadOptions& options) {
    Table table = parseAnyFormat(bytes, options);
    if (table.columns.empty())
        throw Error("The file has no columns.");
    for (const Column& column : table.columns)
        if (!QByteArrayView(column.name).isValidUtf8())
            throw Error("The column name '{}' is not UTF-8 text.",
                        QString::fromStdString(column.name).toStdString());
    return typed(std::move(table), options.typing);
}

Project parseAny(std::string_view bytes, const ReadOptions& options) {
    if (!isProject(bytes))
        return {.table = std::make_shared<const Table>(parseTable(bytes, options))};
    if (!options.typing.types.empty())
        throw Error("A project keeps its own types. Change them in the window.");
    return parseProject(bytes);
}

Project readAny(const std::string& path, ReadOptions options) {
    static const QRegularExpression pointList(R"(\.(xyz|asc|pts)$)",
                                              QRegularExpression::CaseInsensitiveOption);
    options.isPointList = QString::fromStdString(path).contains(pointList);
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
