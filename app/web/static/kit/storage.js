// JSON values that outlast the page. Storage may be full or forbidden, and every page works without it.

function storage(name) {
  function orElse(failed, use) {
    try {
      return use(window[name]);
    } catch {
      return failed;
    }
  }
  return {
    /** Null if there is none. */
    read: (key) => orElse(null, (kept) => JSON.parse(kept.getItem(key))),
    /** Whether it was kept. */
    write: (key, value) => orElse(false, (kept) => (kept.setItem(key, JSON.stringify(value)), true)),
    forget: (key) => orElse(null, (kept) => kept.removeItem(key)),
    keys: (prefix) => orElse([], (kept) => Object.keys(kept).filter((key) => key.startsWith(prefix))),
  };
}

export const onDevice = storage("localStorage");
export const inTab = storage("sessionStorage");
