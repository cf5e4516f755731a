import { keepLive } from "./live.js";
import { makeSearchable } from "./set-list.js";

document.addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLElement)) return;
  const { confirm: question, print } = event.target.dataset;
  if (question && !window.confirm(question)) event.preventDefault();
  if (print !== undefined) window.print();
});

for (const form of document.forms)
  for (const list of form.querySelectorAll(/** @type {"div"} */ (".set-list")))
    makeSearchable(list, String(form.dataset.sets));

if (document.getElementById("live")) keepLive({ page: "dashboard", everyMs: 1500 });
