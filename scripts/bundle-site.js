// Bundles the page with the engine in target/page, into site/. It is the last step of scripts/build-site.
// Its one argument, if any, is the address of a host.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { catalogues, initSync } from "#built/inarow.js";
import { pageFor } from "./site-host.js";

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const WEB = fromRoot("web");
const BUILT = fromRoot("target/page");
const SITE = fromRoot("site");
const [HOST] = process.argv.slice(2);
/** The files that are named by their contents. The name is ours, so that a site that replaces this one will not share it. */
const FOLDER = "inarow-files";
/** These keep their names, as a browser that has installed the site knows them by those. */
const FIXED_FILES = ["app.webmanifest", "icon.svg", ...readdirSync(join(WEB, "icons")).map((name) => `icons/${name}`)];

/** The engine parses the Fluent files, as the program does for the page that it serves. */
function writeCatalogues() {
  initSync({ module: readFileSync(join(BUILT, "inarow_bg.wasm")) });
  mkdirSync(join(BUILT, "locales"), { recursive: true });
  for (const [language, catalogue] of Object.entries(JSON.parse(catalogues()))) {
    writeFileSync(join(BUILT, `locales/${language}.json`), JSON.stringify(catalogue));
  }
}

function replaceOnce(text, from, to) {
  if (!text.includes(from)) throw new Error(`web/index.html has no ${from}`);
  return text.replace(from, to);
}

/**
 * Marks the page as the static site's, allows its inline worker, and starts the controller's download with the page's.
 * The engine is only named, so that the service worker knows it for a part of this version.
 */
function adaptPage(html, { bundle }) {
  const marked = replaceOnce(html, 'name="engine" content="server"', 'name="engine" content="wasm"');
  const pathOf = (module) => `./${Object.keys(bundle).find((name) => name.includes(`/${module}_bg`))}`;
  const preload = { rel: "preload", as: "fetch", href: pathOf("controller"), fetchpriority: "low" };
  const page = replaceOnce(marked, "default-src 'self';", "default-src 'self'; worker-src 'self' blob:;");
  return {
    html: HOST ? pageFor(HOST, page) : page,
    tags: [
      { tag: "link", attrs: preload, injectTo: "head" },
      { tag: "meta", attrs: { name: "engine-module", content: pathOf("inarow") }, injectTo: "head" },
    ],
  };
}

async function bundlePage() {
  const fixedName = ({ originalFileNames }) => originalFileNames.find((name) => FIXED_FILES.includes(name));
  await build({
    configFile: false,
    logLevel: "warn",
    root: WEB,
    base: "./",
    resolve: { alias: [{ find: /^[./]+\/transport\.js$/, replacement: join(WEB, "js/site/transport.js") }] },
    plugins: [{ name: "static-page", transformIndexHtml: { order: "post", handler: adaptPage } }],
    build: {
      outDir: SITE,
      emptyOutDir: true,
      assetsDir: FOLDER,
      // The page's content security policy forbids data: addresses.
      assetsInlineLimit: 0,
      // The page is served by the program as it is written, so nothing needs rewriting for older browsers.
      target: "esnext",
      modulePreload: false,
      license: { fileName: "licenses.md" },
      rolldownOptions: {
        output: {
          codeSplitting: false,
          assetFileNames: (asset) => fixedName(asset) ?? `${FOLDER}/[name]-[hash][extname]`,
        },
      },
    },
  });
  for (const name of FIXED_FILES) cpSync(join(WEB, name), join(SITE, name));
}

/** The service worker keeps at once all but the books, which are far larger than the rest. */
async function bundleServiceWorker() {
  const checksum = (name) =>
    createHash("sha256")
      .update(readFileSync(join(SITE, name)))
      .digest("hex");
  const hashedFiles = readdirSync(join(SITE, FOLDER)).filter((name) => !name.endsWith(".bin"));
  const version = {
    page: readFileSync(join(SITE, "index.html"), "utf8"),
    folder: FOLDER,
    files: [
      ...hashedFiles.map((name) => ({ url: `${FOLDER}/${name}`, revision: null })),
      ...FIXED_FILES.map((name) => ({ url: name, revision: checksum(name) })),
    ],
  };
  await build({
    configFile: false,
    logLevel: "warn",
    define: { "import.meta.env.SITE_VERSION": JSON.stringify(version) },
    build: {
      outDir: SITE,
      emptyOutDir: false,
      license: { fileName: "offline-licenses.md" },
      rolldownOptions: {
        input: join(WEB, "js/site/offline.js"),
        output: { format: "iife", entryFileNames: "offline.js" },
      },
    },
  });
}

writeCatalogues();
await bundlePage();
await bundleServiceWorker();
