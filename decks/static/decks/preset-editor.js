import { fillList, liveAnswers, openEditor } from "./editor.js";

/** @param {Record<string, string[]>} answer */
function explain(answer) {
  for (const name of ["problems", "example", "in_words"]) {
    fillList(document.querySelector(`#explained [data-part=${name}]`), answer[name]);
  }
}

const form = openEditor();
const ask = liveAnswers(form, explain);
form.addEventListener("input", () => ask(new FormData(form)));
