const WORD =
  /^(?:(?:grand |sub)?totals?|sum|count|summe|gesamt(?:ergebnis)?|total[ae]l?|totaal|合计|合計|总计|итого)(?: (?:rows|records|responses|count|général|general))?/;
/** Numbers, and perhaps a word for what they count. */
const NUMBERS = /^[\d\s.,:=%()]*(?:(?<=\d )\p{L}+)?$/u;
const LONGEST_CELL = 200;

/** Whether a row sums a table up, as `Total, 120` or `(120 rows)` does. */
export function isTotal(cells: readonly string[]): boolean {
  if (cells.some((cell) => cell.length > LONGEST_CELL)) return false;
  const row = cells.join(' ').trim().toLowerCase();
  return (WORD.test(row) && NUMBERS.test(row.replace(WORD, ''))) || /^\(\d+ rows?( affected)?\)$/.test(row);
}
