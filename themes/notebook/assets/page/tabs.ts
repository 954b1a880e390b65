/** Opens the tabs that hide what the address leads to. A browser does as much for details. */
export function openTarget(): void {
  const target = document.querySelector(":target");
  for (let panel = target?.closest(".panel"); panel; panel = panel.parentElement?.closest(".panel")) {
    const tab = panel.previousElementSibling?.querySelector("input");
    if (!tab || tab.checked) continue;
    tab.click();
    target?.scrollIntoView();
  }
}
