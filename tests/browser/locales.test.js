// The Fluent files, and the source that names their messages. This needs no build: `node --test` runs it by itself.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { it } from "node:test";
import { fileURLToPath } from "node:url";
import { FluentResource } from "@fluent/bundle";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PAGE_FOLDERS = "crates/controller/locales/";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const filesUnder = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .map((name) => `${folder}/${name}`)
    .filter((path) => pattern.test(path));
const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const sorted = (items) => [...new Set(items)].sort();

/** Each message and attribute of a file, with the names of its variables. */
function variablesById(path) {
  const variablesOf = (pattern) => sorted(matches(JSON.stringify(pattern), /"type":"var","name":"(\w+)"/g));
  const found = {};
  for (const { id, value, attributes } of new FluentResource(read(path)).body) {
    assert.ok(!Object.hasOwn(found, id), `${path} has ${id} twice`);
    found[id] = variablesOf(value);
    for (const [name, pattern] of Object.entries(attributes)) found[`${id}.${name}`] = variablesOf(pattern);
  }
  return found;
}

/** The ids that only one of two tables has, or that have other variables in each. */
const differences = (one, other) =>
  Object.keys({ ...one, ...other }).filter((id) => JSON.stringify(one[id]) !== JSON.stringify(other[id]));

const folders = filesUnder("crates", /\/locales\/(.*\/)?en\.ftl$/).map(dirname);

it("has every message in every language, with the same variables", () => {
  assert.ok(folders.length > 0);
  for (const folder of folders) {
    const english = variablesById(`${folder}/en.ftl`);
    for (const path of [`${folder}/es.ftl`, `${folder}/nb.ftl`]) {
      assert.deepEqual(differences(variablesById(path), english), [], `${path} differs from the English`);
    }
  }
});

/** The messages that a Rust file's `phrases!` declare, each with its fields. */
function declaredPhrases(source) {
  const declared = [];
  for (const [, name, body] of source.matchAll(/^phrases! \{.*?enum (\w+) \{(.*?)^\}/gms)) {
    for (const [, variant, fields = ""] of body.matchAll(/(\w+)(?: \{(.*?)\})?,/gs)) {
      declared.push([`${name}-${variant}`, sorted(matches(fields, /(\w+): /g))]);
    }
  }
  return declared;
}

it("has a message for each variant of a crate's phrases, with its fields, and no other", () => {
  for (const crate of readdirSync(join(ROOT, "crates")).map((name) => `crates/${name}`)) {
    const declared = filesUnder(`${crate}/src`, /\.rs$/).flatMap((path) => declaredPhrases(read(path)));
    const worded = folders.includes(`${crate}/locales`) ? variablesById(`${crate}/locales/en.ftl`) : {};
    assert.deepEqual(differences(worded, Object.fromEntries(declared)), [], `${crate} differs from its messages`);
  }
});

const pageIds = folders
  .filter((folder) => folder.startsWith(PAGE_FOLDERS))
  .flatMap((folder) => Object.keys(variablesById(`${folder}/en.ftl`)))
  .filter((id) => !id.includes("."));
const pageSource = ["web", "crates/controller/src", "crates/window/src", "src"]
  .flatMap((folder) => filesUnder(folder, /\.(html|js|rs)$/))
  .map(read)
  .join("\n");
const idOf = (key) => key.replaceAll(".", "-");
const literals = sorted(matches(pageSource, /["`]([\w.${}[\]-]+)(?=["`])/g));

it("has no phrase that the page, the controller and the window all leave unused", () => {
  // A key may be put together, as in `side.${side}` or "{key}.effect".
  const blank = /\$?\{[^}]*\}/g;
  const patterns = literals
    .filter((literal) => literal.search(blank) >= 0 && /[a-z]/i.test(literal.replace(blank, "")))
    .filter((literal) => /\.\$?\{|\}(\.[a-z]|[A-Z])/.test(literal))
    .map((literal) => new RegExp(`^${idOf(literal.replace(blank, "*")).replaceAll("*", "[\\w-]+")}$`));
  const named = new Set(literals.map(idOf));
  const unused = pageIds.filter((id) => !named.has(id) && !patterns.some((pattern) => pattern.test(id)));
  assert.deepEqual(unused, []);
});

it("has every phrase that they name", () => {
  const asked = matches(pageSource, /(?:\bt\(|data-t(?:-label)?=|words\.(?:get|fill|with_english)\()"([\w.-]+)"/g);
  // A key that reaches its call through a variable is known by its family, as "status.draw" is by `status`.
  const families = new Set(pageIds.map((id) => id.split("-")[0]));
  const isFile = (literal) => /\.(css|html|js|json|jsonl|md|rs|sgf|txt)$/.test(literal);
  const isKey = (literal) =>
    /^\w+(\.[\w-]+)+$/.test(literal) && families.has(literal.split(".")[0]) && !isFile(literal);
  const missing = sorted([...asked, ...literals.filter(isKey)]).filter((key) => !pageIds.includes(idOf(key)));
  assert.ok(asked.length > 100);
  assert.deepEqual(missing, []);
});
