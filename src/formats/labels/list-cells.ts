// A cell may hold a whole list or object, printed as JSON or by Python, NumPy or R.

/** A bracket, a string, a bare word or number, or a mark that only separates. NumPy puts no commas between items. */
const TOKEN = /\s*(?:([[\]{}()])|u?'((?:[^'\\]|\\.)*)'|u?"((?:[^"\\]|\\.)*)"|([\w.+=<-]+\(?)|[,:])/y;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U00([\da-f]{6})|(.))/g;
const WORDS: Readonly<Record<string, unknown>> = { True: true, False: false, None: null, nan: null };
const OPENING = /^(?:[[{]|(?:c|array)?\((?=\[?['"]))/;
const LONGEST_CELL = 2 ** 20;
const DEEPEST = 8;

function unescaped(string: string): string {
  return string.replace(ESCAPE, (whole, byte, unit, point, other) => {
    if (other !== undefined) return { n: '\n', r: '\r', t: '\t' }[other as string] ?? other;
    const code = Number.parseInt(byte ?? unit ?? point, 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}

/** What a pair of brackets makes of the items between them. A call such as `np.str_('a')` stands for its argument. */
function closed(opening: string, items: unknown[], hasKeys: boolean): unknown {
  if (hasKeys) return Object.fromEntries(items.flatMap((key, at) => (at % 2 === 0 ? [[key, items[at + 1]]] : [])));
  return opening.length > 1 && opening !== 'c(' ? items[0] : items;
}

/** The value of a Python or R literal, or nothing if the cell is not one. */
function literalIn(cell: string): unknown {
  const open = [{ opening: '', items: [] as unknown[], hasKeys: false }];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < cell.length; ) {
    const match = TOKEN.exec(cell);
    if (match === null || open.length > DEEPEST) return undefined;
    const [token, bracket, single, double, word] = match;
    const inner = open[open.length - 1];
    if (/[[{(]$/.test(bracket ?? word ?? '')) open.push({ opening: bracket ?? word, items: [], hasKeys: false });
    else if (bracket !== undefined) {
      if (open.length === 1) return undefined;
      open.pop();
      open[open.length - 1].items.push(closed(inner.opening, inner.items, inner.hasKeys));
    } else if ((single ?? double) !== undefined) inner.items.push(unescaped(single ?? double));
    else if (word === undefined) inner.hasKeys ||= token.endsWith(':') && inner.opening === '{';
    else if (Object.hasOwn(WORDS, word)) inner.items.push(WORDS[word]);
    else if (/^-?\d+(\.\d*)?$/.test(word)) inner.items.push(word);
    else if (!word.startsWith('dtype=')) return undefined;
  }
  return open.length === 1 && open[0].items.length === 1 ? open[0].items[0] : undefined;
}

/** The list or object in a cell. Any other cell stays as it is. */
export function listIn(given: string): unknown {
  const cell = given.trim();
  if (!/[\]})]$/.test(cell.slice(-1)) || !OPENING.test(cell) || cell.length > LONGEST_CELL) return given;
  try {
    return JSON.parse(cell);
  } catch {
    return literalIn(cell) ?? given;
  }
}
