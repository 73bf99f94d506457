#include "ui/panels/bad_rows_panel.h"

#include "engine/study/row_reasons.h"
#include "ui/document/document.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/row_table.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>

namespace fenceline::ui {
namespace {

class BadRowModel : public QAbstractTableModel {
public:
    enum Section { Number, Cell, Expected, Why, FirstCell };
    using QAbstractTableModel::QAbstractTableModel;

    void show(const Document& document) {
        beginResetModel();
        reasons_ = document.reasons();
        table_ = document.data()->table;
        endResetModel();
    }

    std::size_t rowAt(const QModelIndex& index) const { return reasons_->rows()[index.row()]; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() || !reasons_ ? 0 : static_cast<int>(reasons_->rows().size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() || !table_ ? 0 : FirstCell + static_cast<int>(table_->columns.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid())
            return {};
        if (role == Qt::DisplayRole)
            return textAt(rowAt(index), index.column());
        if (role == Qt::ToolTipRole)
            return literalHtml(textAt(rowAt(index), index.column()));
        if (role == Qt::BackgroundRole &&
            (index.column() == Cell ||
             (index.column() >= FirstCell && reasons_->blames(rowAt(index), index.column() - FirstCell))))
            return colours::withAlpha(colours::violation(), 0.2);
        return {};
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section < 0 ||
            section >= columnCount({}))
            return {};
        const std::array own{tr("Row"), tr("Cell"), tr("Expected"), tr("Breaks")};
        return section < FirstCell ? own.at(section) : qt(table_->columns[section - FirstCell].name);
    }

private:
    QString textAt(std::size_t row, int section) const {
        if (section == Number)
            return QString::number(row + 1);
        if (section >= FirstCell)
            return qt(oneLine(table_->columns[section - FirstCell].cell(row)));
        const std::vector<Reason> reasons = reasons_->of(row);
        if (reasons.empty() || section == Expected)
            return reasons.empty() ? QString() : qt(oneLine(reasons[0].expected));
        QStringList parts;
        for (const std::size_t column : section == Cell ? reasons[0].columns : RowList()) {
            const std::string cell = excerpt(table_->columns[column].cell(row));
            parts.append(QString("%1: %2").arg(qt(table_->columns[column].name),
                                               cell.empty() ? tr("blank") : qt(cell)));
        }
        for (const Reason& reason : section == Why ? std::span(reasons) : std::span<const Reason>())
            parts.append(typeset(
                qt(oneLine(reason.expected.empty() || reason.earlier ? reason.text() : reason.broken))));
        return parts.join("; ");
    }

    std::shared_ptr<const RowReasons> reasons_;
    std::shared_ptr<const Table> table_;
};

} // namespace

QWidget* badRowsPanel(Document& document, QWidget* parent) {
    auto* panel = new QWidget(parent);
    auto* model = new BadRowModel(panel);
    auto* table = new QTableView(panel);
    QLabel* nothing = quietLabel(panel);
    table->setObjectName("bad-rows");
    table->setAccessibleName(QObject::tr("Bad rows"));
    table->setModel(model);
    listRowsIn(*table);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    panel->setFocusProxy(table);
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(6, 4, 6, 0);
    nothing->setWordWrap(false);
    layout->addWidget(nothing, 0, Qt::AlignCenter);
    layout->addWidget(table);

    QObject::connect(&document, &Document::resultChanged, panel, [=, &document] {
        model->show(document);
        const bool isEmpty = model->rowCount({}) == 0;
        nothing->setText(document.result() ? QObject::tr("No row breaks anything.")
                                           : QObject::tr("Bad rows are listed when learning ends."));
        nothing->setVisible(isEmpty);
        table->setHidden(isEmpty);
        for (int section = 0; section < std::min(model->columnCount({}), 40); ++section)
            table->resizeColumnToContents(section);
    });
    QObject::connect(table->selectionModel(), &QItemSelectionModel::currentRowChanged, panel,
                     [model, &document](const QModelIndex& index) {
                         if (index.isValid())
                             document.focus().selectRows({model->rowAt(index)});
                     });
    return panel;
}

} // namespace fenceline::ui
