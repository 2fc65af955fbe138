// The tokens that hold this browser's seats on a host. They are kept apart from the saved games, which people pass on.

const KEY = "inarow-seats";
const VERSION = 1;
const MOST_KEPT = 500;

/** This tab's own, which last even if storage is switched off. @type {Map<string, string>} */
const held = new Map();

/** @returns {{ id: string, token: string }[] | undefined} nothing if a later version has written them */
function read() {
  try {
    const { version, seats } = JSON.parse(localStorage.getItem(KEY) ?? "");
    return version === VERSION ? seats.filter((/** @type {any} */ seat) => typeof seat?.token === "string") : undefined;
  } catch {
    return [];
  }
}

/** @param {string} id of a game */
export const tokenOf = (id) => held.get(id) ?? read()?.find((seat) => seat.id === id)?.token;

/**
 * @param {string} id
 * @param {string} token
 */
export function keepToken(id, token) {
  held.set(id, token);
  const others = read()?.filter((seat) => seat.id !== id);
  if (!others) return;
  try {
    localStorage.setItem(
      KEY,
      JSON.stringify({ version: VERSION, seats: [{ id, token }, ...others].slice(0, MOST_KEPT) }),
    );
  } catch {
    // The seat then lasts as long as the tab, or its own link.
  }
}
