// The game's save folder. It is all in memory, so the engine reads and writes at once, and the database follows.

const NO_STORAGE = "the browser does not let this page store anything; allow site data for it";
const FULL = "the browser's storage for this site is full; delete a save, or clear other site data";
const OVERTAKEN = "the player has since played in another tab, which has saved there; this value is kept as a backup";
/** Before its folder, in the localStorage key of what a closing page had no time to write. */
const LEFTOVER_KEY = "engine-unwritten:";
/** localStorage is likely to have room for this many. */
const MOST_LEFT_CHARACTERS = 1 << 20;
const SAVE_NAME = /^[^/\\]+\.(json|snapshot)$/;

/** WebKit keeps the storage of another site's frame only until the browser quits. */
function isInForgetfulFrame() {
  try {
    return !top?.location.origin;
  } catch {
    return navigator.vendor === "Apple Computer, Inc.";
  }
}

/** Null where the browser forbids it. */
function allowedLocalStorage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

class Saves {
  /** @type {Map<string, string>} */
  texts = new Map();
  /** @type {"lasting" | "clearable" | "none"} */
  durability = "none";
  /** Each is a file's name, a line feed and a cause, until the engine takes it. */
  failures = /** @type {string[]} */ ([]);
  /** @type {Database | null} */
  database = null;

  #tab = Math.random().toString(36).slice(2);
  #writes = 0;
  /** How many slots wait for the database. */
  #writing = 0;
  /** By name: the stamps that the files had at the start, and those of `texts` now. */
  #bases = new Map();
  #stamps = new Map();
  /** @type {Map<string, Change>} */
  #unwritten = new Map();
  /** @type {Set<string>} */
  #dueStems = new Set();
  /** The database does one thing after another. */
  #queue = Promise.resolve();
  /** @type {BroadcastChannel | null} */
  #otherTabs = null;

  /** @param {string} path The save folder's, with a slash at its end. */
  constructor(path) {
    this.path = path;
  }

  async open() {
    const database = new Database(this.path);
    const stranded = [];
    for (const { key, changes } of this.#inLocalStorage()) {
      try {
        await database.transact("readwrite", (files) => settle(files, changes));
        localStorage.removeItem(key);
      } catch {
        stranded.push(...changes);
      }
    }
    try {
      // What does not fit now stays for the next start.
      await database.transact("readwrite", this.#settleLeftovers).catch(() => {});
      this.#otherTabs = new BroadcastChannel(this.path);
      this.#otherTabs.onmessage = ({ data }) => {
        noteOtherTabsSave(data.actedAt);
        this.#inTurn(() => this.#read(data.names));
      };
      this.database = database;
      await this.#read(null);
      this.#bases = new Map(this.#stamps);
      const isPersisted = await navigator.storage?.persisted?.().catch(() => false);
      if (!isInForgetfulFrame()) this.durability = isPersisted ? "lasting" : "clearable";
    } catch {
      // For the whole run. A game that has started without its saves must not write over them.
      this.database = null;
    }
    for (const { name, text, base } of stranded) {
      if (text !== null && this.#stamps.get(name) === base) this.texts.set(name, text);
    }
  }

  /** The files of earlier releases, which kept each under its path, and what closing pages have left. */
  #inLocalStorage() {
    const found = [];
    for (const [key, text] of Object.entries(allowedLocalStorage() ?? {})) {
      const name = key.slice(this.path.length);
      if (key.startsWith(this.path) && SAVE_NAME.test(name)) {
        found.push({ key, changes: [{ name, text, stamp: `${this.#tab}-carried:0`, actedAt: 0 }] });
      } else if (key.startsWith(`${LEFTOVER_KEY}${this.path}:`)) {
        found.push({ key, changes: JSON.parse(text) });
      }
    }
    return /** @type {{ key: string, changes: Change[] }[]} */ (found);
  }

