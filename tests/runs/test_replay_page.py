"""The replay's page, in a real browser."""

import json
from contextlib import contextmanager
from itertools import combinations

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

import holdem_lab as hl
from experiments.benchmarks import browser
from holdem_lab.runs.replay import side_by_side
from tests.runs.test_replay import SIDE_POT
from tests.studies.test_review import FOLDED_ACES, written

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not browser.is_installed(), reason=browser.NOT_INSTALLED)]

# What a person sees at each table.
SEEN = """
const text = (part, selector) => part.querySelector(selector)?.textContent ?? "";
const all = (part, selector) => [...part.querySelectorAll(selector)];
const cards = (part) => all(part, ".card").map((card) => card.textContent.slice(0, -1) || "?").join(" ");
const bet = ({ nextSibling }) => (nextSibling?.className === "bet" ? nextSibling.textContent : "");
const bySeat = (play, read) => Object.fromEntries(all(play, ".seat").map((seat) => [text(seat, ".name"), read(seat)]));
const shadow = arguments[0].shadowRoot;
const seen = () => all(shadow, ".play").map((play) => ({
  hand: text(play, ".hand").split(":")[0],
  chips: bySeat(play, (seat) => `${text(seat, ".stack")} ${bet(seat)}`.trim()),
  cards: bySeat(play, cards),
  pot: text(play, ".total"),
  pots: all(play, ".pots .chips").map((pot) => pot.textContent),
  board: cards(play.querySelector(".board")),
  why: play.querySelector(".why").innerText.split(/\\s+/).join(" "),
  log: all(play, ".log li").map((line) => line.innerText.split(/\\s+/).join(" ")),
  grid: all(play, ".grid span").length,
}));
"""
EVERY_STEP = """
const steps = [seen()[0]];
while (!shadow.querySelector(".at-end")) {
  shadow.querySelector('[aria-label="next action"]').click();
  steps.push(seen()[0]);
}
return steps;
"""


class Table:
    def __init__(self, chromium, host):
        self.chromium, self.host = chromium, host
        WebDriverWait(chromium, 30, 0.02).until(lambda _: host.get_property("shadowRoot"))

    def find(self, selector):
        return self.host.shadow_root.find_element(By.CSS_SELECTOR, selector)

    def click(self, name):
        self.find(f'button[aria-label="{name}"]').click()

    def press(self, key, shift=False):
        keys = ActionChains(self.chromium)
        (keys.key_down(Keys.SHIFT).send_keys(key).key_up(Keys.SHIFT) if shift else keys.send_keys(key)).perform()

    def seen(self, play=0):
        return self.chromium.execute_script(f"{SEEN} return seen()", self.host)[play]

    def steps(self):
        """What is seen now, and after each further action."""
        return self.chromium.execute_script(SEEN + EVERY_STEP, self.host)

    def view_as(self, name):
        Select(self.find("select")).select_by_visible_text(f"what {name} knew")


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as started:
        yield started


@pytest.fixture
def show(chromium, tmp_path):
    """Opens a page and gives its tables. No page may fetch anything, or write to the console."""
    path = tmp_path / "page.html"

    def opened(html, width=1280):
        path.write_text(html, encoding="utf-8")
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        chromium.get(path.as_uri())
        return [Table(chromium, host) for host in chromium.find_elements(By.CSS_SELECTOR, "[data-content]")]

    chromium.get("about:blank")
    chromium.get_log("performance")
    yield opened
    events = [json.loads(entry["message"])["message"] for entry in chromium.get_log("performance")]
    asked = {each["params"]["request"]["url"] for each in events if each["method"] == "Network.requestWillBeSent"}
    assert {url for url in asked if not url.startswith("data:")} == {path.as_uri()}
    assert chromium.get_log("browser") == []


