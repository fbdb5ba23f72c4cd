// The game's files in IndexedDB, and the rule for two tabs that write the same one.

/**
 * @typedef {object} Entry
 * @property {string} text
 * @property {string} stamp The tab that wrote it, a colon, and the number of that write.
 * @property {number} actedAt When the player had last done something in that tab.
 * @property {boolean} [isAside] Whether it is a backup that `keepAside` made.
 */

/**
 * @typedef {object} Change
 * @property {string} name
 * @property {string | null} text Null removes the file.
 * @property {string} stamp
 * @property {number} actedAt
 * @property {string} [base] The stamp that the file had when the tab opened.
 * @property {string} [seen] The stamp of what the engine replaced, and so has kept a backup of if need be.
 */

const FILES = "files";
/** Lists of changes that a closing page had no time to settle. */
const LEFTOVERS = "leftovers";

/**
 * @template T
 * @param {IDBRequest<T>} asked
 * @returns {Promise<T>}
 */
function answerTo(asked) {
  return new Promise((resolve, reject) => {
    asked.onsuccess = () => resolve(asked.result);
    asked.onerror = () => reject(asked.error);
  });
}

class Database {
  /** @type {IDBDatabase | null} */
  #connection = null;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  async connect() {
    if (this.#connection) return this.#connection;
    const opening = indexedDB.open(this.name, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore(FILES);
      opening.result.createObjectStore(LEFTOVERS, { autoIncrement: true });
    };
    const connection = await answerTo(opening);
    connection.onclose = connection.onversionchange = () => this.#disconnect();
    return (this.#connection = connection);
  }

  #disconnect() {
    this.#connection?.close();
    this.#connection = null;
  }

  /**
   * Does all of the work or none of it. Safari drops the connection of a page in the background, so it tries twice.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(files: IDBObjectStore, leftovers: IDBObjectStore) => Promise<T>} work
   */
  transact(mode, work) {
    return this.#attempt(mode, work).catch(() => {
      this.#disconnect();
      return this.#attempt(mode, work);
    });
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(files: IDBObjectStore, leftovers: IDBObjectStore) => Promise<T>} work
   */
  async #attempt(mode, work) {
    const transaction = (await this.connect()).transaction([FILES, LEFTOVERS], mode, { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore(FILES), transaction.objectStore(LEFTOVERS));
    working.catch(() => transaction.abort()).catch(() => {});
    const [outcome] = await Promise.all([working, done]);
    return outcome;
  }

  /**
   * Asks for no answer, so that it can still succeed once the page has gone.
   * @param {Change[]} changes
   */
  leave(changes) {
    const transaction = this.#connection?.transaction(LEFTOVERS, "readwrite");
    transaction?.objectStore(LEFTOVERS).add(changes);
    transaction?.commit();
  }
}

/** @param {string} stamp */
const tabOf = (stamp) => stamp.split(":")[0];

/** The part of a file's name that its backups share. */
const stemOf = (/** @type {string} */ name) => name.split(".")[0];

/**
 * The names of a file's latest backup for this reason, and of the next one, as the engine numbers them.
 * @param {Iterable<string>} names
 * @param {string} name
 * @param {string} reason
 */
function backupNames(names, name, reason) {
  const start = `${stemOf(name)}.${reason}-`;
  const ending = name.slice(name.lastIndexOf("."));
  const own = [...names].filter((it) => it.startsWith(start) && it.endsWith(ending));
  const latest = Math.max(0, ...own.map((it) => parseInt(it.slice(start.length)) || 0));
  return { latest: start + latest + ending, next: start + (latest + 1) + ending };
}

/**
 * A tab that keeps losing takes up one backup.
 * @param {IDBObjectStore} files
 * @param {string} name
 * @param {Entry} entry
 */
async function keepAside(files, name, entry) {
  const { latest, next } = backupNames((await answerTo(files.getAllKeys())).map(String), name, "unread");
  /** @type {Entry | undefined} */
  const last = await answerTo(files.get(latest));
  const place = last?.isAside && tabOf(last.stamp) === tabOf(entry.stamp) ? latest : next;
  files.put({ ...entry, isAside: true }, place);
  return place;
}

/**
 * Makes the changes. Where another tab has written the same file, the tab in which the player acted last keeps it, and
 * the other's text becomes a backup.
 * @param {IDBObjectStore} files
 * @param {Change[]} changes
 */
async function settle(files, changes) {
  const touched = [];
  const lost = [];
  for (const { name, text, stamp, actedAt, base, seen } of changes) {
    touched.push(name);
    /** @type {Entry | undefined} */
    const old = await answerTo(files.get(name));
    const isDisputed = old && old.stamp !== base && tabOf(old.stamp) !== tabOf(stamp);
    if (isDisputed && old.actedAt > actedAt) {
      if (old.text === text) continue;
      lost.push(name);
      if (text !== null) touched.push(await keepAside(files, name, { text, stamp, actedAt }));
      continue;
    }
    if (isDisputed && old.text !== text && old.stamp !== seen) touched.push(await keepAside(files, name, old));
    if (text === null) files.delete(name);
    else files.put({ text, stamp, actedAt }, name);
  }
  return { touched, lost };
}
