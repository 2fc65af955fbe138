// Chromium, and the page on each of its two transports. The benchmark uses these too.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PROGRAMS = process.env.INAROW_PROGRAMS ?? join(ROOT, "target/debug");
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export function launch() {
  const candidates = process.env.PATH.split(delimiter).flatMap((directory) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(directory, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on PATH; set CHROMIUM to its path");
  // People's browsers have the back/forward cache on.
  const ignoreDefaultArgs = ["--disable-back-forward-cache"];
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"], ignoreDefaultArgs });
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
 * A test may replace `files.read`, to deploy something else there.
 */
export async function serveSite() {
  const base = "/games/inarow/";
  const served = [];
  const files = { read: (file) => readFile(join(ROOT, "site", file)).catch(() => null) };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const file = path.slice(base.length) || "index.html";
    const body = path.startsWith(base) && (await files.read(file));
    if (!body) return response.writeHead(404, { "Content-Type": "text/html" }).end("<title>Not found</title>");
    served.push(file);
    const type = MEDIA_TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}${base}`, served, files, stop };
}
