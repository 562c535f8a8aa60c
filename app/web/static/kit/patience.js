// A request to a hall's server can hang for ever when the Wi-Fi goes.

// When a round is published, the whole hall waits in line for its pages.
const PATIENCE_MS = 30000;

export const fetchSoon = (address, options, patience = PATIENCE_MS) => fetch(address, { ...options, signal: AbortSignal.timeout(patience) });
