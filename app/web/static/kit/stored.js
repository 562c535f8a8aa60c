// Keeps a page's outbox on the device, for the next page to take over if this one is closed.
import { onDevice } from "./storage.js";

const PREFIX = "outbox:";
const KEY = `${PREFIX}${Date.now()}-${Math.random()}`;
// A page that is killed cannot say so. It only stops renewing its claim.
const CLAIM_MS = 5000;

let kept = false;

/** False if there is nothing to keep, or storage is full or forbidden. */
export function keep(contents, attended) {
  const some = contents.waiting.length + contents.setAside.length > 0;
  const written = some && onDevice.write(KEY, { ...contents, claimedAt: attended ? Date.now() : 0 });
  // What was kept before is out of date, and must not be sent by another page.
  if (kept && !written) onDevice.forget(KEY);
  return (kept = written);
}

/** False, once, when another page has taken over what this one kept. */
export function stillKept() {
  if (!kept) return true;
  return (kept = onDevice.keys(PREFIX).includes(KEY));
}

/** Oldest first. */
export function adoptAbandoned() {
  return onDevice.keys(PREFIX).sort().flatMap((key) => {
    const left = key !== KEY && onDevice.read(key);
    if (!left || Math.abs(Date.now() - left.claimedAt) < CLAIM_MS) return [];
    onDevice.forget(key);
    return [left];
  });
}
