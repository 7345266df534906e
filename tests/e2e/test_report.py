"""report.html in a real browser, with no network."""

import json
import re
import shutil
import tomllib

import pytest
from playwright.sync_api import expect, sync_playwright

from support.driver import DOOQ, EXPERIMENTS, Results, wait_until

expect.set_options(timeout=60_000)

HOSTILE = [
    "</script><script>alert(1)</script>",
    '<img src=x onerror="alert(1)">',
    "{{data}} & <!--",
]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium")


@pytest.fixture
def show(browser):
    """Opens a run's report, and fails the test if the page complains or asks for anything."""
    context = browser.new_context(offline=True)
    context.set_default_timeout(120_000)
    complaints = []

    def open_report(results, width=1280):
        url = (results.folder / "report.html").as_uri()
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: complaints.append(str(what)))
        page.on("request", lambda request: request.url == url or complaints.append(request.url))
        page.goto(url)
        return page

    yield open_report
    context.close()
    assert complaints == []


def test_the_page_opens_with_the_answer_and_replays_episodes(dooq, show):
    results = dooq.run("maze-transfer", "--trials", 8, "--set", "episodes=300")
    page = show(results)
    headline = page.locator("#answer h2").inner_text()
    assert headline.startswith("share wins in large")
    assert headline in " ".join(results.process.stdout.split())
    expect(page.locator("#settings")).to_contain_text("epsilon_decay = 0.99")
    expect(page.locator("#convergence canvas")).to_have_count(2)
    marks = page.locator("#timeline canvas").evaluate(
        "canvas => Chart.getChart(canvas).data.datasets.flatMap(set => set.data).length"
    )
    assert marks == len(results.table("trajectories")) > 0

    final = page.locator(".replay").last
    picture = final.locator("canvas").evaluate("canvas => canvas.toDataURL()")
    seen = final.locator(".observes").inner_text()
    final.get_by_role("button", name="Step").click()
    expect(final.locator(".step")).to_contain_text("1 of ")
    assert final.locator(".observes").inner_text() != seen
    assert final.locator("canvas").evaluate("canvas => canvas.toDataURL()") != picture
    final.get_by_role("button", name="Back").click()
    assert final.locator("canvas").evaluate("canvas => canvas.toDataURL()") == picture
    final.get_by_label("Speed").select_option("100 steps/s")
    final.get_by_role("button", name="Play").click()
    expect(final.locator(".step")).to_contain_text("return 1")
    expect(final.locator(".observes")).to_contain_text("monster(cleared=1)")
    options = set()
    for step in range(0, 24, 3):
        final.get_by_label("Position").fill(str(step))
        options.add(final.locator(".option").inner_text())
    assert options - {"none"}

    page.clock.install()
    first = page.locator(".replay").first
    first.get_by_role("button", name="Play").click()
    page.clock.run_for(500)
    first.get_by_role("button", name="Pause").click()
    paused = first.locator(".step").inner_text()
    page.clock.run_for(2000)
    assert first.locator(".step").inner_text() == paused
    assert not paused.startswith("0 of")

    with page.expect_download() as download:
        page.locator("#curves").get_by_role("button", name="Save PNG").first.click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    page.locator("#curves").get_by_role("button", name="Log scale").first.click()
    page.get_by_role("button", name="river", exact=True).click()
    expect(page.locator("#answer h2")).to_contain_text("river")