@pytest.fixture
def side_pot(tmp_path):
    (tmp_path / "hand.phh").write_text(SIDE_POT)
    return hl.read_phh(tmp_path / "hand.phh").replay(0)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    shoved = ("????", "????", "3h2d", "p3 cbr 8", "p1 f", "p2 cbr 200", "p3 cc", "d db KsQs4s", "d db 9d", "d db 7c")
    hands = FOLDED_ACES, (*shoved, "p2 sm AsJs", "p3 sm 3h2d")
    return written(tmp_path_factory.mktemp("hands"), *hands, hero="</script>").report()


def play(bots, **rules):
    return hl.simulate(bots, tournaments=1, seed=1, jobs=1, log="actions", rules=hl.Rules(**rules))


@pytest.fixture(scope="module")
def checked_down():
    """Four hands of three callers, each with three decisions on every street."""
    return play(dict.fromkeys("abc", "caller"), max_hands=4).replay(0)


def place(seen):
    """The hand, the cards on the board, and the lines told."""
    return int(seen["hand"].split()[1]), len(seen["board"].split()), len(seen["log"])


def test_every_step_of_a_hand_with_side_pots_shows_its_chips(show, side_pot):
    (table,) = show(side_pot.to_html())
    run_out = (("200", "all-in", "all-in"), "Pot 2,300", ["main 900", "side 1,400"])
    steps = table.steps()
    assert [(tuple(map(each["chips"].get, ("ann", "bob", "cy"))), each["pot"], each["pots"]) for each in steps] == [
        (("1,190 10", "980 20", "300"), "Pot 30", []),
        (("1,190 10", "980 20", "all-in 300"), "Pot 330", []),
        (("all-in 1,200", "980 20", "all-in 300"), "Pot 1,520", []),
        (("all-in 1,200", "all-in 1,000", "all-in 300"), "Pot 2,500", []),
        *[run_out] * 4,
        (("1,600", "0", "900"), "", []),
    ]
    assert [each["board"] for each in steps[3:7]] == ["", "2♣ 7♦ 9♥", "2♣ 7♦ 9♥ J♠", "2♣ 7♦ 9♥ J♠ 3♣"]
    assert steps[0]["cards"] == {"ann": "K♠ K♥", "bob": "? ?", "cy": "A♠ A♥"}


@pytest.mark.parametrize("by_keys", [False, True])
def test_keys_and_buttons_step_by_action_street_and_hand(show, checked_down, by_keys):
    (table,) = show(checked_down.to_html())
    for name, key, expected in [
        ("previous action", [Keys.LEFT], (0, 0, 3)),
        ("next action", [Keys.RIGHT], (0, 0, 4)),
        ("next street", [Keys.DOWN], (0, 3, 7)),
        ("next street", [Keys.DOWN], (0, 4, 11)),
        ("previous action", [Keys.LEFT], (0, 3, 10)),
        ("previous street", [Keys.UP], (0, 3, 7)),
        ("next hand", [Keys.RIGHT, True], (1, 0, 3)),
        ("next hand", [Keys.PAGE_DOWN], (2, 0, 3)),
        ("previous hand", [Keys.LEFT, True], (1, 0, 3)),
        ("previous street", [Keys.UP], (0, 5, 22)),
        ("next street", [Keys.DOWN], (1, 0, 3)),
    ]:
        table.press(*key) if by_keys else table.click(name)
        assert place(table.seen()) == expected, name


