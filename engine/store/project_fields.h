#pragma once

#include "engine/model/indexed_grammar.h"
#include "engine/store/cbor.h"
#include "engine/study/edits.h"

// The fields of a project file. Saved files depend on these names and on the numbers of the enumerations, so
// a change here needs a new format version, and a way to read the old one.

namespace fenceline {

template <>
struct cbor::Fields<Term> {
    static void of(auto& visit, auto& value) {
        visit("column", value.column);
        visit("coefficient", value.coefficient);
        visit("curve", value.curve, addedLater);
    }
};

template <>
struct cbor::Fields<Argument> {
    static void of(auto& visit, auto& value) {
        visit("form", value.form);
        visit("offset", value.offset);
    }
};

template <>
struct cbor::Fields<Curve> {
    static void of(auto& visit, auto& value) {
        visit("primitive", value.primitive);
        visit("first", value.first);
        visit("second", value.second);
    }
};

template <>
struct cbor::Fields<Constraint> {
    static void of(auto& visit, auto& value) {
        visit("form", value.form);
        visit("lower", value.lower);
        visit("upper", value.upper);
        visit("tolerance", value.tolerance);
        visit("region", value.region, addedLater);
    }
};

template <>
struct cbor::Fields<Expression> {
    static void of(auto& visit, auto& value) {
        visit("type", value.type);
        visit("number", value.number);
        visit("column", value.column);
        visit("operands", value.operands);
        visit("isInverse", value.isInverse);
    }
};

template <>
struct cbor::Fields<Cell> {
    static void of(auto& visit, auto& value) {
        visit("column", value.column);
        visit("name", value.name);
        visit("holdsLabels", value.holdsLabels);
    }
};

/// As its text, with the cells that it was read on.
template <>
struct cbor::Packed<IndexedRule> {
    static QCborValue write(const IndexedRule& rule) {
        return QCborArray{cbor::write(indexedText(rule)), cbor::write(rule.cells)};
    }
    static void read(const QCborValue& stored, IndexedRule& rule) {
        std::string text;
        std::vector<Cell> cells;
        cbor::read(stored[0], text);
        cbor::read(stored[1], cells);
        Scanner scanner(text);
        rule = *readIndexed(scanner, CellIndex(std::move(cells)));
        require(isStatement(rule));
    }
};

template <>
struct cbor::Fields<Test> {
    static void of(auto& visit, auto& value) {
        visit("type", value.type);
        visit("left", value.left);
        visit("relation", value.relation);
        visit("right", value.right);
        visit("labels", value.labels);
        visit("tolerance", value.tolerance);
        visit("isRelative", value.isRelative);
        visit("indexed", value.indexed, addedLater);
    }
};

template <>
struct cbor::Fields<Law> {
    static void of(auto& visit, auto& value) {
        visit("type", value.type);
        visit("conditions", value.conditions);
        visit("tests", value.tests);
        visit("key", value.key);
        visit("value", value.value);
        visit("entries", value.entries);
    }
};

template <>
struct cbor::Fields<Line> {
    static void of(auto& visit, auto& value) {
        visit("id", value.id);
        visit("constraint", value.constraint);
    }
};

template <>
struct cbor::Fields<LossTerms> {
    static void of(auto& visit, auto& value) {
        visit("mean", value.mean);
        visit("border", value.border);
        visit("anchor", value.anchor);
        visit("penalty", value.penalty);
    }
};

template <>
struct cbor::Fields<Snapshot> {
    static void of(auto& visit, auto& value) {
        visit("epoch", value.epoch);
        visit("losses", value.losses);
    }
};

template <>
struct cbor::Fields<Finding> {
    static void of(auto& visit, auto& value) {
        visit("constraint", value.constraint);
        visit("kind", value.kind);
        visit("origin", value.origin);
        visit("id", value.id);
        visit("violations", value.violations);
        visit("rowsOn", value.rowsOn);
        visit("removes", value.removes);
        visit("risk", value.risk, addedLater);
        visit("isPinned", value.isPinned, addedLater);
        visit("isSharpBelow", value.isSharpBelow, addedLater);
        visit("isSharpAbove", value.isSharpAbove, addedLater);
        visit("law", value.law, addedLater);
        visit("applies", value.applies, addedLater);
        visit("gloss", value.gloss, addedLater);
        visit("wording", value.wording, addedLater);
        visit("title", value.title, addedLater);
        visit("note", value.note, addedLater);
    }
};

template <>
struct cbor::Fields<Result> {
    static void of(auto& visit, auto& value) {
        visit("findings", value.findings);
        visit("laws", value.laws, addedLater);
        visit("notes", value.notes);
        visit("stopped", value.stopped);
        visit("isRefined", value.isRefined);

        visit("setAside", value.setAside);
        visit("coverage", value.coverage);
        visit("heads", value.network.lines);
        visit("bounds", value.network.bounds);
        visit("boundsFoundByHeads", value.network.boundsFound);
        visit("wantsCurves", value.offers.curves, addedLater);
        visit("wantsRegions", value.offers.regions, addedLater);
        visit("readSeconds", value.seconds.read);
        visit("trainSeconds", value.seconds.train);
        visit("refineSeconds", value.seconds.refine);
    }
};

template <>
struct cbor::Fields<Objective> {
    static void of(auto& visit, auto& value) {
        visit("form", value.form);
        visit("constant", value.constant);
        visit("maximises", value.maximises);
    }
};

template <>
struct cbor::Fields<RowMarks> {
    static void of(auto& visit, auto& value) {
        visit("excluded", value.excluded);
        visit("trusted", value.trusted);
        visit("infeasible", value.infeasible);
    }
};

template <>
struct cbor::Fields<KeptResult> {
    static void of(auto& visit, auto& value) {
        visit("constraints", value.constraints);
        visit("coverage", value.coverage);
    }
};

template <>
struct cbor::Fields<Edits> {
    static void of(auto& visit, auto& value) {
        visit("own", value.own);
        visit("deleted", value.deleted);
        visit("unwanted", value.unwanted);
        visit("muted", value.muted);
        visit("unwantedLaws", value.unwantedLaws, addedLater);
        visit("mutedLaws", value.mutedLaws, addedLater);
        visit("objective", value.objective);
        visit("supposed", value.supposed, addedLater);
        visit("leeway", value.leeway, addedLater);
        visit("kept", value.kept);
        visit("start", value.start);
    }
};

} // namespace fenceline
