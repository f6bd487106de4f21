const BACKSLASH = 0x5c;

function endOfString(json: string, opening: number): number {
  for (let at = json.indexOf('"', opening + 1); ; at = json.indexOf('"', at + 1)) {
    let before = at - 1;
    while (json.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at + 1;
  }
}

/**
 * The members of a well-formed JSON object, in the order written, each value as its source text. `JSON.parse` would
 * round a 64-bit id and move keys that look like numbers to the front.
 */
export function membersOf(json: string): Map<string, string> {
  const members = new Map<string, string>();
  let depth = 0;
  let key: string | undefined;
  let valueStart = 0;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') {
      const end = endOfString(json, at);
      key ??= JSON.parse(json.slice(at, end)) as string;
      at = end - 1;
    } else if (character === '{' || character === '[') depth++;
    else if (depth === 1 && character === ':') valueStart = at + 1;
    else if (depth === 1 && key !== undefined && (character === ',' || character === '}')) {
      members.set(key, json.slice(valueStart, at).trim());
      key = undefined;
    } else if (character === '}' || character === ']') depth--;
  }
  return members;
}

/** A member's source text as a table's cell: a string without its quotes, null as nothing, the rest as written. */
export function cellOf(source: string): string {
  if (source.startsWith('"')) return JSON.parse(source);
  return source === 'null' ? '' : source;
}
