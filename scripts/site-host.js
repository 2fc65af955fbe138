// Points the static site's page at a host.

/**
 * The page, naming the host's socket and allowed to reach nothing else beyond its own origin.
 * @param {string} host the address at which `inarow host` serves its own page
 * @param {string} page
 */
export function pageFor(host, page) {
  if (!/^https?:\/\/[\w.:[\]-]+(\/[\w./~-]*)?$/.test(host)) {
    throw new Error(`"${host}" is no host's address, such as https://games.example.org/`);
  }
  const socket = new URL("games", host.replace(/\/?$/, "/").replace(/^http/, "ws"));
  return page
    .replace("default-src 'self';", `default-src 'self'; connect-src 'self' ${socket.origin};`)
    .replace("<title>", `<meta name="host" content="${socket}">\n    <title>`);
}
