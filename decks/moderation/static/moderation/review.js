// Shortcuts, and ticking in bulk.

const KEYS_OFF = "hotseat.review-keys-off";
const useKeys = /** @type {HTMLInputElement | null} */ (document.querySelector("#use-keys"));
const tickAll = /** @type {HTMLInputElement | null} */ (document.querySelector("#tick-all"));
const entries = all("#bulk .entry");
const boxes = /** @type {HTMLInputElement[]} */ (all("[name=chosen]"));
const groupBoxes = /** @type {HTMLInputElement[]} */ (all("[data-part=group]"));

/** @param {string} selector @param {ParentNode} [root] */
function all(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

function currentEntry() {
  return entries.find((entry) => entry.contains(document.activeElement));
}

/** @param {number} step */
function move(step) {
  const current = currentEntry();
  (current ? entries[entries.indexOf(current) + step] : entries[0])?.focus();
}

/** @param {string} selector @param {Element | null | undefined} root */
function press(selector, root) {
  if (root) all(selector, root)[0]?.click();
}

/** @type {Record<string, () => void>} */
const LIST_KEYS = {
  j: () => move(1),
  k: () => move(-1),
  x: () => press("[name=chosen]", currentEntry()),
  g: () => press("[data-part=group]", currentEntry()?.closest(".group")),
  o: () => press("a", currentEntry()),
};

/** While a sheet is open, only its own keys count. @param {string} key */
function actionFor(key) {
  const [sheet] = all("dialog[open]");
  if (entries.length && !sheet && key in LIST_KEYS) return LIST_KEYS[key];
  const control = all("[data-key]", sheet ?? document).find(
    (node) => node.dataset.key === key && node.getClientRects().length,
  );
  return control && (() => control.click());
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  const typing = "textarea, select, input:not([type=checkbox])";
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (!useKeys?.checked || (target instanceof Element && target.matches(typing))) return;
  const action = actionFor(key.toLowerCase());
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {HTMLInputElement} groupBox */
function membersOf(groupBox) {
  return boxes.filter((box) => groupBox.closest(".group")?.contains(box));
}

function showTicked() {
  if (!tickAll) return;
  for (const box of groupBoxes) box.checked = membersOf(box).every(({ checked }) => checked);
  const count = boxes.filter(({ checked }) => checked).length;
  tickAll.checked = count > 0 && count === boxes.length;
  tickAll.indeterminate = count > 0 && !tickAll.checked;
  all("[data-part=ticked]")[0]?.replaceChildren(count ? `${count} ticked` : "Tick all");
  for (const bar of all("#bulk .verdicts")) bar.hidden = !count;
}

if (useKeys) useKeys.checked = !localStorage.getItem(KEYS_OFF);
useKeys?.addEventListener("change", () =>
  localStorage.setItem(KEYS_OFF, useKeys.checked ? "" : "1"),
);
tickAll?.addEventListener("change", () => {
  for (const box of boxes) box.checked = tickAll.checked;
});
for (const groupBox of groupBoxes) {
  groupBox.addEventListener("change", () => {
    for (const box of membersOf(groupBox)) box.checked = groupBox.checked;
  });
}
for (const details of all("details")) {
  details.addEventListener("toggle", () => all("textarea, [type=text]", details)[0]?.focus());
}
addEventListener("change", showTicked);
addEventListener("pageshow", showTicked);
addEventListener("keydown", onKey);
showTicked();
