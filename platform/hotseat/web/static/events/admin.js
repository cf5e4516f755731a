import { keepLive } from "./live.js";

document.addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLElement)) return;
  const { confirm: question, print } = event.target.dataset;
  if (question && !window.confirm(question)) event.preventDefault();
  if (print !== undefined) window.print();
});

if (document.getElementById("live")) keepLive({ everyMs: 1500 });
