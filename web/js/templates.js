// Fluent messages as the program hands them over, already parsed: see `Catalogue::templates` in Rust.

/** @typedef {(string | Blank | Choice)[]} Template */
/** @typedef {{ variable: string }} Blank */
/** @typedef {{ variable: string, variants: [key: string, Template][], otherwise: Template }} Choice */
/** @typedef {Record<string, Template>} Catalogue by each message's id, or `id.attribute` */
/** @typedef {Record<string, string | number>} Values */

/**
 * @param {Template} template
 * @param {Values} values
 * @param {Intl.PluralRules} plurals
 * @returns {string}
 */
export function fill(template, values, plurals) {
  const pieces = template.map((piece) => {
    if (typeof piece === "string") return piece;
    const value = values[piece.variable] ?? "";
    return "variants" in piece ? fill(choose(piece, value, plurals), values, plurals) : value;
  });
  return pieces.join("");
}

/**
 * The first variant whose key is the value itself, or a number's plural category.
 * @param {Choice} choice
 * @param {string | number} value
 * @param {Intl.PluralRules} plurals
 */
function choose({ variants, otherwise }, value, plurals) {
  const keys = typeof value === "number" ? [String(value), plurals.select(value)] : [value];
  const [, template = otherwise] = variants.find(([key]) => keys.includes(key)) ?? [];
  return template;
}
