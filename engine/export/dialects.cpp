#include "engine/export/dialects.h"

namespace fenceline {
namespace {

constexpr Pattern relation(std::string_view text) {
    return {text, "", Rank::Compare, Rank::Add};
}

/// With a sum in a place where a sum needs no brackets.
constexpr Pattern ofSum(std::string_view text) {
    return {text, "", Rank::Atom, Rank::Add};
}

constexpr Pattern ofFactors(std::string_view text) {
    return {text, "", Rank::Atom, Rank::Power};
}

const Dialect& infixDialect() {
    static const Dialect dialect{{"<", relation("{} < {}")},   {"<=", relation("{} <= {}")},
                                 {"=", relation("{} = {}")},   {"!=", relation("{} != {}")},
                                 {">=", relation("{} >= {}")}, {">", relation("{} > {}")}};
    return dialect;
}

const Dialect& miniZincDialect() {
    static const Dialect dialect = amended({{"and", {"{}", " /\\ ", Rank::And, Rank::Not}},
                                            {"or", {"{}", " \\/ ", Rank::Or, Rank::And}},
                                            {"not", {"not {}", "", Rank::Not, Rank::Atom}},
                                            {"implies", {"{} -> {}", "", Rank::Conditional, Rank::Or}},
                                            {"if", {"if {} then {} else {} endif"}},
                                            {"true", {"true"}},
                                            {"false", {"false"}},
                                            {"abs", {"abs({})"}},
                                            {"min", {"min([{}])", ", "}},
                                            {"max", {"max([{}])", ", "}}},
                                           infixDialect());
    return dialect;
}

} // namespace

Dialect amended(Dialect changes, const Dialect& base) {
    changes.insert(base.begin(), base.end());
    return changes;
}

const Dialect& sqlDialect() {
    // A whole number is multiplied by 1.0, since SQLite divides two of them without a remainder.
    static const Dialect dialect =
        amended({{"and", {"{}", " AND ", Rank::And, Rank::Not}},
                 {"or", {"{}", " OR ", Rank::Or, Rank::And}},
                 {"not", {"NOT {}", "", Rank::Not, Rank::Atom}},
                 {"implies", {"NOT ({}) OR {}", "", Rank::Or, Rank::Or}},
                 {"if", {"iif({}, {}, {})"}},
                 {"true", {"TRUE"}},
                 {"false", {"FALSE"}},
                 {"null", {"NULL"}},
                 {"same", relation("{} = {}")},
                 {"different", relation("{} != {}")},
                 {"abs", {"abs({})"}},
                 {"min", {"min({})", ", "}},
                 {"max", {"max({})", ", "}},
                 {"div", ofFactors("trunc({}/{}*1.00000000000001)")},
                 {"power", {"pow({}, {})"}},
                 {"floor", ofSum("floor({} + 1e-9)")},
                 {"significant", ofSum("CAST(printf('%.*e', CAST({1} - 1 AS INT), {0}) AS REAL)")},
                 {"sin", {"sin({})"}},
                 {"exp", {"exp({})"}},
                 {"log", {"ln({})"}},
                 {"sqrt", {"sqrt({})"}},
                 {"year", ofSum("CAST(strftime('%Y', floor({} + 1e-9) + 2440587.5) AS REAL)")},
                 {"month", ofSum("CAST(strftime('%m', floor({} + 1e-9) + 2440587.5) AS REAL)")},
                 {"day", ofSum("CAST(strftime('%d', floor({} + 1e-9) + 2440587.5) AS REAL)")},
                 {"length", {"(1.0*length({}))"}},
                 {"join", {"({})", " || "}},
                 {"text", ofSum("printf('%.15g', {} + 0.0)")},
                 {"matches", {"({} REGEXP ('^(' || {} || ')$'))"}},
                 {"previous", {"lag({0}) OVER ({1} ORDER BY {2})"}},
                 {"first", {"first_value({0}) OVER ({1} ORDER BY ({0}) IS NULL, {2})"}},
                 {"running_total", {"total({0}) OVER ({1} ORDER BY {2})"}},
                 {"total", {"total({0}) OVER ({1})"}},
                 {"mean", {"avg({0}) OVER ({1})"}},
                 {"rank", {"iif(({0}) IS NULL, NULL, 1.0*rank() OVER ({1} ORDER BY {0} DESC))"}}},
                infixDialect());
    return dialect;
}

const Dialect& pythonDialect() {
    static const Dialect dialect = amended(
        {{"=", relation("{} == {}")},
         {"and", {"{}", " and ", Rank::And, Rank::Not}},
         {"or", {"{}", " or ", Rank::Or, Rank::And}},
         {"not", {"not {}", "", Rank::Not, Rank::Atom}},
         {"implies", {"not ({}) or {}", "", Rank::Or, Rank::Or}},
         {"if", {"{1} if {0} else {2}", "", Rank::Conditional, Rank::Or}},
         {"true", {"True"}},
         {"false", {"False"}},
         {"null", {"None"}},
         {"same", relation("{} == {}")},
         {"different", relation("{} != {}")},
         {"abs", {"abs({})"}},
         {"min", {"min({})", ", "}},
         {"max", {"max({})", ", "}},
         {"div", ofFactors("int(Fraction({})/{})")},
         {"power", {"call(math.pow, {}, {})"}},
         {"floor", ofSum("math.floor({} + 1e-9)")},
         {"significant", ofSum(R"(exact("%.*e" % (int({1}) - 1, {0})))")},
         {"sin", {"call(math.sin, {})"}},
         {"exp", {"call(math.exp, {})"}},
         {"log", {"call(math.log, {})"}},
         {"sqrt", {"call(math.sqrt, {})"}},
         {"year", ofSum("(datetime(1970, 1, 1) + timedelta(math.floor({} + 1e-9))).year")},
         {"month", ofSum("(datetime(1970, 1, 1) + timedelta(math.floor({} + 1e-9))).month")},
         {"day", ofSum("(datetime(1970, 1, 1) + timedelta(math.floor({} + 1e-9))).day")},
         {"length", {"len({})"}},
         {"join", {"({})", " + ", Rank::Atom, Rank::Add}},
         {"text", ofSum(R"(("%.15g" % ({} + 0.0)))")},
         {"matches", {"bool(re.fullmatch({1}, {0}, re.ASCII))"}},
         {"previous", {"lambda values: [None] + values"}},
         {"first", {"lambda values: (known(values) or [None])[:1] * len(values)"}},
         {"running_total", {"lambda values: accumulate(value or 0 for value in values)"}},
         {"total", {"lambda values: [sum(known(values))] * len(values)"}},
         {"mean",
          {"lambda values: [sum(known(values)) / Fraction(len(known(values))) if known(values) else "
           "None] * len(values)"}},
         {"rank",
          {"lambda values: map(dict(list(zip(sorted(known(values), reverse=True), count(1)))[::-1]).get, "
           "values)"}}},
        infixDialect());
    return dialect;
}

const Dialect& spreadsheetDialect() {
    // AND works out all of its parts, also those after a guard that fails.
    static const Dialect dialect{{"<", relation("{}<{}")},
                                 {"<=", relation("{}<={}")},
                                 {"=", relation("{}={}")},
                                 {"!=", relation("{}<>{}")},
                                 {">=", relation("{}>={}")},
                                 {">", relation("{}>{}")},
                                 {"and", {"IFERROR(AND({}),FALSE)", ","}},
                                 {"or", {"OR({})", ","}},
                                 {"not", {"NOT({})"}},
                                 {"implies", {"IF({},{},TRUE)"}},
                                 {"if", {"IF({},{},{})"}},
                                 {"true", {"TRUE"}},
                                 {"false", {"FALSE"}},
                                 {"same", {"EXACT({},{})"}},
                                 {"different", {"NOT(EXACT({},{}))"}},
                                 {"sum", {"SUM({})", ","}},
                                 {"abs", {"ABS({})"}},
                                 {"min", {"MIN({})", ","}},
                                 {"max", {"MAX({})", ","}},
                                 {"div", ofFactors("TRUNC({}/{}*1.00000000000001)")},
                                 {"power", {"POWER({},{})"}},
                                 {"floor", ofSum("INT({}+1e-9)")},
                                 {"sin", {"SIN({})"}},
                                 {"exp", {"EXP({})"}},
                                 {"log", {"LN({})"}},
                                 {"sqrt", {"SQRT({})"}},
                                 {"year", {"YEAR({})"}},
                                 {"month", {"MONTH({})"}},
                                 {"day", {"DAY({})"}},
                                 {"weekday", {"WEEKDAY({},2)"}},
                                 {"length", {"LEN({})"}},
                                 {"join", {"CONCATENATE({})", ","}},
                                 {"text", ofSum(R"(({}&""))")}};
    return dialect;
}

const Dialect& smtLibDialect() {
    static const Dialect dialect{{"+", {"(+ {})", " "}},
                                 {"-", {"(- {})"}},
                                 {"*", {"(* {})", " "}},
                                 {"/", {"(/ 1.0 {})"}},
                                 {"<", {"(< {} {})"}},
                                 {"<=", {"(<= {} {})"}},
                                 {"=", {"(= {} {})"}},
                                 {"!=", {"(distinct {} {})"}},
                                 {">=", {"(>= {} {})"}},
                                 {">", {"(> {} {})"}},
                                 {"and", {"(and {})", " "}},
                                 {"or", {"(or {})", " "}},
                                 {"not", {"(not {})"}},
                                 {"implies", {"(=> {} {})"}},
                                 {"if", {"(ite {} {} {})"}},
                                 {"true", {"true"}},
                                 {"false", {"false"}},
                                 {"abs", {"(let ((x {})) (ite (< x 0.0) (- x) x))"}},
                                 {"min", {"(let ((x {}) (y {})) (ite (< x y) x y))"}},
                                 {"max", {"(let ((x {}) (y {})) (ite (> x y) x y))"}},
                                 {"floor", {"(to_real (to_int (+ {} 0.000000001)))"}}};
    return dialect;
}

const Dialect& latexDialect() {
    static const Dialect dialect{{"*", {"{}", R"(\,)", Rank::Multiply}},
                                 {"/", {R"(\frac{{1}}{{{}}})"}},
                                 {"power", {"{}^{}", "", Rank::Power, Rank::Atom}},
                                 {"sin", {R"(\sin({}))"}},
                                 {"exp", {R"(\exp({}))"}},
                                 {"log", {R"(\ln({}))"}},
                                 {"sqrt", {R"(\sqrt{{{}}})"}},
                                 {"sigmoid", {R"(\sigma({}))"}}};
    return dialect;
}

const Dialect& lpDialect() {
    static const Dialect dialect{{"*", {"{}", " ", Rank::Multiply}}};
    return dialect;
}

const Dialect& miniZincIntegerDialect() {
    static const Dialect dialect = amended({{"same", relation("{} = {}")},
                                            {"different", relation("{} != {}")},
                                            {"div", {"{} div {}", "", Rank::Multiply, Rank::Power}},
                                            {"mod", {"{} mod {}", "", Rank::Multiply, Rank::Power}},
                                            {"power", {"pow({}, {})"}}},
                                           miniZincDialect());
    return dialect;
}

const Dialect& miniZincLawDialect() {
    // The model defines one_over and floor_of. Gecode works out no bounds for a quotient across 0.
    static const Dialect dialect = amended({{"/", {"one_over({})"}},
                                            {"floor", {"floor_of({})"}},
                                            {"log", {"max(-1e3, min(ln(max({}, 1e-300)), 1e3))"}},
                                            {"sqrt", {"sqrt(max({}, 0.0))"}}},
                                           miniZincCurveDialect(true));
    return dialect;
}

const Dialect& miniZincCurveDialect(bool isGuarded) {
    // Gecode has no power of a float, and refuses a sum with an exp or ln whose bounds MiniZinc cannot work
    // out.
    static const Dialect plain = amended({{"sin", {"sin({})"}},
                                          {"exp", {"exp({})"}},
                                          {"log", {"ln({})"}},
                                          {"sqrt", {"sqrt({})"}},
                                          {"sigmoid", {"(1/(1 + max(0.0, min(exp(-({})), 1e100))))"}}},
                                         miniZincDialect());
    // It works out none from an integer variable or from a sum, nor for a quotient across a pole.
    static const Dialect guarded = amended({{"exp", {"max(0.0, min(exp({}), 1e100))"}},
                                            {"log", {"max(-1e3, min(ln({}), 1e3))"}},
                                            {"/", {"(({0})/max(({0})*({0}), 1e-100))"}}},
                                           plain);
    return isGuarded ? guarded : plain;
}

} // namespace fenceline
