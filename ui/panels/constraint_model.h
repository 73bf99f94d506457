#pragma once

#include <QAbstractListModel>

#include <array>
#include <optional>
#include <vector>

namespace fenceline {
struct Finding;
}

namespace fenceline::ui {

class Document;

/// The document's lines and laws as a list. A long one has headings, under which all but the laws fold away.
class ConstraintModel : public QAbstractListModel {
public:
    enum Role { DetailsRole = Qt::UserRole, LitRole, PinnedRole, ContradictsRole, TitleRole, HeadingRole };

    ConstraintModel(Document& document, QObject* parent);

    int rowCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    /// Lists only the lines whose text or details hold every word.
    void setFilter(const QString& words);
    /// Folds or unfolds what is under it, if it is a heading.
    void fold(const QModelIndex& index);
    /// Empty if there is no such line or law.
    QString textOf(std::size_t id) const;
    /// Nothing for a heading.
    std::optional<std::size_t> idAt(const QModelIndex& index) const;
    QModelIndex indexOf(std::optional<std::size_t> id) const;

private:
    struct Row {
        std::size_t id = 0;
        QString text;
        QString details; ///< Empty while a run is under way.
        QString title;
        std::size_t section = 0;
        bool isHeading = false;
    };

    std::vector<Row> entries() const;
    std::vector<Row> underHeadings(const std::vector<Row>& entries) const;
    void update();
    const Finding* finding(std::size_t id) const;
    QString detailsOf(const Finding& finding) const;

    Document& document_;
    QStringList filter_;
    std::vector<Row> rows_;
    std::array<std::optional<bool>, 3> isFolded_; ///< By section, if the user has said.
};

} // namespace fenceline::ui
