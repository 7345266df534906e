"""The summary's intervals and tests, against SciPy on the run's CSV files."""

import json

import numpy as np
import pytest
from scipy import stats


def margin(values):
    return stats.t.ppf(0.975, len(values) - 1) * np.std(values, ddof=1) / np.sqrt(len(values))


def scores(results):
    """Each measure, by world, variant and trial."""
    keys = ["world", "variant", "trial"]
    groups = results.table("evaluation").groupby(keys)
    table = groups.last().join(results.table("trials").set_index(keys))
    table["mean_discounted_return"] = groups.discounted_return.agg(
        lambda v: v.cumsum().iloc[-1] / len(v)
    )
    return table


# The test is exact up to 13 pairs with ties and 50 without, and asymptotic beyond.
@pytest.mark.parametrize("trials", [7, 30, 60])
def test_intervals_and_tests_agree_with_scipy(dooq, trials):
    dooq("init", "mine")
    results = dooq.run("mine", "--trials", trials, "--set", "episodes=150")
    table = scores(results)
    summary = results.table("summary")
    assert summary.measure.nunique() == 8
    for row in summary.itertuples():
        values = table.loc[row.world, row.variant][row.measure]
        assert (row.trials, row.mean, row.ci95) == pytest.approx(
            (trials, values.mean(), margin(values)), abs=1e-9
        )
    reached = summary.set_index(["measure", "variant"]).reached
    for measure, flag in (("steps_to_optimal", "ends_optimal"), ("converged_episode", "converged")):
        assert dict(reached[measure]) == dict(table.groupby("variant")[flag].sum())

    tested = 0
    for row in results.table("comparisons").itertuples():
        first, second = (table.loc[row.world, v][row.measure] for v in (row.variant, row.other))
        difference = (first - second).to_numpy()
        assert (row.difference, row.ci95) == pytest.approx(
            (difference.mean(), margin(difference)), abs=1e-9
        )
        assert row.wins + row.losses == np.count_nonzero(difference)
        if difference.any():
            assert row.p == pytest.approx(stats.wilcoxon(difference).pvalue, rel=1e-9)
            tested += 1
    assert tested >= 6


def test_the_bands_of_the_page_agree_with_scipy(dooq):
    results = dooq.run("gridworld", "--trials", 5, "--variant", "dooq", "--set", "episodes=600")
    data = results.page_data()
    training = results.table("training")
    training["episode"] = -(-training.episode // data["bin"]) * data["bin"]
    binned = training.groupby(["trial", "episode"]).mean(numeric_only=True).reset_index()
    for phase, table in (("evaluation", results.table("evaluation")), ("training", binned)):
        curves = data["contests"][0]["entrants"][0][phase]
        for measure in ("steps", "discounted_return"):
            groups = table.groupby("episode")[measure]
            assert curves["episode"] == list(groups.groups)
            assert curves[measure]["mean"] == pytest.approx(list(groups.mean()), rel=1e-4)
            assert curves[measure]["margin"] == pytest.approx(
                list(groups.agg(margin)), rel=1e-4, abs=1e-9
            )


def test_pandas_reads_every_file_and_formulas_stay_text(dooq):
    names = ["=1+1", "@SUM(A1)", "-2+3", 'a,b;"c"', "né 日本"]
    variants = "".join(f"[[variant]]\nname = {json.dumps(name)}\n" for name in names)
    file = dooq.write("names.toml", '[[world]]\nname = "+w"\ndomain = "gridworld"\n' + variants)
    results = dooq.run(file, "--trials", 2, "--set", "episodes=4")
    for name in ("training", "evaluation", "trials", "summary"):
        table = results.table(name)
        assert list(table.variant.unique()) == ["'=1+1", "'@SUM(A1)", "'-2+3", *names[3:]]
        assert set(table.world) == {"'+w"}
    assert results.table("training").steps.dtype == np.int64
    assert results.table("trajectories").empty


def test_equal_variants_have_no_winner(dooq):
    options = ("--trials", 8, "--variant", "dooq", "--variant", "dql", "--set", "episodes=50")
    words = " ".join(dooq.run("gridworld", *options).process.stdout.split())
    assert "No clear winner in gridworld" in words
    assert "level in every trial" in words


def test_a_variant_that_dies_early_does_not_win_by_its_few_steps(dooq):
    dooq.write("deadly.txt", "m####\nS.M.E\n")
    file = dooq.write(
        "deadly.toml",
        'episodes = 40\n[[world]]\ndomain = "maze"\nmap = "deadly.txt"\n'
        '[[variant]]\nsweep.agent.learner = ["random", "dooq"]\n',
    )
    assert "learner=dooq wins" in dooq.run(file).process.stdout
