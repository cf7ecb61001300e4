"""A recipe: a calculation with its parts, hints and known mistakes, which needs only a question."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from mlrlearn.errors import MlrError, listing, unknown
from mlrlearn.exercises.answers.forms import End, Form, Interval, Labelled, Parts
from mlrlearn.exercises.definition import Exercise, Mistake, Source, Study, evaluate
from mlrlearn.exercises.recipes.known import known
from mlrlearn.exercises.sections import SECTIONS, Citation
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import lm, options, refit

OfFit = Callable[[Fit], Parts]


@dataclass(frozen=True, eq=False, kw_only=True)
class Recipe(Exercise):
    """An exercise that has no number or title yet. Recipes add up to one with all their parts.

    `code` works it out: each step is a variable and its expression, and each part is a variable.

    >>> from mlrlearn.exercises import recipes
    >>> recipe = recipes.r_squared(fit) + recipes.estimates(fit).only("df")
    >>> print(recipe.worked())
    fit = mlr.lm("taste ~ H2S + Lactic", lab.data)
    r2 = fit.ssr / fit.sst
    df = fit.df_resid
    """

    number: int = 0
    title: str = ""
    section: Citation = None
    hints: Sequence[str] = ()
    code: Sequence[tuple[str, str]] = ()
    formula: str = ""

    def __add__(self, other: "Recipe") -> "Recipe":
        if shared := self.parts.keys() & other.parts.keys():
            raise MlrError(f"Both recipes have the parts {listing(shared)}. Use `.renamed()`.")
        same_fit = dict(self.code).get("fit") == dict(other.code).get("fit")
        return Recipe(
            {**self.parts, **other.parts},
            _both(self.right, other.right),
            _merged(self.mistakes, other.mistakes),
            section=self.section or other.section,
            hints=[*self.hints, *other.hints],
            code=[*self.code, *(step for step in other.code if not same_fit or step[0] != "fit")],
            formula=self.formula or other.formula,
        )

    def only(self, *parts: str) -> "Recipe":
        """Ask for these parts alone."""
        return self._relabelled({part: part for part in parts})

    def renamed(self, **names: str) -> "Recipe":
        """Give parts other names, as in `renamed(p_value="p_joint")`."""
        return self._relabelled({part: part for part in self.parts} | names)

    def plus(self, *mistakes: Mistake) -> "Recipe":
        """Know these mistakes too."""
        return replace(self, mistakes=[*self.mistakes, *mistakes])

    def knowing(self, *ids: str) -> "Recipe":
        """Know these of the mistakes alone, such as those that can be made on paper."""
        known_ids = dict.fromkeys(one.id for one in self.mistakes)
        for id in set(ids) - known_ids.keys():
            raise unknown('The recipe knows no mistake "{name}".', id, known_ids)
        return replace(self, mistakes=[one for one in self.mistakes if one.id in ids])

    def entries(self, part: str, **labels: str) -> "Recipe":
        """Ask for entries of a labelled part, or ends of an interval, as parts of their own."""
        form, names = self.parts[part], list(labels)
        forms: dict[str, Form]
        if isinstance(form, Labelled):
            forms = dict.fromkeys(names, form.item)
        elif isinstance(form, Interval) and len(names) == 2:
            forms = dict(zip(names, map(End, reversed(names)), strict=True))
        else:
            raise MlrError(f"Name both ends of an interval, or labels of a table, for {part}.")

        def spread(parts: Parts) -> Parts:
            picked = {name: parts[part][label] for name, label in labels.items() if part in parts}
            return {name: value for name, value in parts.items() if name != part} | picked

        return replace(
            self._mapped(lambda source: lambda study: spread(evaluate(source, study))),
            parts={name: one for name, one in self.parts.items() if name != part} | forms,
            code=(),
        )

    def deriving(self, part: str, form: Form, compute: Callable[[Parts], object]) -> "Recipe":
        """Add a part that follows from the others, into which every mistake is carried."""

        def extended(source: Source) -> Source:
            def parts(study: Study) -> Parts:
                own = evaluate(source, study)
                right = study.once(self, lambda: evaluate(self.right, study))
                return {**own, part: compute({**right, **own})}

            return parts

        return replace(self._mapped(extended), parts={**self.parts, part: form}, code=())

    def mistaken_for(self, other: "Recipe", id: str = "wrong_model", **slots: object) -> "Recipe":
        """Know the right answer to another recipe as a mistake, by default the wrong model."""
        slots = {"given": other.formula, "asked": self.formula} | slots
        return self.plus(known(id, other.right, "", **slots))

    def on(self, change: Callable[[Study], Study]) -> "Recipe":
        """Compute everything from other data, such as the student's without one row."""

        def changed(source: Source) -> Source:
            return lambda study: evaluate(source, change(study))

        return replace(self._mapped(changed), code=())

    def worked(self) -> str:
        """Give the worked code."""
        return "\n".join(f"{variable} = {expression}" for variable, expression in self.code)

    def _relabelled(self, names: Mapping[str, str]) -> "Recipe":
        for part in names.keys() - self.parts.keys():
            raise unknown('The recipe has no part "{name}".', part, self.parts)

        def relabel(parts: Parts) -> Parts:
            return {names[part]: value for part, value in parts.items() if part in names}

        dropped = self.parts.keys() - names.keys()
        return replace(
            self._mapped(lambda source: lambda study: relabel(evaluate(source, study))),
            parts=relabel(self.parts),
            code=[(names.get(name, name), text) for name, text in self.code if name not in dropped],
        )

    def _mapped(self, change: Callable[[Source], Source]) -> "Recipe":
        mistakes = [replace(one, gives=change(one.gives)) for one in self.mistakes]
        return replace(self, right=change(self.right), mistakes=mistakes)


