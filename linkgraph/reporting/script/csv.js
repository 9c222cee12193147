// Saving rows as the commands write CSV.

// The rule of `text.guard_formula`.
const FORMULA = /^'*\s*(?:[=@\t\r]|[+-](?!\d+(?:\.\d+)?$))/;
const NEEDS_QUOTES = /[",\r\n]/;

/**
 * @param {string} fileName
 * @param {Value[][]} rows
 */
export function saveCsv(fileName, rows) {
  const lines = rows.map((row) => `${row.map(cell).join(",")}\n`);
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob(lines, { type: "text/csv;charset=utf-8" }));
  anchor.download = fileName;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}

/** @param {Value} value */
function cell(value) {
  if (value === null) return "";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return String(value);
  const text = FORMULA.test(value) ? `'${value}` : value;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
