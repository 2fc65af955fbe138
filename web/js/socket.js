// The transport to the native engine.

/** @import { Connect } from "./transport.js" */

const TRY_AGAIN_LATER = 1013;

/** @param {string} path from the page, which a proxy may have put under any prefix */
export const socketAddress = (path) => new URL(path, location.href).href.replace(/^http/, "ws");

/** @type {Connect} */
export async function connect({ onEvents, onLost }) {
  const socket = new WebSocket(socketAddress("engine"));
  /** @type {string[]} */
  const waiting = [];
  socket.onopen = () => {
    for (const message of waiting) socket.send(message);
  };
  socket.onmessage = ({ data }) => onEvents(JSON.parse(data));
  socket.onclose = ({ code }) => onLost(code === TRY_AGAIN_LATER);
  return {
    send(request) {
      if (socket.readyState === WebSocket.CONNECTING) waiting.push(JSON.stringify(request));
      else socket.send(JSON.stringify(request));
    },
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
