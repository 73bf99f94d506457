#include "engine/io/read.h"

#include "engine/error.h"
#include "engine/io/delimited.h"
#include "engine/io/file.h"

#include <QStringDecoder>

namespace fenceline {
namespace {

Table parseText(std::string_view text, const ReadOptions& options) {
    if (text.substr(0, 4096).find('\0') != std::string_view::npos)
        throw Error("This is not a text table, nor another format that Fenceline reads.");
    Table table = readDelimited(text, options);
    for (const Column& column : table.columns)
        if (!QByteArrayView(column.name).isValidUtf8())
            throw Error("The column name '{}' is not UTF-8 text. Save the file as UTF-8.",
                        QString::fromStdString(column.name).toStdString());
    return table;
}

} // namespace

Table parseTable(std::string_view bytes, const ReadOptions& options) {
    const QByteArrayView view(bytes);
    const auto marked = QStringConverter::encodingForData(view);
    Table table = marked ? parseText(QString(QStringDecoder(*marked)(view)).toStdString(), options)
                         : parseText(bytes, options);
    if (table.rows() == 0)
        throw Error("The file has a header but no rows.");
    return table;
}

Table readTable(const std::string& path, const ReadOptions& options) {
    const InputFile file(path);
    try {
        return parseTable(file.bytes(), options);
    } catch (const Error& error) {
        throw Error("{}: {}", path == "-" ? "Standard input" : path, error.what());
    }
}

} // namespace fenceline
