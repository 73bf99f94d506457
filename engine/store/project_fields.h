#pragma once

#include "engine/store/cbor.h"
#include "engine/store/law_cbor.h"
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
        visit("wantsRegions", value.wantsRegions, addedLater);
        visit("straightBounds", value.straightBounds, addedLater);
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
        visit("deletedLaws", value.unwantedLaws, addedLater);
        visit("switchedOffLaws", value.mutedLaws, addedLater);
        visit("objective", value.objective);
        visit("supposed", value.supposed, addedLater);
        visit("leeway", value.leeway, addedLater);
        visit("kept", value.kept);
        visit("start", value.start);
    }
};

} // namespace fenceline
