// What a page can store. A frame without an origin has none of it, so it is kept here, for as long as the run.

export type Stores = ReturnType<typeof createStores>;

export function createStores() {
  return {
    localStorage: createStorage(),
    sessionStorage: createStorage(),
    cookies: new Map<string, string>(),
  };
}

/** `changed` is called after each change to `items`. */
export function createStorage(items = new Map<string, string>(), changed = () => {}): Storage {
  class Storage {
    get length() {
      return items.size;
    }
    get [Symbol.toStringTag]() {
      return "Storage";
    }
    key(index: number) {
      return [...items.keys()][index] ?? null;
    }
    getItem(key: unknown) {
      return items.get(`${key}`) ?? null;
    }
    setItem(key: unknown, value: unknown) {
      items.set(`${key}`, `${value}`);
      changed();
    }
    removeItem(key: unknown) {
      items.delete(`${key}`);
      changed();
    }
    clear() {
      items.clear();
      changed();
    }
  }
  const isItem = (key: string | symbol): key is string => items.has(key as string);
  // Its items are also its properties.
  return new Proxy(new Storage(), {
    get: (own, key) => (key in own ? Reflect.get(own, key) : items.get(key as string)),
    set: (own, key, value) => own.setItem(String(key), value) ?? true,
    has: (own, key) => key in own || isItem(key),
    deleteProperty: (own, key) => own.removeItem(String(key)) ?? true,
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      isItem(key)
        ? { value: items.get(key), writable: true, enumerable: true, configurable: true }
        : undefined,
  });
}

export function installStores(page: Window, { cookies, ...storages }: Stores, now: () => number): void {
  for (const [name, value] of Object.entries(storages))
    Object.defineProperty(page, name, { value, configurable: true, enumerable: true });
  Object.defineProperty(page.document, "cookie", {
    get: () => [...cookies.values()].join("; "),
    set(text: string) {
      const pair = `${text}`.replace(/;.*/s, "").trim();
      const [, expires] = /;\s*expires=([^;]+)/i.exec(text) ?? [];
      const isOver = /;\s*max-age=(0|-)/i.test(text) || (!!expires && Date.parse(expires) <= now());
      if (isOver) cookies.delete(pair.replace(/=.*/s, ""));
      else cookies.set(pair.replace(/=.*/s, ""), pair);
    },
  });
}