@pytest.mark.parametrize("name", sorted(path.stem for path in EXPERIMENTS.glob("*.toml")))
def test_every_shipped_experiment_has_a_page_that_fits_a_phone(dooq, show, name):
    results = dooq.run(name, "--trials", 1, "--set", "episodes=2")
    page = show(results, width=390)
    expect(page.locator(".replay")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert not re.search(r"NaN|undefined|null", page.locator("main").inner_text())


def test_names_stay_text(dooq, show):
    variants = "".join(f"[[variant]]\nname = {json.dumps(name)}\n" for name in HOSTILE)
    name = json.dumps("</title></pre></noscript>{{summary}}" + HOSTILE[1])
    text = f'name = {name}\nepisodes = 5\n[[world]]\nname = {name}\ndomain = "gridworld"\n'
    page = show(dooq.run(dooq.write("names.toml", text + variants), "--trials", 2))
    assert page.locator("h1").inner_text() == json.loads(name)
    assert page.title().startswith(json.loads(name))
    shown = page.locator("#results td:first-child").all_inner_texts()
    assert sorted(shown) == sorted(HOSTILE)
    assert page.locator("img").count() == 0


def test_an_unfinished_run_has_a_page_that_says_so(dooq, show):
    results = dooq.run("gridworld", "--trials", 12, "--variant", "q", "--set", "episodes=10")
    journal = results.folder / "results.bin"
    for size in (journal.stat().st_size * 3 // 4, 0):
        journal.write_bytes(journal.read_bytes()[:size])
        assert "unfinished" in dooq("report", results.folder).stderr
        finished = results.page_data()["finished"]
        assert (0 < finished < 12) if size else finished == 0
        expect(show(results).locator(".warning")).to_contain_text(f"{finished} of its 12 trials")


def test_published_figures_are_marked_only_where_they_apply(dooq, show):
    def marked(*edits):
        options = ("--trials", 2, "--seed", 7, "--variant", "dooq", "--variant", "maql")
        results = dooq.run("gridworld", *options, *(f"--set={edit}" for edit in edits))
        data = results.page_data()
        return results, {
            data["run"]["variants"][f["variant"]] for f in data["published"]["figures"]
        }

    results, variants = marked()
    assert variants == {"dooq", "maql"}
    published = show(results).locator("#published")
    expect(published).to_contain_text("1.531")
    expect(published).to_contain_text("doi:10.1109/TCYB.2017.2781130")
    assert marked("variant.maql.agent.alpha=0.3")[1] == {"dooq"}
    for edit in ("agent.gamma=0.8", "world.agents=2", "episodes=100", "evaluate_every=0"):
        assert marked(edit)[1] == set()


@pytest.mark.parametrize("path", sorted(EXPERIMENTS.glob("published/*.toml")), ids=lambda p: p.stem)
def test_each_published_figure_applies_to_its_experiment_as_shipped(dooq, path):
    process = dooq.start("run", path.stem, "--out", "run", "--threads", 1)
    wait_until((dooq.folder / "run/run.json").exists)
    process.kill()
    dooq("report", "run")
    figures = Results(dooq.folder / "run").page_data()["published"]["figures"]
    assert len(figures) == len(tomllib.loads(path.read_text())["figures"])


def test_a_shipped_file_that_was_edited_in_place_gets_no_marks(dooq):
    program = shutil.copy(DOOQ, dooq.folder)
    file = shutil.copytree(EXPERIMENTS, dooq.folder / "share/dooq/experiments") / "gridworld.toml"
    file.write_text(file.read_text().replace("gamma = 0.9", "gamma = 0.5"))
    results = dooq.run("gridworld", "--trials", 1, "--variant", "dooq", program=program)
    assert "gamma = 0.5" in results.page_data()["run"]["settings"]
    assert results.page_data()["published"]["figures"] == []


def test_a_run_with_many_variants_and_worlds_has_a_small_page(dooq):
    worlds = "".join(f'[[world]]\nname = "w{i}"\ndomain = "gridworld"\n' for i in range(12))
    sweep = f"[[variant]]\nsweep.agent.epsilon = {[i / 100 for i in range(1, 13)]}\n"
    file = dooq.write("many.toml", "trials = 2\nevaluate_every = 1\n" + worlds + sweep)
    results = dooq.run(file, "--set", "episodes=400", "--set", "world.evaluation_max_steps=20")
    assert (results.folder / "report.html").stat().st_size < 5_000_000
