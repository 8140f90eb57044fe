"""A headless Chromium, for the replay's benchmark and its tests."""

import os
import shutil

from selenium import webdriver

_FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-dev-shm-usage"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
)
NOT_INSTALLED = "needs chromium and chromedriver on PATH; Debian's packages are chromium and chromium-driver"


def is_installed() -> bool:
    return bool(shutil.which("chromium") and shutil.which("chromedriver"))


def chromium() -> webdriver.Chrome:
    """It logs its console and its requests. Use it in a `with` block."""
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*_FLAGS, *["--no-sandbox"] * is_root):  # as root, it does not start with its sandbox
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
