from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
ABOUT_COLOUR = ["color-contrast", "link-in-text-block"]
VIOLATIONS = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ help, nodes }) => nodes.map(({ html }) => `${help}: ${html}`));
}"""


def audit(page):
    """Check the page as it stands: WCAG 2.2 AA in light and dark, and no sideways scroll."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    page.evaluate(Axe().axe_script)
    for scheme, rules in [("dark", ABOUT_COLOUR), ("light", WCAG_22_AA)]:
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(VIOLATIONS, rules) == [], (page.url, scheme)
