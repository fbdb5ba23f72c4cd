async (name) => {
    const answerTo = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answerTo(indexedDB.open(name));
    const files = database.transaction("files").objectStore("files");
    const [names, entries] = await Promise.all([files.getAllKeys(), files.getAll()].map(answerTo));
    database.close();
    return Object.fromEntries(names.map((name, place) => [name, entries[place].text]));
}
