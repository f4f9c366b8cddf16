/** IndexedDB, which holds what is too long for local storage. */

export function inDatabase<T>(ask: (table: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("dixel");
    opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
    opening.onerror = () => reject(new Error(opening.error?.message));
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("drafts", "readwrite");
      const request = ask(transaction.objectStore("drafts"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(new Error(transaction.error?.message));
      opening.result.close();
    };
  });
}

export const readFromDatabase = (key: string): Promise<unknown> =>
  inDatabase<unknown>((table) => table.get(key)).catch(() => undefined);

export function dropFromDatabase(key: string | undefined): void {
  if (key !== undefined) inDatabase((table) => table.delete(key)).catch(() => undefined);
}
