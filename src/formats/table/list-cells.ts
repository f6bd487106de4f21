/** An item as Python prints it, a string or a number, and what follows it. NumPy puts no commas between items. */
const PYTHON_ITEM = /\s*(?:'([^'\\]*)'|"([^"\\]*)"|(-?\d+(?:\.\d+)?))(?:\s*,|\s+|$)/y;

function pythonList(items: string): string[] | undefined {
  const found: string[] = [];
  for (PYTHON_ITEM.lastIndex = 0; PYTHON_ITEM.lastIndex < items.length; ) {
    const match = PYTHON_ITEM.exec(items);
    if (match === null) return undefined;
    found.push(match[1] ?? match[2] ?? match[3]);
  }
  return found;
}

/** The list in a cell, as the CSV writer or pandas puts it there. Any other cell stays as it is. */
export function listIn(given: string): unknown {
  const cell = given.trim();
  if (!cell.startsWith('[') || !cell.endsWith(']')) return given;
  try {
    return JSON.parse(cell);
  } catch {
    return pythonList(cell.slice(1, -1)) ?? given;
  }
}
