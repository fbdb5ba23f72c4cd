// Lets the player take their saves out of the browser as one file, and bring them back.

const EXPORT_FORMAT = 1;
const MAX_EXPORT_BYTES = 256 << 20;
const WARNINGS = {
  "no storage": "This browser does not let the game keep anything. Export your saves before you leave.",
  "forgetful frame": "This browser may forget your saves when it quits. Export them, or play in the game's own tab.",
  "failed write": "The browser could not store your last save. Export your saves to keep it.",
};
const DURABILITIES = {
  lasting: "Your saves stay in this browser until you clear its site data.",
  clearable: "Your saves are in this browser, which may clear them if it runs short of room or you stay away for long.",
  none: "This browser will not keep your saves.",
};

let nextWarningAt = 0;

/** One button, or none for a game that stores nothing. */
const savesButtons = () => (saves ? [button("Saves", showSavesDialog)] : []);

/** @param {keyof typeof WARNINGS} kind */
function warnOfLoss(kind) {
  if (Date.now() < nextWarningAt) return;
  nextWarningAt = Date.now() + 60_000;
  const ownTab = kind === "forgetful frame" ? [button("Own tab", () => open(location.href))] : [];
  notify("loss", 15, WARNINGS[kind], ...savesButtons(), ...ownTab, button("Close", () => withdraw("loss")));
}

/** @param {Saves} saves */
function exportSaves(saves) {
  const text = JSON.stringify({ format: EXPORT_FORMAT, game: saves.path, files: Object.fromEntries(saves.texts) });
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const download = `${saves.path.split("/").at(-2)}-saves.json`;
  Object.assign(element("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Throws words for the player.
 * @param {File} file
 * @param {Saves} saves
 * @returns {Promise<[string, string][]>}
 */
async function readExport(file, saves) {
  const refusal = (/** @type {string} */ cause) => new Error(`${file.name} ${cause} Nothing has been changed.`);
  if (file.size > MAX_EXPORT_BYTES) throw refusal("is larger than 256 MiB. Choose a file that Export has made.");
  const notAnExport = refusal("is damaged, or is not a file of saves. Choose one that Export has made.");
  const bytes = await file.arrayBuffer();
  let exported;
  try {
    exported = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new Uint8Array(bytes.slice(0, 4)).includes(0) ? refusal("is not UTF-8 text. Save it as UTF-8, or export it again.") : notAnExport;
  }
  if (!Number.isInteger(exported?.format) || typeof exported.game !== "string") throw notAnExport;
  if (exported.game !== saves.path) throw refusal("holds the saves of another game.");
  if (exported.format > EXPORT_FORMAT) throw refusal("is from a newer version of the game. Reload the page to update it.");
  const entries = Object.entries(exported.files ?? [null]);
  if (!entries.every(([name, text]) => SAVE_NAME.test(name) && typeof text === "string")) throw notAnExport;
  if (!entries.length) throw refusal("holds no saves.");
  try {
    // A backup may be of a damaged file.
    for (const [name, text] of entries) if (name.split(".").length === 2) JSON.parse(text);
  } catch {
    throw notAnExport;
  }
  return entries;
}

/**
 * The game ends first and starts again afterwards, or it would save its old progress over the new.
 * @param {[string, string][]} entries
 * @param {Saves} saves
 */
async function importSaves(entries, saves) {
  await stopGame();
  goOnHere();
  for (const [name, text] of entries) {
    const old = saves.texts.get(name);
    if (old === text) continue;
    if (old !== undefined) saves.write(backupNames(saves.texts.keys(), name, "displaced").next, old);
    saves.write(name, text);
  }
  if (!saves.database) history.replaceState({ ...history.state, engineImport: [...saves.texts] }, "");
  else if (!(await saves.areWritten())) throw new Error("The browser has no room for all of those saves. Clear some site data, and import them again.");
  location.reload();
}

/**
 * With no storage, an import outlasts the reload in the page's entry in the history.
 * @param {Saves} saves
 */
function takeImport(saves) {
  if (!saves.database) for (const [name, text] of history.state?.engineImport ?? []) saves.texts.set(name, text);
}

function showSavesDialog() {
  const own = saves;
  if (!own || document.getElementById("game-saves")) return;
  const complaint = Object.assign(element("p"), { role: "alert" });
  const chooser = Object.assign(element("input"), { type: "file", accept: ".json,application/json", hidden: true });
  chooser.onchange = async () => {
    try {
      if (chooser.files?.length) await importSaves(await readExport(chooser.files[0], own), own);
    } catch (error) {
      complaint.textContent = messageOf(error);
      chooser.value = "";
    }
  };
  const dialog = element(
    "dialog",
    element("p", DURABILITIES[own.durability]),
    element("p", "Export puts them all in one file. Import starts the game again with such a file, and keeps a backup of each save that it replaces."),
    complaint,
    button("Export", () => exportSaves(own)),
    button("Import", () => chooser.click()),
    button("Close", () => dialog.close()),
    chooser,
  );
  Object.assign(dialog, { id: "game-saves", ariaLabel: "Saves" });
  dialog.onclose = () => {
    dialog.remove();
    canvas?.focus({ preventScroll: true });
  };
  if (document.pointerLockElement) document.exitPointerLock();
  document.documentElement.append(dialog);
  dialog.showModal();
}
