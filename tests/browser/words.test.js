// The page fills in parsed messages by itself. Fluent's own library for JavaScript is the measure of that.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { FluentBundle, FluentResource } from "@fluent/bundle";
import { fill } from "../../web/js/templates.js";
import { ROOT, serveNative } from "./harness.js";

const LOCALES = join(ROOT, "crates/controller/locales");

/** Each pattern of the page's Fluent files, by the name that it has in a catalogue. */
function patternsIn(language) {
  const folders = readdirSync(LOCALES, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const source = folders.map(({ name }) => readFileSync(join(LOCALES, name, `${language}.ftl`), "utf8")).join("\n");
  return new FluentResource(source).body.flatMap(({ id, value, attributes }) => [
    [id, value],
    ...Object.entries(attributes).map(([name, pattern]) => [`${id}.${name}`, pattern]),
  ]);
}

it("words every message as Fluent does, in every language and number", async (test) => {
  const host = await serveNative();
  test.after(host.stop);
  for (const language of ["en", "es", "nb"]) {
    const catalogue = await (await fetch(`${host.url}locales/${language}.json`)).json();
    const bundle = new FluentBundle(language, { useIsolating: false });
    const plurals = new Intl.PluralRules(language);
    const patterns = patternsIn(language);
    assert.deepEqual(Object.keys(catalogue).sort(), patterns.map(([id]) => id).sort());
    for (const [id, pattern] of patterns) {
      const names = [...JSON.stringify(pattern).matchAll(/"name":"(\w+)"/g)].map(([, name]) => name);
      for (const value of [0, 1, 2, 21, "{ $n }"]) {
        const values = Object.fromEntries(names.map((name) => [name, value]));
        assert.equal(fill(catalogue[id], values, plurals), bundle.formatPattern(pattern, values));
      }
    }
  }
});
