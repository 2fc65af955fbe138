// Chromium, and the page on each of its two transports. The benchmark uses these too.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PROGRAMS = process.env.INAROW_PROGRAMS ?? join(ROOT, "target/debug");
const MEDIA_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

export function launch() {
  // The headless shell has no toolbars to draw, and opens a page in half the time.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const candidates = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on PATH; set CHROMIUM to its path");
  // People's browsers have the back/forward cache on.
  const ignoreDefaultArgs = ["--disable-back-forward-cache"];
  const args = ["--disable-gpu", "--disable-quic", "--enable-bfcache"];
  return chromium.launch({ executablePath, args, ignoreDefaultArgs });
}

/** Starts one of our programs, and waits for the address that it prints. */
export async function serveNative(program = "inarow", flags = ["serve", "--port", "0", "--no-open"]) {
  const env = { ...process.env, BROWSER: "true", DISPLAY: "", WAYLAND_DISPLAY: "" };
  const child = spawn(join(PROGRAMS, program), flags, { stdio: ["ignore", "pipe", "ignore"], env });
  const exited = once(child, "exit");
  const failed = exited.then(() => Promise.reject(new Error(`${program} printed no address`)));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const stop = () => {
    child.kill("SIGKILL");
    return exited;
  };
  return { url, pid: child.pid, stop };
}

/**
 * Hosts the built site as plainly as possible: under a path, with no special headers.
 * A test may replace the host's `read`, to deploy something else there, or give it a `refusal` for every request.
 * With `compresses` it sends gzip, as real hosts do.
 */
export async function serveSite({ compresses = false } = {}) {
  const base = "/games/inarow/";
  const compressed = new Map();
  const host = {
    served: [],
    read: (file) => readFile(join(ROOT, "site", file)).catch(() => null),
    /** A status, and any headers. */
    refusal: undefined,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  const server = createServer(async (request, response) => {
    const refuse = ({ status, headers }) =>
      response.writeHead(status, { "Content-Type": "text/html", ...headers }).end(`<title>Status ${status}</title>`);
    const path = new URL(request.url, "http://localhost").pathname;
    if (!path.startsWith(base)) return refuse({ status: 404 });
    if (host.refusal) return refuse(host.refusal);
    const file = path.slice(base.length) || "index.html";
    let body = await host.read(file);
    if (!body) return refuse({ status: 404 });
    if (compresses) {
      if (!compressed.has(file)) compressed.set(file, gzipSync(body));
      body = compressed.get(file);
      response.setHeader("Content-Encoding", "gzip");
    }
    host.served.push(file);
    const type = MEDIA_TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}${base}`;
  return host;
}
