"""Standard calculations, each with its parts, hints, worked code and known mistakes."""

# ruff: noqa: F401
from mlrlearn.exercises.recipes.checking import (
    correlations,
    largest_residual,
    most_influential,
    normality,
    one_row,
    standardized_residuals,
)
from mlrlearn.exercises.recipes.choosing import (
    adjusted_r_squared,
    best_subset,
    criteria,
    prediction_error,
)
from mlrlearn.exercises.recipes.collinearity import inflation, proxy, strongest_pair
from mlrlearn.exercises.recipes.estimation import (
    design_size,
    error_variance,
    estimates,
    fitted_values,
    likelihood,
    log_ratio,
    standard_errors,
)
from mlrlearn.exercises.recipes.f_tests import (
    joint_test,
    overall_f,
    partial_f,
    r_squared,
    sequential,
    sums_of_squares,
)
from mlrlearn.exercises.recipes.normal import (
    conditional,
    density,
    linear_combination,
    quadratic_form,
)
from mlrlearn.exercises.recipes.prediction import (
    extrapolation,
    log_prediction,
    mean_interval,
    prediction_interval,
)
from mlrlearn.exercises.recipes.remedies.groups import (
    marginal_means,
    scheffe_interval,
    tukey_interval,
)
from mlrlearn.exercises.recipes.remedies.validation import (
    cross_validation,
    holdout,
    lasso,
    lasso_penalty,
    ridge,
    stepwise_search,
    validated_search,
)
from mlrlearn.exercises.recipes.remedies.variances import (
    bootstrap_error,
    breusch_pagan,
    group_weights,
    robust_error,
)
from mlrlearn.exercises.recipes.t_tests import (
    difference,
    interval,
    intervals,
    power,
    significant,
    slope,
    standardized_slopes,
    t_test,
)
