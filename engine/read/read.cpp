#include "engine/read/read.h"

#include "engine/base/error.h"
#include "engine/read/delimited.h"
#include "engine/read/file.h"
#include "engine/read/formats.h"
#include "engine/read/solution_files.h"

#include <QRegularExpression>
#include <QStringDecoder>

#include <array>

namespace fenceline {
namespace {

using namespace std::string_view_literals;

/// What users may take for a table, by its first bytes.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> otherFormats{{
    {"\xD0\xCF\x11\xE0", "an old XLS workbook, or one locked by a password. Save it as XLSX or CSV"},
    {"\x1F\x8B", "a gzip file. Unpack it first"},
    {"BZh91AY&SY", "a bzip2 file. Unpack it first"},
    {"\xFD\x37zXZ", "an xz file. Unpack it first"},
    {"\x28\xB5\x2F\xFD", "a Zstandard file. Unpack it first"},
    {"7z\xBC\xAF", "a 7-Zip archive. Unpack it first"},
    {"SQLite format 3\0"sv, "a SQLite database. Export one of its tables as CSV"},
    {"PAR1\x15", "a Parquet file. Export it as CSV"},
    {"ARROW1\0"sv, "an Arrow or Feather file. Export it as CSV"},
    {"\x89HDF", "an HDF5 file. Export one of its tables as CSV or NPY"},
    {"%PDF-", "a PDF document. Save its table as XLSX or CSV"},
}};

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
    for (const auto& [signature, advice] : otherFormats)
        if (bytes.starts_with(signature))
            throw Error("This is {}.", advice);

    const std::optional<std::string> text = recoded(bytes, options);
    return parseText(text ? *text : bytes, options);
}

} // namespace

Table parseTable(std::string_view bytes, const ReadOptions& options) {
    return checked(parseAnyFormat(bytes, options), options);
}

Table readFolder(const std::string& folder, const ReadOptions& options) {
    const std::vector<std::string> files = filesOfInput(folder);
    if (files.empty())
        throw Error("{} is a folder with no .dzn or .json file of a solution.", folder);
    SolutionTable solutions;
    for (std::size_t done = 0; const std::string& path : files) {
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

} // namespace fenceline
