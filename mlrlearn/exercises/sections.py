"""The sections of the lectures, which exercises and mistakes point to."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from mlrlearn.errors import unknown
from mlrlearn.text import anchor

LECTURES = {
    1: "01_linear_model",
    2: "02_multivariate_normal",
    3: "03_maximum_likelihood",
    4: "04_estimating_the_variance",
    5: "05_sampling_distributions",
    6: "06_t_tests_and_intervals",
    7: "07_variation_and_f_tests",
    8: "08_prediction",
    9: "09_checking_the_model",
    10: "10_comparing_models",
    11: "11_multicollinearity",
    12: "12_unequal_variances",
    13: "13_dependent_errors",
    14: "14_transformations_and_curves",
    15: "15_bootstrap",
    16: "16_comparing_groups",
    17: "17_validating_a_model",
    18: "18_shrinkage",
}


@dataclass(frozen=True)
class Section:
    """A `##` heading of a numbered lecture.

    >>> section = Section(4, "The unbiased estimator")
    >>> print(section)
    lecture 4, “The unbiased estimator”
    >>> section.address("../lectures")
    '../lectures/04_estimating_the_variance.ipynb#The-unbiased-estimator'
    """

    lecture: int
    heading: str

    def __post_init__(self) -> None:
        if self.lecture not in LECTURES:
            raise unknown('There is no lecture "{name}".', self.lecture, LECTURES)

    def __str__(self) -> str:
        return f"lecture {self.lecture}, “{self.heading}”"

    def address(self, lectures: str) -> str:
        """Give the link that JupyterLab follows to this section, from the lectures' folder."""
        return f"{lectures}/{LECTURES[self.lecture]}.ipynb#{anchor(self.heading)}"


@dataclass(frozen=True)
class Reading:
    """An instructor's own material, at a web address or a path from the student's notebook."""

    title: str
    url: str

    def __str__(self) -> str:
        return self.title

    def address(self, lectures: str) -> str:
        """Give the link, which does not depend on where the lectures are."""
        return self.url


Citation = Section | Reading | None

SECTIONS = {
    "model": Section(1, "The model"),
    "design_matrix": Section(1, "The design matrix"),
    "held_fixed": Section(1, "Others held fixed"),
    "factors": Section(1, "Factors and transforms"),
    "random_vectors": Section(2, "Random vectors"),
    "density": Section(2, "The density"),
    "linear_maps": Section(2, "Linear maps"),
    "conditionals": Section(2, "Marginals and conditionals"),
    "quadratic_forms": Section(2, "Quadratic forms"),
    "likelihood": Section(3, "The likelihood"),
    "normal_equations": Section(3, "The normal equations"),
    "hat_matrix": Section(3, "The hat matrix"),
    "rank_deficiency": Section(3, "Rank deficiency"),
    "mle_of_variance": Section(4, "The maximum likelihood estimator"),
    "expected_sse": Section(4, "The expected sum of squares"),
    "unbiased_estimator": Section(4, "The unbiased estimator"),
    "moments": Section(5, "Mean and variance of the estimator"),
    "exact_distributions": Section(5, "Exact distributions"),
    "gauss_markov": Section(5, "The Gauss-Markov theorem"),
    "standard_errors": Section(6, "Standard errors"),
    "confidence_intervals": Section(6, "Confidence intervals"),
    "t_test": Section(6, "The t test"),
    "p_value": Section(6, "What a p-value means"),
    "comparing_slopes": Section(6, "Comparing slopes"),
    "power": Section(6, "Power"),
    "splitting_variation": Section(7, "Splitting the variation"),
    "share_explained": Section(7, "The share explained"),
    "overall_f": Section(7, "The overall F test"),
    "partial_f": Section(7, "The partial F test"),
    "sequential_ss": Section(7, "Sequential sums of squares"),
    "ellipse": Section(7, "The confidence ellipse"),
    "point_prediction": Section(8, "The point prediction"),
    "mean_interval": Section(8, "An interval for the mean"),
    "new_response": Section(8, "An interval for a new response"),
    "extrapolation": Section(8, "Hidden extrapolation"),
    "log_prediction": Section(8, "Predicting on a log scale"),
    "look_at_data": Section(9, "Look at the data"),
    "standardised_residuals": Section(9, "Standardised residuals"),
    "leaving_out": Section(9, "Leaving one row out"),
    "residual_plots": Section(9, "Residual plots"),
    "normality": Section(9, "Checking normality"),
    "influence": Section(9, "Leverage and influence"),
    "transforming": Section(9, "Transforming the response"),
    "fit_never_worse": Section(10, "Why the fit never gets worse"),
    "adjusted_r2": Section(10, "Adjusted R-squared"),
    "aic_and_bic": Section(10, "AIC and BIC"),
    "prediction_error": Section(10, "Estimating the error of prediction"),
    "all_subsets": Section(10, "All subsets"),
    "correlated_predictors": Section(11, "Correlated predictors"),
    "variance_inflation": Section(11, "Variance inflation"),
    "proxies": Section(11, "Proxies"),
    "unequal_variances": Section(12, "What goes wrong"),
    "breusch_pagan": Section(12, "Testing for unequal variances"),
    "weighted": Section(12, "Weighted least squares"),
    "sandwich": Section(12, "The sandwich"),
    "dependent_errors": Section(13, "What goes wrong"),
    "durbin_watson": Section(13, "Testing for dependence"),
    "gls": Section(13, "Generalised least squares"),
    "clusters": Section(13, "Clusters"),
    "box_cox": Section(14, "The Box-Cox transformation"),
    "polynomials": Section(14, "Polynomials and splines"),
    "lack_of_fit": Section(14, "Lack of fit"),
    "resampling_rows": Section(15, "Resampling rows"),
    "resampling_residuals": Section(15, "Resampling residuals"),
    "permutation": Section(15, "Permutation tests"),
    "one_factor": Section(16, "One factor"),
    "contrasts": Section(16, "Contrasts"),
    "many_comparisons": Section(16, "Many comparisons"),
    "two_factors": Section(16, "Two factors"),
    "unequal_groups": Section(16, "Unequal group sizes"),
    "test_set": Section(17, "A test set"),
    "cross_validation": Section(17, "Cross-validation"),
    "stepwise": Section(17, "Stepwise search"),
    "leakage": Section(17, "Leakage"),
    "ridge": Section(18, "Ridge regression"),
    "lasso": Section(18, "The lasso"),
    "choosing_penalty": Section(18, "Choosing the penalty"),
}


def cited(text: str, url: str) -> Section | Reading:
    """Tell what a link in a solution notebook points to.

    >>> cited("ενότητα 6", "../../lectures/06_t_tests_and_intervals.ipynb#What-a-p-value-means")
    Section(lecture=6, heading='What a p-value means')
    """
    file, _, place = unquote(url).partition("#")
    for lecture, name in LECTURES.items():
        if place and file.endswith(f"lectures/{name}.ipynb"):
            known = {anchor(one.heading): one.heading for one in SECTIONS.values()}
            return Section(lecture, known.get(place, place.replace("-", " ")))
    return Reading(text, url.removeprefix("../"))


def nearby_lectures() -> str | None:
    """Find the lectures from the folder of the running notebook, if it is in a copy of the course.

    >>> nearby_lectures() in ("lectures", "../lectures", "../../lectures", None)
    True
    """
    folders = ("lectures", "../lectures", "../../lectures")
    return next((folder for folder in folders if Path(folder).is_dir()), None)
