// Saving rows as the commands write CSV.

// The rules of `text.guard_formula`.
const FORMULA = /^'*\s*(?:[=@\t\r]|[+-](?!\d+(?:\.\d+)?$))/;
const BEFORE_AN_INNER_FORMULA =
  /[;\t\r\n](?=(?:['"]|[^\S\t\r\n])*(?:[=@]|[+-](?!\d+(?:\.\d+)?$)))/g;
const NEEDS_QUOTES = /[",\r\n]/;
// Without it, Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK = "\ufeff";

/**
 * @param {string} fileName
 * @param {Value[][]} rows
 */
export function saveCsv(fileName, rows) {
  const lines = rows.map((row) => `${row.map(cell).join(",")}\n`);
  const anchor = document.createElement("a");
  const file = new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv;charset=utf-8" });
  anchor.href = URL.createObjectURL(file);
  anchor.download = fileName;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}

/** @param {Value} value */
function cell(value) {
  if (value === null) return "";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return String(value);
  const guarded = value.replace(BEFORE_AN_INNER_FORMULA, "$&'");
  const text = FORMULA.test(guarded) ? `'${guarded}` : guarded;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
