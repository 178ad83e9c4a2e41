// Opening what is chosen, dropped or pasted, and downloading.

import { byId, find, html, toast } from "./dom.js";
import { sampleOf } from "./gallery.js";
import { Refusal, ask, call, reason, sentence } from "./server.js";
import { replace, watch } from "./session.js";
import { history } from "./work.js";

/** In bytes. In Base64 it leaves room for a model in one call. */
const LARGEST_FILE = 2 << 20;

const [puzzles, chooser] = [find("#puzzles", HTMLSelectElement), find("#file", HTMLInputElement)];

/** @param {Blob} blob @returns {Promise<string>} */
const base64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = () => reject(new Refusal([{ message: "that file cannot be read" }]));
    reader.readAsDataURL(blob);
  });

/** Its text as a text area would hold it. @param {Blob} blob */
const textOf = async (blob) => (await blob.text()).replace(/\r\n?/g, "\n");

const listed = () => history.listed.filter((work) => work.file === history.now.file);

watch(() => {
  const works = listed();
  if (works[0]?.key !== puzzles.options[0]?.value)
    puzzles.replaceChildren(...works.map(({ id = "", key }) => html("option", { value: key }, id)));
  puzzles.value = history.now.key ?? "";
  puzzles.hidden = works.length === 0;
});

// A change to the model holds for the next puzzle of its type too.
puzzles.onchange = () => {
  const [{ name, original, source }, work] = [history.now, listed()[puzzles.selectedIndex]];
  replace({ ...work, ...(work?.name === name && { original, source }) });
};

/** @param {string} file @param {string} model @param {import("./server.js").Problem} error */
const complaint = (file, model, error) =>
  `${error.file ?? file}${error.line ? `, line ${error.line}` : ""}, read as ${model}: ${sentence(error)}`;

/** @param {File} file */
async function open(file) {
  if (file.size > LARGEST_FILE)
    return toast(`that is more than ${LARGEST_FILE >> 20} MiB, which is the limit here`);
  if (file.name.endsWith(".gw"))
    return replace({ name: file.name.slice(0, -3), original: null, source: await textOf(file) });
  /** @type {import("./work.js").Work[]} */
  const found = [];
  /** @type {Set<string>} */
  const complaints = new Set();
  const start = history.now;
  let model = start;
  try {
    for await (const line of call({ ask: "open", file: file.name, bytes: await base64(file) }, start)) {
      if (line.name !== model.name) model = line.name === start.name ? start : await sampleOf(line.name);
      if (line.error) complaints.add(complaint(file.name, line.name, line.error));
      else found.push({ ...model, text: line.text, id: line.id, key: crypto.randomUUID() });
    }
  } catch (failure) {
    complaints.add(reason(failure));
  }
  // A text that cannot be read is opened as it is, so that it can be put right.
  const first = found[0] ?? { ...model, text: await textOf(file), key: undefined };
  if (!first.text.trim() || first.text.includes("\0")) return toast([...complaints][0]);
  if (found.length > 1) {
    for (const work of found) work.file = first.key;
    history.listed.push(...found);
  }
  replace(first);
  toast([...complaints].slice(0, 3).join("\n"));
}

/** @param {Iterable<File> | null | undefined} files */
async function openAll(files) {
  // A model comes before the puzzles that it is to read.
  const isModel = (/** @type {File} */ file) => Number(file.name.endsWith(".gw"));
  for (const file of [...(files ?? [])].sort((one, other) => isModel(other) - isModel(one))) await open(file);
}

byId("open").onclick = () => chooser.click();
chooser.onchange = () => openAll(chooser.files).then(() => (chooser.value = ""));
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  void openAll(event.dataTransfer.files);
});
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  const area = find("#puzzle textarea", HTMLTextAreaElement);
  const isWhole = area.selectionEnd - area.selectionStart === area.value.length;
  const isAddress = event.target === area && isWhole && /^\s*https?:\S+\s*$/.test(text);
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea, dialog");
  if (!text.trim() || (isTyping && !isAddress)) return;
  event.preventDefault();
  void open(new File([text], "pasted"));
});

/** @param {string} name @param {BlobPart} contents */
function save(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} kind */
async function download(kind) {
  const { name, original, source, text } = history.now;
  // The command line takes the model from this line, and so does this page.
  const heading = source === original && !/^model\s*:/im.test(text) ? `model: ${name}\n` : "";
  if (kind === "text") return save(`${name}.txt`, heading + text);
  if (kind === "model") return save(`${name}.gw`, source);
  toast(`making ${name}.${kind}…`);
  try {
    const { bytes, warnings } = await ask({ ask: "download", kind }, history.now);
    save(
      `${name}.${kind}`,
      Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0)),
    );
    toast(warnings.join("\n"));
  } catch (failure) {
    toast(reason(failure));
  }
}

for (const button of byId("downloads").querySelectorAll("button")) {
  button.onclick = () => (byId("downloads").hidePopover(), download(button.value));
}
