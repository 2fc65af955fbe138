// The transport to the native engine.

/** @import { Connect, DeskLine } from "./transport.js" */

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

/** @returns {Promise<DeskLine>} */
export async function openDesk() {
  const socket = new WebSocket(socketAddress("desk"));
  /** @type {Promise<never>} */
  const closed = new Promise((_, reject) => {
    socket.onclose = () => reject(new Error("the desk has closed"));
  });
  /**
   * @param {"open" | "message"} type
   * @returns {Promise<any>}
   */
  const next = (type) =>
    Promise.race([closed, new Promise((resolve) => socket.addEventListener(type, resolve, { once: true }))]);
  await next("open");
  return {
    async ask(message) {
      socket.send(message);
      return (await next("message")).data;
    },
    close: () => socket.close(),
  };
}
