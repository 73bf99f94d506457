#include "engine/geometry/lp.h"

#include "engine/base/error.h"
#include "engine/base/stop.h"

#include <glpk.h>

#include <cmath>

namespace fenceline {
namespace {

/// GLPK counts from 1.
int ordinal(std::size_t index) {
    return static_cast<int>(index) + 1;
}

/// GLPK aborts the process on arguments that it does not like.
void requireValid(const Form& form, std::size_t width) {
    std::size_t next = 0;
    for (const Term& term : form) {
        if (term.column < next || term.column >= width || !std::isfinite(term.coefficient))
            throw Error("A constraint has a term that is repeated, unknown or not finite.");
        next = term.column + 1;
    }
}

/// GLPK keeps an environment for each thread, and leaves it to the thread to free.
glp_prob* createProblem() {
    thread_local const std::shared_ptr<void> environment(nullptr, [](void*) { glp_free_env(); });
    glp_term_out(GLP_OFF);
    return glp_create_prob();
}

} // namespace

LinearProgram::LinearProgram(std::size_t width, std::span<const HalfSpace> sides)
    : problem_(createProblem(), glp_delete_prob), width_(width) {
    glp_prob* problem = problem_.get();
    glp_set_obj_dir(problem, GLP_MAX);
    for (std::size_t column = 0; column < width; ++column)
        glp_set_col_bnds(problem, glp_add_cols(problem, 1), GLP_FR, 0, 0);
    for (std::size_t side = 0; side < sides.size(); ++side) {
        requireValid(sides[side].form, width);
        std::vector<int> columns{0};
        std::vector<double> coefficients{0};
        for (const Term& term : sides[side].form) {
            columns.push_back(ordinal(term.column));
            coefficients.push_back(term.coefficient);
        }
        glp_set_mat_row(problem, glp_add_rows(problem, 1), static_cast<int>(sides[side].form.size()),
                        columns.data(), coefficients.data());
        setLimit(side, sides[side].limit);
    }
    glp_scale_prob(problem, GLP_SF_AUTO);
}

void LinearProgram::setLimit(std::size_t side, double limit) {
    glp_set_row_bnds(problem_.get(), ordinal(side), std::isfinite(limit) ? GLP_UP : GLP_FR, 0, limit);
}

void LinearProgram::requireWhole(std::size_t column) {
    glp_set_col_kind(problem_.get(), ordinal(column), GLP_IV);
}

double LinearProgram::price(std::size_t side) const {
    return glp_get_row_dual(problem_.get(), ordinal(side));
}

Optimum LinearProgram::searchWholeNumbers() {
    glp_prob* problem = problem_.get();
    glp_iocp settings;
    glp_init_iocp(&settings);
    settings.tm_lim = 250;
    settings.cb_func = [](glp_tree* tree, void* /*info*/) {
        if (isStopAsked())
            glp_ios_terminate(tree);
    };
    glp_intopt(problem, &settings);
    const int status = glp_mip_status(problem);
    if (status != GLP_OPT && status != GLP_FEAS)
        return {status == GLP_NOFEAS ? -infinity : infinity, {}, status == GLP_NOFEAS};
    Optimum optimum{glp_mip_obj_val(problem), std::vector<double>(width_), status == GLP_OPT};
    for (std::size_t column = 0; column < width_; ++column)
        optimum.point[column] = glp_mip_col_val(problem, ordinal(column));
    return optimum;
}

Optimum LinearProgram::maximise(const Form& objective) {
    stopIfAsked();
    requireValid(objective, width_);
    glp_prob* problem = problem_.get();
    for (std::size_t column = 0; column < width_; ++column)
        glp_set_obj_coef(problem, ordinal(column), 0);
    for (const Term& term : objective)
        glp_set_obj_coef(problem, ordinal(term.column), term.coefficient);

    glp_smcp settings;
    glp_init_smcp(&settings);
    settings.it_lim = 20000;
    settings.tol_bnd = 1e-10;
    settings.tol_dj = 1e-10;
    if (glp_simplex(problem, &settings) != 0) {
        glp_std_basis(problem);
        if (glp_simplex(problem, &settings) != 0)
            return {infinity, {}, false};
    }
    if (glp_get_status(problem) != GLP_OPT)
        return {glp_get_status(problem) == GLP_NOFEAS ? -infinity : infinity};
    if (glp_get_num_int(problem) > 0)
        return searchWholeNumbers();
    Optimum optimum{glp_get_obj_val(problem), std::vector<double>(width_)};
    for (std::size_t column = 0; column < width_; ++column)
        optimum.point[column] = glp_get_col_prim(problem, ordinal(column));
    return optimum;
}

} // namespace fenceline
