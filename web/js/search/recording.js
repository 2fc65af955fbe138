// Asks for a recorded search: of the server, or of a worker in the static site.

import { isStatic } from "../transport.js";

/** @import { TreeAnswer, TreeRequest } from "../messages.js" */

/**
 * @param {TreeRequest} request
 * @param {AbortSignal} signal
 * @returns {Promise<TreeAnswer>}
 */
export async function record(request, signal) {
  const body = JSON.stringify(request);
  if (!isStatic) return (await fetch("tree", { method: "POST", body, signal })).json();
  const worker = new Worker(new URL("../worker.js", import.meta.url), { type: "module" });
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener("abort", reject);
      worker.addEventListener("error", reject);
      worker.addEventListener("message", ({ data }) =>
        data.tree ? resolve(JSON.parse(data.tree)) : reject(data.failure),
      );
      worker.postMessage({ tree: body });
    });
  } finally {
    worker.terminate();
  }
}
