#include "engine/geometry/lp.h"

#include "engine/base/error.h"
#include "engine/base/stop.h"

#include <glpk.h>

#include <cmath>
#include <csetjmp>

namespace fenceline {
namespace {

/// GLPK counts from 1.
int ordinal(std::size_t index) {
    return static_cast<int>(index) + 1;
}

int typeOf(double low, double high) {
    if (std::isfinite(low) && std::isfinite(high))
        return low == high ? GLP_FX : GLP_DB;
    if (std::isfinite(high))
        return GLP_UP;
    return std::isfinite(low) ? GLP_LO : GLP_FR;
}

void requireValid(const Form& form, std::size_t width) {
    std::size_t next = 0;
    for (const Term& term : form) {
        if (term.column < next || term.column >= width || !std::isfinite(term.coefficient))
            throw Error("A constraint has a term that is repeated, unknown or not finite.");
        next = term.column + 1;
    }
}

/// GLPK keeps one for each thread, and leaves it to the thread to free. Its problems go with it.
thread_local std::shared_ptr<void> environment;

/// Where GLPK would abort the process, this returns false. Its manual prescribes the jump, after which the
/// environment must go. The jump calls no destructor, so the work must own nothing.
template <typename Work>
bool survives(const Work& work) {
    if (environment.use_count() == 0) {
        environment = {nullptr, [](void*) { glp_free_env(); }};
        glp_term_out(GLP_OFF);
        glp_term_hook([](void*, const char*) { return 1; }, nullptr);
    }
    std::jmp_buf landing;
    glp_error_hook([](void* place) { std::longjmp(*static_cast<std::jmp_buf*>(place), 1); }, &landing);
    if (setjmp(landing) != 0) {
        environment.reset();
        return false;
    }
    work();
    glp_error_hook(nullptr, nullptr);
    return true;
}

void searchWholeNumbers(glp_prob* problem, double seconds) {
    glp_iocp settings;
    glp_init_iocp(&settings);
    settings.tm_lim = static_cast<int>(1000 * seconds);
    settings.cb_func = [](glp_tree* tree, void* /*info*/) {
        if (isStopAsked())
            glp_ios_terminate(tree);
    };
    glp_intopt(problem, &settings);
}

/// Returns GLPK's status.
int solve(glp_prob* problem, double seconds) {
    glp_smcp settings;
    glp_init_smcp(&settings);
    settings.it_lim = 20000;
    settings.tol_bnd = 1e-10;
    settings.tol_dj = 1e-10;
    if (glp_simplex(problem, &settings) != 0) {
        glp_std_basis(problem);
        if (glp_simplex(problem, &settings) != 0)
            return GLP_UNDEF;
    }
    if (glp_get_status(problem) != GLP_OPT || glp_get_num_int(problem) == 0)
        return glp_get_status(problem);
    searchWholeNumbers(problem, seconds);
    return glp_mip_status(problem);
}

} // namespace

LinearProgram::LinearProgram(std::size_t width, std::span<const HalfSpace> sides)
    : isWhole_(width), bounds_(width, {-infinity, infinity}) {
    for (const HalfSpace& side : sides) {
        requireValid(side.form, width);
        Row& row = rows_.emplace_back(Row{.limit = side.limit});
        for (const Term& term : side.form) {
            row.columns.push_back(ordinal(term.column));
            row.coefficients.push_back(term.coefficient);
        }
    }
}

LinearProgram::~LinearProgram() {
    if (isLoaded())
        glp_delete_prob(problem_);
}

void LinearProgram::setLimit(std::size_t side, double limit) {
    rows_.at(side).limit = limit;
    if (isLoaded())
        loadLimit(side);
}

void LinearProgram::requireWhole(std::size_t column) {
    isWhole_.at(column) = true;
}

double LinearProgram::price(std::size_t side) const {
    return isLoaded() ? glp_get_row_dual(problem_, ordinal(side)) : 0;
}

void LinearProgram::load() {
    problem_ = glp_create_prob();
    environment_ = environment;
    glp_set_obj_dir(problem_, GLP_MAX);
    for (const auto& [low, high] : bounds_)
        glp_set_col_bnds(problem_, glp_add_cols(problem_, 1), typeOf(low, high), low, high);
    for (std::size_t side = 0; side < rows_.size(); ++side) {
        const Row& row = rows_[side];
        glp_set_mat_row(problem_, glp_add_rows(problem_, 1), static_cast<int>(row.columns.size()) - 1,
                        row.columns.data(), row.coefficients.data());
        loadLimit(side);
    }
    glp_scale_prob(problem_, GLP_SF_AUTO);
}

void LinearProgram::loadLimit(std::size_t side) {
    const double limit = rows_[side].limit;
    glp_set_row_bnds(problem_, ordinal(side), typeOf(-infinity, limit), 0, limit);
}

Optimum LinearProgram::maximise(const Form& objective) {
    stopIfAsked();
    requireValid(objective, isWhole_.size());
    int status = GLP_UNDEF;
    const bool hasEnded = survives([&] {
        if (!isLoaded())
            load();
        for (std::size_t column = 0; column < isWhole_.size(); ++column) {
            glp_set_obj_coef(problem_, ordinal(column), 0);
            glp_set_col_kind(problem_, ordinal(column), isWhole_[column] ? GLP_IV : GLP_CV);
        }
        for (const Term& term : objective)
            glp_set_obj_coef(problem_, ordinal(term.column), term.coefficient);
        status = solve(problem_, seconds_);
    });
    if (!hasEnded || (status != GLP_OPT && status != GLP_FEAS))
        return {status == GLP_NOFEAS ? -infinity : infinity, {}, status == GLP_NOFEAS || status == GLP_UNBND};
    const bool hasWholes = glp_get_num_int(problem_) > 0;
    Optimum optimum{(hasWholes ? glp_mip_obj_val : glp_get_obj_val)(problem_), {}, status == GLP_OPT};
    for (std::size_t column = 0; column < isWhole_.size(); ++column)
        optimum.point.push_back((hasWholes ? glp_mip_col_val : glp_get_col_prim)(problem_, ordinal(column)));
    return optimum;
}

} // namespace fenceline
