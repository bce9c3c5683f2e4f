"""How tests and benchmarks start Chromium, or Chrome in its place."""

import shutil

PROGRAMS = [
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
]
UNWANTED_FEATURES = [
    # Each new context would start two processes to draw an address bar that nobody sees.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's own, which keeps Chromium off the network.
    *("AimEnabled", "HttpsUpgrades", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PaintHolding", "DestroyProfileOnBrowserClose"),
]
QUIET_CHROMIUM = [
    *("--disable-background-networking", "--disable-component-update", "--disable-quic"),
    *("--disable-gpu", "--disable-software-rasterizer"),
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
]


def find_chromium():
    return next(filter(None, map(shutil.which, PROGRAMS)), None)
