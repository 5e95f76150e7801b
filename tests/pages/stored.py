"""A browser's IndexedDB as JSON: [key, value] pairs, with each Blob as {"bytes": [...]}."""

KEPT_COLUMNS = ("Sample", "Wine", "Sample number", "Client", "Date", "Scans", "L*", "a*", "b*")
KEPT_COLUMNS += ("Role", "Dilution applied", "Blank subtracted", "ΔE*ab to target")
KEPT_COLUMNS += ("Error of estimate (ΔE*ab)", "Measuring path (mm)", "A420", "A520")
"""The columns of an export that no new model changes."""

_DUMP = """async () => {
    const done = (ask) => new Promise((resolve) => { ask.onsuccess = () => resolve(ask.result); });
    const database = await done(indexedDB.open("vinoscope"));
    const store = database.transaction("batches").objectStore("batches");
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(done));
    for (const value of values) {
        if (value[1] instanceof Blob) value[1] = { bytes: [...await value[1].bytes()] };
    }
    return keys.map((key, at) => [key, values[at]]);
}"""
_RESTORE = """(pairs) => new Promise((done) => {
    indexedDB.open("vinoscope").onsuccess = ({ target }) => {
        const change = target.result.transaction("batches", "readwrite");
        for (const [key, value] of pairs) {
            if (value[1]?.bytes) value[1] = new Blob([Uint8Array.from(value[1].bytes)]);
            change.objectStore("batches").put(value, key);
        }
        change.oncomplete = done;
    };
})"""


def dump(page):
    return page.evaluate(_DUMP)


def restore(page, pairs):
    page.evaluate(_RESTORE, pairs)
    page.reload()
