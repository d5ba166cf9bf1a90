// What the report and the gallery share: making elements, copying a command, and the theme.
"use strict";

const byId = (/** @type {string} */ id) => document.getElementById(id);

/**
 * Text goes in only as text nodes. @param {string} tag @param {object} properties @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** It selects the element before it, for a page that may not use the clipboard. @param {string} command */
function copyButton(command) {
  const button = element("button", {}, "Copy");
  button.onclick = async () => {
    getSelection().selectAllChildren(button.previousSibling);
    button.textContent = await navigator.clipboard?.writeText(command).then(() => "Copied", () => null) ?? "Selected";
  };
  return button;
}

/**
 * Storage may be forbidden to a page from disk; the choice then lasts as long as the page. @param {string} [theme]
 */
function rememberedTheme(theme) {
  try {
    if (theme) localStorage.setItem("goldenhour-theme", theme);
    return localStorage.getItem("goldenhour-theme");
  } catch {
    return theme;
  }
}

function toggleTheme() {
  document.documentElement.dataset.theme =
      rememberedTheme(document.documentElement.dataset.theme === "dark" ? "light" : "dark");
}

document.documentElement.dataset.theme =
    rememberedTheme() ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
byId("theme").onclick = toggleTheme;
