"""Draws docs/table.png, the picture of a replay. It needs Chromium.

Run: python -m experiments.scripts.table_picture
"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import holdem_lab as hl
from experiments.benchmarks import browser

PICTURE = Path(__file__).parents[2] / "docs" / "table.png"
_TOURNAMENT, _HAND, _STEP = 3, 21, 11
_SCREEN = {"width": 1_080, "height": 900, "deviceScaleFactor": 1.25, "mobile": False}


def main() -> None:
    replay = hl.simulate(tournaments=_TOURNAMENT + 1, seed=1, jobs=1, progress=False).replay(_TOURNAMENT)
    with TemporaryDirectory() as folder, browser.chromium() as chromium:
        replay.at(_HAND, _STEP).to_html(path := Path(folder) / "replay.html")
        chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", _SCREEN)
        chromium.get(path.as_uri())
        table = chromium.find_element(By.CSS_SELECTOR, "[data-content]")
        WebDriverWait(chromium, 60, 0.05).until(lambda _: table.get_property("shadowRoot"))
        picture = Image.open(io.BytesIO(table.screenshot_as_png)).convert("RGB")
    palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
    picture.quantize(palette=palette).save(PICTURE, optimize=True)  # dithered, or the felt would show rings


if __name__ == "__main__":
    main()
