// What the report and the gallery share: making elements, showing a command, the address, and the theme.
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

/** A command with a button that copies it, or that selects it in a page that may not use the clipboard. */
function commandBox(/** @type {string} */ command) {
  // A box for each word, so that no line ends within an option's dashes.
  const code = element("code", {}, ...command.split(/(?<= )/).map((word) => element("span", {}, word)));
  const button = element("button", {}, "Copy");
  button.onclick = async () => {
    getSelection().selectAllChildren(code);
    button.textContent = await navigator.clipboard?.writeText(command).then(() => "Copied", () => null) ?? "Selected";
  };
  return element("div", {className: "command"}, code, button);
}

/** An address is #NAME?KEY=VALUE&…, and the name may be written with or without percent signs. */
function readAddress() {
  const [, place, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const name = new URLSearchParams(`name=${place.replace(/[+&]/g, encodeURIComponent)}`).get("name");
  return {place, name, state: new URLSearchParams(query)};
}

/** It leaves out the keys that have no value. @param {string} place encoded @param {object} state */
function addressOf(place, state) {
  const pairs = Object.entries(state).filter(([, value]) => value).map((pair) => pair.join("="));
  return `#${place}${pairs.length ? "?" : ""}${pairs.join("&")}`;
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
