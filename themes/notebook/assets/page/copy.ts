export function addCopyButtons(): void {
  for (const code of document.querySelectorAll(".code code")) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy", ariaLive: "polite" });
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(code.textContent ?? "");
        button.textContent = "Copied";
      } catch {
        // Plain http has no clipboard; the reader can copy a selection.
        getSelection()?.selectAllChildren(code);
        button.textContent = "Selected";
      }
      setTimeout(() => button.replaceChildren("Copy"), 2000);
    });
    code.closest(".code")?.append(button);
  }
}
