// The browser's own store, which carries unsaved work over a reload.

let opening: Promise<IDBDatabase> | undefined;

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's store failed"));
  });
}

async function store(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!opening) {
    const request = indexedDB.open("tileknit");
    request.onupgradeneeded = () => request.result.createObjectStore("work");
    opening = settled(request);
  }
  return (await opening).transaction("work", mode).objectStore("work");
}

export async function readStash(key: string): Promise<unknown> {
  return settled((await store("readonly")).get(key));
}

export async function writeStash(key: string, value: object): Promise<void> {
  const work = await store("readwrite");
  work.put(value, key);
  work.transaction.commit();
  await new Promise((resolve, reject) => {
    work.transaction.oncomplete = resolve;
    work.transaction.onabort = () => reject(work.transaction.error ?? new Error("the browser's store failed"));
  });
}
