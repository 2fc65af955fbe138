// The transport to the native engine.

/** @import { Connect } from "./transport.js" */

const TRY_AGAIN_LATER = 1013;

/** @type {Connect} */
export function connect({ onEvents, onLost }) {
  const socket = new WebSocket(`ws://${location.host}/engine`);
  socket.addEventListener("message", ({ data }) => onEvents(JSON.parse(data)));
  socket.addEventListener("close", ({ code }) => onLost(code === TRY_AGAIN_LATER ? "lost.busy" : "lost.server"));
  return new Promise((resolve) => {
    socket.addEventListener("open", () => resolve((request) => socket.send(JSON.stringify(request))));
  });
}
