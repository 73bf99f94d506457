#pragma once

#include <QAbstractListModel>

#include <optional>
#include <vector>

namespace fenceline {
struct Finding;
}

namespace fenceline::ui {

class Document;

/// The document's lines as a list.
class ConstraintModel : public QAbstractListModel {
public:
    enum Role { DetailsRole = Qt::UserRole, LitRole, PinnedRole, ContradictsRole };

    ConstraintModel(Document& document, QObject* parent);

    int rowCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    /// Lists only the lines whose text or details hold every word.
    void setFilter(const QString& words);
    std::optional<std::size_t> idAt(const QModelIndex& index) const;
    QModelIndex indexOf(std::optional<std::size_t> id) const;

private:
    struct Row {
        std::size_t id = 0;
        QString text;
        QString details; ///< Empty while a run is under way.
    };

    void update();
    const Finding* finding(std::size_t id) const;
    QString detailsOf(const Finding& finding) const;

    Document& document_;
    QStringList filter_;
    std::vector<Row> rows_;
};

} // namespace fenceline::ui
