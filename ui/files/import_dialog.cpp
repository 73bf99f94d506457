#include "ui/files/import_dialog.h"

#include "engine/base/error.h"
#include "engine/data/choice.h"
#include "engine/data/date_column.h"
#include "engine/model/number.h"
#include "engine/report/inspection.h"
#include "ui/files/cell_model.h"
#include "ui/text.h"
#include "ui/widgets/column_list.h"
#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QTableView>

namespace fenceline::ui {
namespace {

QComboBox* characterBox(std::span<const NamedCharacter> known, std::optional<char> current, QWidget* parent) {
    auto* box = new QComboBox(parent);
    box->addItem(QObject::tr("Automatic"));
    for (const auto& [name, character] : known) {
        box->addItem(capitalised(name), int{character});
        if (character == current)
            box->setCurrentIndex(box->count() - 1);
    }
    return box;
}

std::optional<char> characterIn(const QComboBox& box) {
    return box.currentIndex() > 0 ? std::optional(static_cast<char>(box.currentData().toInt()))
                                  : std::nullopt;
}

/// After Automatic, it has a choice for each value of the option, in order.
template <typename Value>
QComboBox* choiceBox(const QStringList& choices, std::optional<Value> current, QWidget* parent) {
    auto* box = new QComboBox(parent);
    box->addItem(QObject::tr("Automatic"));
    box->addItems(choices);
    box->setCurrentIndex(current ? static_cast<int>(*current) + 1 : 0);
    return box;
}

template <typename Value>
std::optional<Value> choiceIn(const QComboBox& box) {
    return box.currentIndex() > 0 ? std::optional(static_cast<Value>(box.currentIndex() - 1)) : std::nullopt;
}

QComboBox* encodingBox(const std::optional<std::string>& current, QWidget* parent) {
    auto* box = new QComboBox(parent);
    box->setEditable(true);
    box->setToolTip(QObject::tr("Choose one, or type its name"));
    box->addItems({"UTF-8", "windows-1252", "windows-1250", "windows-1251", "macintosh", "Shift_JIS",
                   "GB18030", "Big5", "EUC-KR", "UTF-16LE"});
    box->setCurrentText(qt(current.value_or("UTF-8")));
    return box;
}

} // namespace

ImportDialog::ImportDialog(Source source, std::vector<std::size_t> columns, QWidget* parent)
    : QDialog(parent), source_(std::move(source)), firstColumns_(std::move(columns)),
      sheet_(new QComboBox(this)), separator_(characterBox(separators, source_.options.separator, this)),
      decimalMark_(characterBox(decimalMarks, source_.options.decimalMark, this)),
      encoding_(encodingBox(source_.options.encoding, this)),
      quotes_(choiceBox({tr("Are plain text"), tr("Enclose cells")}, source_.options.hasQuotes, this)),
      dates_(choiceBox({tr("Day first"), tr("Month first"), tr("Year first")},
                       source_.options.typing.dateOrder, this)),
      header_(new QSpinBox(this)), columns_(new ColumnList(this)), preview_(new CellModel(this)),
      summary_(plainLabel(this)) {
    setObjectName("import");
    setWindowTitle(tr("Reading Options for %1").arg(source_.title));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(900, 580);

    auto* table = new QTableView(this);
    table->setAccessibleName(tr("Preview"));
    table->setModel(preview_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    use_ = buttons->addButton(tr("&Use This Table"), QDialogButtonBox::AcceptRole);
    use_->setObjectName("use");
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* row = new QHBoxLayout;
    row->addLayout(makeControls());
    row->addWidget(table, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(row, 1);
    layout->addWidget(summary_);
    layout->addWidget(buttons);

    connect(&loading_, &Loading::loaded, this,
            [this](const Source&, const Project& project) { showTable(project.table); });
    connect(&loading_, &Loading::failed, this,
            [this](const Source&, const QString& message) { summary_->setText(message); });
    connect(columns_, &QListWidget::itemChanged, this, &ImportDialog::showSummary);
    connect(columns_, &ColumnList::changeWanted, this, [this](const TableChange& change) {
        try {
            firstColumns_ = columns_->checked();
            Table changed = *table_;
            change(changed);
            showTable(std::make_shared<const Table>(std::move(changed)));
        } catch (const Error& error) {
            summary_->setText(error.what());
        }
    });
    reread();
}

QLayout* ImportDialog::makeControls() {
    separator_->setObjectName("separator");
    decimalMark_->setObjectName("decimal");
    encoding_->setObjectName("encoding");
    quotes_->setObjectName("quotes");
    dates_->setObjectName("dates");
    header_->setRange(-1, 100);
    header_->setSpecialValueText(tr("Automatic"));
    header_->setToolTip(tr("The line with the column names, or 0 if there is none"));
    header_->setValue(source_.options.headerLine ? static_cast<int>(*source_.options.headerLine) : -1);
    sheet_->addItem(tr("Automatic"));
    sheet_->setEnabled(false);
    columns_->setMaximumWidth(280);

    auto* form = new QFormLayout;
    form->addRow(tr("S&heet"), sheet_);
    form->addRow(tr("&Encoding"), encoding_);
    form->addRow(tr("&Separator"), separator_);
    form->addRow(tr("&Quote marks"), quotes_);
    form->addRow(tr("&Decimal mark"), decimalMark_);
    form->addRow(tr("D&ates"), dates_);
    form->addRow(tr("Header &line"), header_);
    form->addRow(columns_);
    const auto changed = [this] {
        firstColumns_.clear();
        reread();
    };
    connect(sheet_, &QComboBox::activated, this, [this, changed](int index) {
        source_.options.sheet = index > 0 ? std::optional(sheet_->currentText().toStdString()) : std::nullopt;
        changed();
    });
    for (const QComboBox* box : {encoding_, separator_, quotes_, decimalMark_, dates_})
        connect(box, &QComboBox::currentTextChanged, this, changed);
    connect(header_, &QSpinBox::valueChanged, this, changed);
    return form;
}

void ImportDialog::reread() {
    source_.options.separator = characterIn(*separator_);
    source_.options.decimalMark = characterIn(*decimalMark_);
    const QString encoding = encoding_->currentText().trimmed();
    source_.options.encoding = encoding == "UTF-8" ? std::nullopt : std::optional(encoding.toStdString());
    source_.options.hasQuotes = choiceIn<bool>(*quotes_);
    source_.options.typing.dateOrder = choiceIn<DateOrder>(*dates_);
    source_.options.headerLine =
        header_->value() < 0 ? std::nullopt : std::optional<std::size_t>(header_->value());
    table_.reset();
    columns_->clear();
    preview_->show({}, 0, {});
    use_->setEnabled(false);
    summary_->setText(tr("Reading…"));
    loading_.start(source_);
}

void ImportDialog::showTable(const std::shared_ptr<const Table>& table) {
    table_ = table;
    QStringList names;
    for (const Column& column : table->columns)
        names.append(qt(column.name));
    preview_->show(names, table->rows(), [table](std::size_t row, std::size_t column) {
        // What was understood, so that the effect of an option shows.
        const Column& cells = table->columns[column];
        const double value = cells.values[row];
        if (cells.type == ColumnType::Date && !std::isnan(value))
            return qt(dateText(cells, row));
        return qt(cells.type == ColumnType::Identifier ? cells.cell(row) : oneLine(cells.label(row)));
    });
    const ColumnChoice usual = chooseColumns(*table);
    columns_->showColumns(table, firstColumns_.empty() ? united(usual.used, usual.others) : firstColumns_);
    if (sheet_->count() == 1 && !table->sheets.empty()) {
        for (const std::string& name : table->sheets)
            sheet_->addItem(qt(name));
        sheet_->setCurrentText(qt(source_.options.sheet.value_or("")));
        sheet_->setEnabled(true);
        for (QComboBox* box : {encoding_, separator_, quotes_})
            box->setEnabled(false);
    }
    showSummary();
}

void ImportDialog::showSummary() {
    try {
        const Points points = project().study().points;
        std::vector<std::string> notes = readingNotes(*table_, points);
        notes.resize(std::min<std::size_t>(notes.size(), 6));
        notes.insert(notes.begin(),
                     fmt::format("Learning will use {} and {} of {}.", counted(points.rows(), "row"),
                                 columns_->checked().size(), counted(table_->columns.size(), "column")));
        summary_->setText(joined(notes, ' '));
        use_->setEnabled(true);
    } catch (const Error& error) {
        summary_->setText(error.what());
        use_->setEnabled(false);
    }
}

Project ImportDialog::project() const {
    const ColumnChoice choice = choiceByType(*table_, columns_->checked());
    return {.table = table_, .columns = choice.used, .others = choice.others};
}

} // namespace fenceline::ui
