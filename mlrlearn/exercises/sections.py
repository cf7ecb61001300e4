"""The sections of the lectures, which exercises and mistakes point to."""

from dataclasses import dataclass
from pathlib import Path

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


def nearby_lectures() -> str | None:
    """Find the lectures from the folder of the running notebook, if it is in a copy of the course.

    >>> nearby_lectures() in ("lectures", "../lectures", "../../lectures", None)
    True
    """
    folders = ("lectures", "../lectures", "../../lectures")
    return next((folder for folder in folders if Path(folder).is_dir()), None)