  /**
   * @param {IDBObjectStore} files
   * @param {IDBObjectStore} leftovers
   */
  async #settleLeftovers(files, leftovers) {
    for (const changes of await answerTo(leftovers.getAll())) await settle(files, changes);
    leftovers.clear();
  }

  /** @param {string[] | null} names All of them, if null. */
  async #read(names) {
    await this.database?.transact("readonly", async (files) => {
      const wanted = names ?? (await answerTo(files.getAllKeys())).map(String);
      /** @type {(Entry | undefined)[]} */
      const entries = await Promise.all(wanted.map((name) => answerTo(files.get(name))));
      for (const [place, name] of wanted.entries()) {
        if (!this.#unwritten.has(name)) this.#hold(name, entries[place]?.text ?? null, entries[place]?.stamp);
      }
    });
  }

  /**
   * @param {string} name
   * @param {string | null} text
   * @param {string | undefined} stamp
   */
  #hold(name, text, stamp) {
    if (text === null) this.texts.delete(name);
    else this.texts.set(name, text);
    this.#stamps.set(name, stamp);
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#queue = this.#queue.then(work).catch((error) => console.warn(`the saves could not be read: ${messageOf(error)}`));
  }

  /**
   * @param {string} name
   * @param {string | null} text Null removes the file.
   */
  write(name, text) {
    if (text === null && !this.texts.has(name)) return;
    const stamp = `${this.#tab}:${++this.#writes}`;
    const seen = this.#unwritten.has(name) ? this.#unwritten.get(name)?.seen : this.#stamps.get(name);
    this.#unwritten.set(name, { name, text, stamp, actedAt, base: this.#bases.get(name), seen });
    this.#hold(name, text, stamp);
    if (this.#writes === 1) this.#askToKeepThem();
    const stem = stemOf(name);
    if (this.#dueStems.has(stem)) return;
    this.#dueStems.add(stem);
    this.#writing++;
    this.#inTurn(() => this.#commit(stem).finally(() => this.#writing--));
  }

  /** Not before the first save, since Firefox puts the question to the player. */
  async #askToKeepThem() {
    if (this.durability === "clearable" && (await navigator.storage?.persist?.().catch(() => false))) this.durability = "lasting";
    if (this.durability === "none") warnOfLoss(this.database ? "forgetful frame" : "no storage");
  }

  /**
   * A slot and its backups are written together, and apart from the other slots. What fails goes with its next write.
   * @param {string} stem
   */
  async #commit(stem) {
    this.#dueStems.delete(stem);
    const changes = [...this.#unwritten.values()].filter(({ name }) => stemOf(name) === stem);
    const fail = (/** @type {string} */ cause) => void this.failures.push(`${stem}\n${cause}`);
    if (!this.database) return fail(NO_STORAGE);
    let outcome;
    try {
      outcome = await this.database.transact("readwrite", (files) => settle(files, changes));
    } catch (error) {
      warnOfLoss("failed write");
      return fail(/** @type {Error} */ (error)?.name === "QuotaExceededError" ? FULL : `the browser has refused it: ${messageOf(error)}`);
    }
    for (const change of changes) if (this.#unwritten.get(change.name) === change) this.#unwritten.delete(change.name);
    this.#otherTabs?.postMessage({ names: outcome.touched, actedAt });
    if (outcome.lost.length) fail(OVERTAKEN);
    if (outcome.lost.length || outcome.touched.length > changes.length) await this.#read(outcome.touched);
  }

  /** Waits for the writes so far, and says whether they have all succeeded. */
  async areWritten() {
    await this.#queue;
    return this.#unwritten.size === 0;
  }

  /** Whether closing the page now might lose a save, which is too large for `leave` and still on its way. */
  get isBusy() {
    const characters = [...this.#unwritten.values()].reduce((sum, { text }) => sum + (text?.length ?? 0), 0);
    return this.#writing > 0 && characters > MOST_LEFT_CHARACTERS;
  }

  /** A page that is closing gets no more answers from the database. The next start settles what it leaves. */
  leave() {
    const changes = [...this.#unwritten.values()];
    for (const stem of new Set(changes.map(({ name }) => stemOf(name)))) {
      const own = changes.filter(({ name }) => stemOf(name) === stem);
      try {
        if (this.database) localStorage.setItem(`${LEFTOVER_KEY}${this.path}:${this.#tab}:${stem}`, JSON.stringify(own));
      } catch {
        this.database?.leave(own);
      }
    }
  }
}

/** @type {Saves | null} */
let saves = null;
/** The files of a replay, which go no further than this. */
const scratchFiles = new Map();

/** A file's name, if its path is in the save folder. */
function saveName(/** @type {string} */ path) {
  return saves && path.startsWith(saves.path) ? path.slice(saves.path.length) : null;
}

/** What the engine calls. */
const saveCalls = {
  /** @param {string} path */
  readSave(path) {
    const name = saveName(path);
    return name === null ? scratchFiles.get(path) : saves?.texts.get(name);
  },
  /** @param {string} path */
  hasSave: (path) => saveCalls.readSave(path) !== undefined,
  /**
   * @param {string} path
   * @param {string} [text]
   */
  writeSave(path, text) {
    const name = saveName(path);
    if (name !== null) saves?.write(name, text ?? null);
    else if (text === undefined) scratchFiles.delete(path);
    else scratchFiles.set(path, text);
  },
  /** @param {string} path */
  saveNames: (path) => (saves?.path === path ? [...saves.texts.keys()] : [...scratchFiles.keys()].map((it) => it.slice(path.length))),
  takeSaveFailure: () => saves?.failures.shift(),
  saveDurability: () => saves?.durability ?? "none",
};
