from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def audit(page):
    """Check the page as it stands: WCAG 2.2 AA in light and dark, and no sideways scroll."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    for scheme, only in [("dark", ["color-contrast", "link-in-text-block"]), ("light", WCAG_22_AA)]:
        page.emulate_media(color_scheme=scheme)
        options = {"runOnly": only, "resultTypes": ["violations"]}
        results = Axe().run(page, options=options)
        assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
