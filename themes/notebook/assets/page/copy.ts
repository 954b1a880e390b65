import { say } from "./words.ts";

export function addCopyButtons(): void {
  for (const code of document.querySelectorAll(".code:not(:has(button)) code")) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: say("copy") });
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(code.textContent ?? "");
        button.textContent = say("copied");
      } catch {
        // Plain http has no clipboard; the reader can copy a selection.
        getSelection()?.selectAllChildren(code);
        button.textContent = say("selected");
      }
      setTimeout(() => button.replaceChildren(say("copy")), 2000);
    });
    code.closest(".code")?.append(button);
  }
}
