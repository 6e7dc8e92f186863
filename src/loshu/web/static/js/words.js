// The page's sentences come from the library's catalogues, by their English text.

/** What /api/about says, and the language in force. */
export const about = { lang: "en", words: {} };

export function t(english, fields = {}) {
  return (about.words[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}

export const grades = () => ({
  easy: t("easy"),
  medium: t("medium"),
  hard: t("hard"),
  expert: t("expert"),
  extreme: t("extreme"),
});

/** The variants that can be generated, but for those `without`. */
export function variants(without = []) {
  const names = {
    killer: t("Killer"),
    thermo: t("Thermometer"),
    arrow: t("Arrow"),
    sandwich: t("Sandwich"),
    skyscrapers: t("Skyscrapers"),
    jigsaw: t("Jigsaw"),
    xv: "XV",
    "odd-even": t("Odd and even"),
    "anti-knight": t("Anti-knight"),
  };
  const named = (id) => [id, names[id] ?? id[0].toUpperCase() + id.slice(1)];
  const ids = about.variants.filter((id) => !without.includes(id));
  return { "": t("none"), ...Object.fromEntries(ids.map(named)) };
}

export const cellName = (row, column) => `r${row + 1}c${column + 1}`;

export const cellWords = (row, column) =>
  t("Row {row}, column {column}", { row: row + 1, column: column + 1 });
