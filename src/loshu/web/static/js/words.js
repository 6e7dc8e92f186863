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
  const titles = Object.entries(about.variant_titles).filter(([id]) => !without.includes(id));
  return { "": t("none"), ...Object.fromEntries(titles) };
}

export const cellName = (row, column) => `r${row + 1}c${column + 1}`;

export const cellWords = (row, column) =>
  t("Row {row}, column {column}", { row: row + 1, column: column + 1 });
