#pragma once

#include <QJsonObject>

#include <optional>

// What a lesson does to the document. All throw Error for a mistake in the lesson.

namespace fenceline::ui {

class Document;
class Timeline;
struct Lesson;

/// Replaces the document.
void setScene(Document& document, const Lesson& lesson, const QJsonObject& scene);
void makeMove(Document& document, Timeline& timeline, const QJsonObject& move);

/// The first line or law whose text holds this.
std::optional<std::size_t> findingThatReads(const Document& document, const QString& text);

} // namespace fenceline::ui
