import { openEditor } from "./editor.js";
import { offerPlaceholders } from "./placeholders.js";

const form = openEditor();
offerPlaceholders(form);
form.querySelector(".card-row.faulty")?.scrollIntoView({ block: "center" });
