import base64
import re
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import holdem_lab as hl

NAMES = ("<script>", "$张^$")


class Read(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.addresses = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, text):
        self.texts.append(text.strip())


@pytest.fixture(scope="module")
def run():
    return hl.simulate(dict(zip(NAMES, ["ada", "bruno"], strict=True)), tournaments=20, log="actions", luck=True)


@pytest.fixture(scope="module")
def page(run):
    return Read(run.report())


@pytest.mark.slow
def test_the_page_needs_no_script_and_no_other_file(page):
    assert not page.tags & {"script", "link", "iframe"}
    assert {address.partition(":")[0] for address in page.addresses if not address.startswith("#")} == {"data"}


def test_names_stay_text_in_the_page_and_in_every_picture(page):
    assert set(NAMES) <= set(page.texts)
    for address in (each for each in page.addresses if each.startswith("data:")):
        drawn = "".join(ElementTree.fromstring(base64.b64decode(address.partition(",")[2])).itertext())
        assert any(name in drawn for name in NAMES)


def test_the_page_shows_the_runs_own_figures(run, page):
    assert {"Settings", "Standings", "Styles", "Chips", "Starting hands", "Bluffs"} <= set(page.texts)
    rate, roi = run.win_rates(adjust=True).loc[NAMES[0]], run.prizes(adjust=True).loc[NAMES[0], "roi"]
    row = page.texts[page.texts.index(NAMES[0]) :][:10]
    assert {f"{rate.win_rate:.1%}", f"{100 * rate.low:.1f} to {rate.high:.1%}", f"{roi:+.1%}"} <= set(row)


def test_the_text_of_every_chart_can_be_read_on_a_phone(page):
    room = 390 - 2 * 16  # a phone's width, less the page's margins
    for address in (each for each in page.addresses if each.startswith("data:")):
        svg = base64.b64decode(address.partition(",")[2]).decode()
        width = float(ElementTree.fromstring(svg).get("viewBox").split()[2])
        assert min(map(float, re.findall(r"font(?:-size)?: (?:\d+ )?([\d.]+)px", svg))) * room / width >= 8.5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bots", "tournaments", "opening"),
    [
        ({"<b>": "ada", "timid": "folder"}, 40, "The best is <b>, clear of every other"),
        ({"<b>": "ada", "timid": "folder"}, 5, "5 tournaments are too few"),
        (dict.fromkeys("abc", "maniac"), 200, "Nobody is clearly the best"),
        (["maniac", "maniac"], 40, "Only one bot played"),
    ],
)
def test_the_page_opens_with_no_more_than_the_run_shows(bots, tournaments, opening):
    texts = list(filter(None, Read(hl.simulate(bots, tournaments=tournaments, log="standings").report()).texts))
    assert texts.index("Findings") < texts.index("Settings")
    assert texts[texts.index("Findings") + 1].startswith(opening)


@pytest.mark.slow
def test_a_page_holds_what_was_logged_and_says_what_was_not(tmp_path):
    run = hl.simulate(["folder"], tournaments=1, log="standings", rules=hl.Rules(seats=2, max_hands=2))
    html = run.report(tmp_path / "new" / "page.html")
    assert html == (tmp_path / "new" / "page.html").read_text(encoding="utf-8") == run.report()
    texts = Read(html).texts
    assert "Standings" in texts and "Styles" not in texts
    assert any('log="actions"' in text for text in texts) and any("limit on hands" in text for text in texts)
    assert len(repr(html)) < 100


@pytest.mark.slow
def test_an_imported_hand_with_no_cards_gives_what_it_can(tmp_path):
    (tmp_path / "hand.phh").write_text(
        'variant = "NT"\nantes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n'
        'starting_stacks = [200, 200, 200]\nplayers = ["a", "b", "c"]\n'
        'actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "p3 cbr 6", "p1 f", "p2 f"]\n'
    )
    run = hl.read_phh(tmp_path / "hand.phh")
    assert run.chip_flow().loc["c", "chips"].to_dict() == {"a": 1, "b": 2}
    texts = Read(run.report()).texts
    assert "Styles" in texts and "Standings" not in texts
    assert "No bet after the flop was made with known cards." in texts


@pytest.mark.slow
def test_imported_players_come_with_their_number_of_hands_and_the_most_first(command, tmp_path):
    tables = [("once", "twice", "Hero"), ("twice", "other", "Hero"), ("short", "last", "Hero")]
    (tmp_path / "hands.phhs").write_text(
        "".join(
            f'[{number}]\nvariant = "NT"\nantes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n'
            f"starting_stacks = [{20 if players[0] == 'short' else 200}, 200, 200]\nplayers = {list(players)}\n"
            'actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "p3 f", "p1 f"]\n'
            for number, players in enumerate(tables, 1)
        )
    )
    deep = [["Hero", "3"], ["twice", "2"], ["once", "1"], ["other", "1"], ["last", "1"]]
    assert [line.split()[:2] for line in command("import", tmp_path, "--min-depth", 50).stdout.splitlines()[3:]] == deep
    texts = [text for text in Read(hl.read_phh(tmp_path).report()).texts if text]
    rows = [[text, texts[place + 1]] for place, text in enumerate(texts) if text in sum(tables, ())]
    assert rows == [*deep[:4], ["short", "1"], deep[4]] and "Players" in texts


@pytest.mark.slow
def test_the_report_does_not_import_the_run_that_imports_it():
    code = "import sys, holdem_lab.runs.report; sys.exit('holdem_lab.runs.run' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
