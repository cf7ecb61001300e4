"""Each kind of lecture 7, solved from its printed text alone."""

import pytest

from tests.exercises.problems.reading import check_kind, decision


def anova_table(shown):
    ssr, sse, sst = (row[2] for row in shown.table()[1:])
    ssr, sse = (sst - sse, sse) if ssr == "?" else (ssr, sst - ssr)
    df1 = shown.predictors()
    df2 = shown.after("n =") - 1 - df1
    f = ssr * df2 / (sse * df1)
    rejects = decision(f, shown.f(0.05, df1, df2)) == "would be rare"
    conclusion = "at least one" if rejects else "do not show"
    return {"df1": df1, "df2": df2, "f": f, "conclusion": conclusion}


def summary_blanks(shown):
    rows = [row[1:] for row in shown.table()[1:]]
    (row,) = (row for row in rows if "?" in row)
    estimate, se, t = row
    entry = se * t if estimate == "?" else estimate / (t if se == "?" else se)
    row[row.index("?")] = entry
    assert all(one[0] / one[1] == pytest.approx(one[2], abs=0.001) for one in rows)

    k, df = len(rows) - 1, shown.after("n =") - len(rows)
    if "F-statistic: ?" in shown.text:
        f = overall = df / k / (1 / shown.after("R-squared:") - 1)
    else:
        f = shown.after("F-statistic:")
        overall = 1 - 1 / (1 + f * k / df)
    assert k * f > max(one[2] ** 2 for one in rows[1:]) - 0.02  # or no data could give this summary
    first, second = (
        decision(abs(one[2]), shown.t(0.025, df)) == "would be rare" for one in rows[1:3]
    )
    significant = [["Neither", "x_2"], ["x_1", "Both"]][first][second]
    return {"entry": entry, "df": df, "overall": overall, "significant": significant}


def nested_models(shown):
    (_, few, small), (_, many, big) = shown.table()[1:]
    assert set(few.split(", ")) < set(many.split(", ")) and big < small < shown.after("{SST} =")
    df1, df2 = many.count("x") - few.count("x"), shown.after("n =") - many.count("x") - 1
    f = (small / big - 1) * df2 / df1
    critical = shown.f(shown.after("at level"), df1, df2)
    return {"df1": df1, "df2": df2, "f": f, "decision": decision(f, critical)}


def sequential_sums(shown):
    _, (_, _, second), (_, _, third), (_, df, sse) = shown.table()[1:]
    assert df == shown.after("n =") - 4
    f = (second + third) / 2 / (sse / df)
    order = shown.find(r"again in the order \$x_(\d)\$, \$x_(\d)\$, \$x_(\d)")
    same = [j for j in order if set(order[: order.index(j)]) == set("123"[: int(j) - 1])]
    return {
        "sse": second + third + sse,
        "f": f,
        "decision": decision(f, shown.f(0.05, 2, df)),
        "order": f"$x_{''.join(same)}$ only" if same else "None",
    }


@pytest.mark.parametrize("solver", [anova_table, summary_blanks, nested_models, sequential_sums])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