def of_fit(
    fit: Fit,
    section: str,
    hint: str,
    parts: Mapping[str, tuple[Form, str]],
    right: OfFit,
    mistakes: Iterable[tuple[str, OfFit]],
    *,
    any_errors: bool = False,
    **steps: str,
) -> Recipe:
    """Make a recipe from functions that are given the student's own fit of this model.

    Each part has a form and the expression that finds it. Each mistake has a known id, and is
    listed again for each further way in which it shows. `steps` are variables on the way.
    `any_errors` says that all this also holds for a weighted, AR(1) or robust fit.
    """
    if not any_errors:
        require_ordinary(fit)
    steps = {"fit": fitting(fit), **steps, **{part: code for part, (_, code) in parts.items()}}
    return Recipe(
        {part: form for part, (form, _) in parts.items()},
        refitted(fit, right),
        [known(id, refitted(fit, gives)) for id, gives in mistakes],
        section=SECTIONS[section],
        hints=[hint],
        code=list(steps.items()),
        formula=fit.formula,
    )


def require_ordinary(fit: Fit) -> None:
    """Refuse a fit for which the formulas of ordinary least squares do not hold."""
    if any(options(fit)):
        raise MlrError(
            f"This recipe is for ordinary least squares, and not for {fitting(fit, 'data')}. "
            "Write a Recipe of your own, in which study.fit(fit) keeps the fit's kind of errors."
        )


def require_coefficients(fit: Fit, *names: str) -> None:
    """Refuse a name that is not one of the fit's coefficients, and suggest the nearest."""
    for name in names:
        if name not in fit.coef.index:
            raise unknown('The model has no coefficient "{name}".', name, fit.coef.index)


def refitted(fit: Fit, compute: OfFit) -> Source:
    """Apply a function to the student's own fit of this model."""
    return lambda study: compute(study.fit(fit))


def with_columns(fit: Fit, columns: Iterable[str]) -> Fit:
    """Fit the same response and rows to an intercept and some of the columns of X."""
    table = {f"x{place}": fit.X[name] for place, name in enumerate(columns)}
    return lm("y ~ .", {"y": fit.y, **table})


def through_origin(compute: OfFit) -> OfFit:
    """Make a calculation forget the intercept."""
    return lambda fit: compute(refit(fit, fit.design.table, f"{fit.formula} - 1"))


def slopes(fit: Fit) -> list[str]:
    """List the coefficients other than the intercept."""
    return list(fit.coef.index.drop("Intercept", errors="ignore"))


def fitting(fit: Fit, data: str = "lab.data") -> str:
    """Write the call that makes a fit."""
    of_lm, of_robust = ([f"{k}={literal(v)}" for k, v in one.items()] for one in options(fit))
    call = f"mlr.lm({', '.join([literal(fit.formula), data, *of_lm])})"
    return f"{call}.robust({of_robust[0]})" if of_robust else call


def literal(value: object) -> str:
    """Write text, numbers and lists or dicts of them as Python, so that text stays text."""
    if isinstance(value, dict):
        return (
            "{" + ", ".join(f"{literal(key)}: {literal(one)}" for key, one in value.items()) + "}"
        )
    return repr(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)


def _both(first: Source, second: Source) -> Source:
    return lambda study: {**evaluate(first, study), **evaluate(second, study)}


def _merged(first: Sequence[Mistake], second: Sequence[Mistake]) -> list[Mistake]:
    """Join the mistakes that two recipes share, since one slip changes the parts of both."""
    pairs = [
        (a, b) for a in first for b in second if (a.id, a.explanation) == (b.id, b.explanation)
    ]
    paired = {one for pair in pairs for one in pair}
    alone = [one for one in (*first, *second) if one not in paired]
    return [*alone, *(replace(a, gives=_both(a.gives, b.gives)) for a, b in pairs)]
