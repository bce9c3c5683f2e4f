"""What every page must pass: axe in light and dark, and no sideways scroll at any text size."""

from axe_playwright_python.sync_playwright import Axe

# Axe's own choice of rules, which includes best practice, and WCAG 2.2's size of a target.
EVERY_RULE = {"rules": {"target-size": {"enabled": True}}}
ABOUT_COLOUR = {"runOnly": ["color-contrast", "link-in-text-block"]}
VIOLATIONS = """async (options) => {
  // The admin's search box and the widgets of its user form are Django's markup, not ours.
  const DJANGOS_OWN = ["#searchbar", ".selector-filter", ".datetime"];
  // Colours may still be fading from the other scheme.
  for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
  const { violations } = await axe.run(
    { exclude: DJANGOS_OWN },
    { ...options, preload: false, resultTypes: ["violations"] },
  );
  return violations.flatMap(({ help, nodes }) => nodes.map(({ html }) => `${help}: ${html}`));
}"""
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


def set_text_size(page, percent):
    """Change the browser's own setting, which media queries follow too."""
    sizes = {"standard": 16 * percent // 100, "fixed": 13 * percent // 100}
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": sizes})


def faults_of(page):
    faults = []
    for percent in (200, 100):
        set_text_size(page, percent)
        if (overflow := page.evaluate(OVERFLOW)) > 0:
            faults.append(f"Scrolls {overflow} px sideways at {percent}% text")
    page.evaluate(Axe().axe_script)
    for scheme, rules in [("dark", ABOUT_COLOUR), ("light", EVERY_RULE)]:
        page.emulate_media(color_scheme=scheme)
        faults += [f"In {scheme}: {violation}" for violation in page.evaluate(VIOLATIONS, rules)]
    return faults


def audit(page):
    assert faults_of(page) == [], page.url
