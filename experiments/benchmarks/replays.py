"""Weighs a replay's page, and times its steps in Chromium."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from selenium.webdriver.support.wait import WebDriverWait

import holdem_lab as hl
from experiments.benchmarks import browser
from experiments.benchmarks.timing import Measure, seconds

_DRAWN_AT = "return document.querySelector('[data-content]').shadowRoot && performance.now()"
# Each press, up to the end of the frame in which the browser paints it.
_PRESSES = """
const [name, done] = arguments, times = [];
const button = document.querySelector("[data-content]").shadowRoot.querySelector(`[aria-label="${name}"]`);
const press = () => requestAnimationFrame(() => {
  const start = performance.now();
  button.click();
  setTimeout(() => (times.push(performance.now() - start) < 25 ? press() : done(times)));
});
press();
"""


def measures() -> Iterator[Measure]:
    run = hl.simulate(tournaments=30, rules=hl.Rules(seats=6), progress=False)
    sizes = [len(run.replay(number).to_html().encode()) / 1_000 for number in range(run.tournaments)]
    yield Measure("The page of a tournament of six", median(sizes), "KB", "under 300")
    yield Measure("The largest of 30 such pages", max(sizes), "KB")

    long = hl.simulate(tournaments=1, rules=hl.Rules(seats=6, reset_stacks=True, max_hands=2_000), progress=False)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "replay.html"
        yield Measure("Writing a page of 2,000 hands", seconds(lambda: long.replay(0).at(1_000).to_html(path)), "s")
        yield Measure("Its size", path.stat().st_size / 1e6, "MB")
        if not browser.is_installed():
            raise SystemExit(f"replays: {browser.NOT_INSTALLED}")
        with browser.chromium() as chromium:
            chromium.set_window_size(1280, 1000)
            chromium.set_script_timeout(120)
            chromium.get(path.as_uri())
            opened = WebDriverWait(chromium, 60, 0.02).until(lambda _: chromium.execute_script(_DRAWN_AT))
            yield Measure("Opening it in Chromium", opened / 1_000, "s")
            for name in ("next action", "next hand"):
                taken = median(chromium.execute_async_script(_PRESSES, name))
                yield Measure(f'Drawing its "{name}"', taken, "ms", "at once: under 100")
