// Requests of the Search and Practice views, which each stand alone: to the server, or to a worker in the static site.

import { isStatic } from "./transport.js";

/** @import { PracticeAnswer, PracticeRequest, TreeAnswer, TreeRequest } from "./messages.js" */

/** @typedef {{ tree: [TreeRequest, TreeAnswer], practice: [PracticeRequest, PracticeAnswer] }} Errands */

/** A worker that has finished is kept, with its engine loaded. @type {Worker | undefined} */
let idle;

/**
 * @template {keyof Errands} K
 * @param {K} errand
 * @param {Errands[K][0]} request
 * @param {AbortSignal} signal
 * @returns {Promise<Errands[K][1]>}
 */
export async function ask(errand, request, signal) {
  const body = JSON.stringify(request);
  if (!isStatic) return (await fetch(errand, { method: "POST", body, signal })).json();
  const worker = idle ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  idle = undefined;
  try {
    const answer = await new Promise((resolve, reject) => {
      signal.onabort = worker.onerror = reject;
      worker.onmessage = ({ data }) => (data.answer ? resolve(JSON.parse(data.answer)) : reject(data.failure));
      worker.postMessage({ errand, body });
    });
    idle ??= worker;
    return answer;
  } finally {
    if (worker !== idle) worker.terminate();
  }
}
