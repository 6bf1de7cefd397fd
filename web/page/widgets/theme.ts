import { onClick } from "../dom.ts";

/** Follows the system's choice of light or dark, which the button overrules. */
export function setUpTheme(): void {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const button = onClick("theme", () => apply(!root.classList.contains("dark")));
  function apply(isDark: boolean): void {
    root.classList.toggle("dark", isDark);
    button.setAttribute("aria-pressed", `${isDark}`);
  }
  system.addEventListener("change", () => apply(system.matches));
  apply(system.matches);
}
