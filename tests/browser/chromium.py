"""How tests and benchmarks start Chromium."""

import shutil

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
    return shutil.which("chromium") or shutil.which("chromium-browser")