def test_the_timeline_and_a_typed_number_go_to_a_hand(show, checked_down):
    (table,) = show(checked_down.to_html())
    chart = table.find(".chart")
    ActionChains(table.chromium).move_to_element_with_offset(chart, chart.size["width"] // 8, 0).click().perform()
    assert place(table.seen()) == (2, 0, 3)
    table.find("input").send_keys(Keys.BACKSPACE, "99", Keys.ENTER)
    table.press(Keys.RIGHT)
    assert place(table.seen()) == (3, 0, 4)


def test_it_plays_by_itself_until_it_is_paused(show, checked_down):
    (table,) = show(checked_down.to_html())
    table.press(Keys.SPACE)
    WebDriverWait(table.chromium, 30, 0.05).until(lambda _: place(table.seen()) > (0, 0, 3))
    table.click("pause")
    assert table.find(".run").get_attribute("aria-label") == "play"


def test_a_page_opens_at_a_decision_and_says_why_it_was_made(show):
    run = play(["ada", "bruno", "cleo"], max_hands=12)
    row = run.actions.query("street == 'flop' and to_call > 0").iloc[-1]
    replay = run.replay(0)._remarked({(row["hand"], row["step"]): "costs 3 chips"})
    for opened in (replay.at(row["hand"], row["step"]), replay.hand(row["hand"], row["step"])):
        seen = show(opened.to_html())[0].seen()
        grounds = f"costs 3 chips equity {row['equity']:.0%} price {row['price']:.0%} rule {row['reason']}"
        assert (
            seen["why"].startswith(f"{row['bot']} {row['action']}s") and f"step {row['step']} {grounds}" in seen["why"]
        )
        assert place(seen)[:2] == (row["hand"], 3) and seen["grid"] == 13 * 13


def test_a_mixing_bot_shows_its_chances(show):
    replay = play({"a": "blueprint", "b": "blueprint"}, max_hands=1).replay(0)
    chances = str(replay).partition("its chances: ")[2].partition("\n")[0]
    assert f"its chances {chances.replace(', ', ' ')}" in show(replay.at(0, 0).to_html())[0].seen()["why"]


def test_one_seats_view_shows_nothing_that_the_seat_could_not_know(show):
    def secretive(view, rng):
        view.equity()
        return hl.CALL.because("a secret")

    run = play({"me": "caller", "spy": secretive, "shy": lambda view, rng: hl.FOLD}, max_hands=3)
    hand = run.actions.query("action == 'fold'")["hand"].iloc[0]
    (table,) = show(run.replay(0)._remarked({(hand, step): "a grade" for step in range(12)}).hand(hand).to_html())
    open_steps = table.steps()
    assert any("a secret" in each["why"] and each["grid"] for each in open_steps)
    table.press(Keys.HOME)
    table.view_as("me")
    for seen, everything in zip(table.steps(), open_steps, strict=True):
        is_showdown = any(line.startswith("Showdown") for line in seen["log"])
        assert seen["cards"]["me"] == everything["cards"]["me"] and seen["cards"]["shy"] in ("? ?", "")
        assert seen["cards"]["spy"] == (everything["cards"]["spy"] if is_showdown else "? ?")
        if everything["why"].startswith(("spy", "shy")):
            assert seen["why"].endswith("me could not know why.") and "grade" not in seen["why"] and not seen["grid"]
        else:
            assert seen["why"] == everything["why"]


def test_one_seats_view_hides_others_rules_and_how_it_all_ends(show, checked_down):
    (table,) = show(checked_down.at(1, 2).to_html())
    assert table.find(".ending").is_displayed() and sum("baseline" in line for line in table.seen()["log"]) == 3
    table.view_as("b")
    assert [line.split()[0] for line in table.seen()["log"] if "baseline" in line] == ["b"]
    assert not table.find(".ending").is_displayed() and "75%" in table.find(".chart svg").value_of_css_property(
        "clip-path"
    )


def test_names_and_notes_stay_text(show):
    names, note = ["</script>", "<img src=x onerror=f()>", "$x^$ &amp;"], "<!--<script></pre><b id=made>"
    run = play(dict.fromkeys(names, lambda view, rng: hl.CALL.because(note)), max_hands=2)
    (table,) = show(run.replay(0).at(0, 1).to_html())
    assert set(table.seen()["chips"]) == set(names) and note in table.seen()["why"]
    table.view_as(names[0])
    assert not table.host.shadow_root.find_elements(By.CSS_SELECTOR, "img, script, #made")
    assert len(table.chromium.find_elements(By.CSS_SELECTOR, "img, script, #made")) == 2  # the chart, and the code


def test_two_plays_open_where_they_part_and_begin_each_street_together(show):
    def bets_the_flop(view, rng):
        return hl.raise_to(40) if (view.hand, view.street, view.to_call) == (1, "flop", 0) else hl.CALL

    first = play({"me": "caller", "you": "caller"}, max_hands=3).replay(0)
    second = play({"me": bets_the_flop, "you": "caller"}, max_hands=2).replay(0)
    (table,) = show(side_by_side(first, second, ("calls", "bets")).to_html())
    assert table.seen(0)["why"].startswith("me checks") and table.seen(1)["why"].startswith("me bets 40")
    table.click("next street")
    assert [(place(table.seen(each))[:2], table.seen(each)["pot"]) for each in (0, 1)] == [
        ((1, 4), "Pot 40"),
        ((1, 4), "Pot 120"),
    ]
    table.click("next hand")
    assert [table.seen(each)["hand"] for each in (0, 1)] == ["Hand 2", "This play ended with hand 1"]


def test_among_other_things_a_table_takes_only_its_own_keys_and_only_with_the_focus(show, checked_down):
    listener = "<script>heard = []; document.onkeydown = (event) => heard.push(event.key)</script>"
    one, other = show(f'<!doctype html><meta charset="utf-8">{listener}{checked_down._repr_html_() * 2}')
    one.press(Keys.RIGHT)
    other.find(".stage").click()
    for key in (Keys.DOWN, "a"):
        other.press(key)
    assert (place(one.seen()), place(other.seen())) == ((0, 0, 3), (0, 3, 7))
    assert one.chromium.execute_script("return heard") == ["ArrowRight", "a"]


@pytest.mark.parametrize("in_a_notebook", [False, True])
def test_each_row_of_a_reports_review_opens_at_its_decision(show, chromium, report, in_a_notebook):
    show(f'<link rel="icon" href="data:,">{report._repr_html_()}' if in_a_notebook else report)
    if in_a_notebook:
        chromium.switch_to.frame(0)
    for rank, choice in [(2, "</script> folds"), (1, "</script> calls 192")]:
        chromium.find_element(By.LINK_TEXT, f"Decision {rank}").click()
        (host,) = [each for each in chromium.find_elements(By.CSS_SELECTOR, "[data-content]") if each.is_displayed()]
        seen = Table(chromium, host).seen()
        assert seen["why"].startswith(choice) and "the range assumed for" in seen["why"] and seen["grid"] == 13 * 13


@contextmanager
def without_scripts(chromium):
    chromium.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    yield
    chromium.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})


def test_the_text_shows_only_where_scripts_do_not_run(show, side_pot, chromium):
    show(side_pot.to_html())
    assert not chromium.execute_script("return document.querySelector('pre').checkVisibility()")
    with without_scripts(chromium):
        chromium.refresh()
        assert "    cy   raises to 300, all-in" in chromium.find_element(By.TAG_NAME, "pre").text


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("seats", [2, 10])
def test_nothing_on_the_table_covers_anything_else_or_leaves_the_page(show, seats, width):
    def bets(view, rng):
        return hl.raise_to(1_000) if view.street == "river" and not view.to_call else hl.CALL

    run = play([bets], seats=seats, max_hands=1)
    (table,) = show(run.replay(0).at(0, run.actions["step"].max()).to_html(), width)
    parts = ".hole .card, .plate, .bet, .board, .total, .pots .chips"
    script = "return [...arguments[0].shadowRoot.querySelectorAll(arguments[1])].map((e) => e.getBoundingClientRect())"
    boxes = table.chromium.execute_script(script, table.host, parts)
    assert len(boxes) == 4 * seats + 3 and all(box["left"] >= 0 and box["right"] <= width for box in boxes)
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        assert min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) < 4
