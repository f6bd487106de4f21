import { checkLimit } from '../../base/limits.js';

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Any JSON value as text. `String` throws on an object that has a key `toString`. */
export const textIn = (value: unknown): string =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');

/** A path in Label Studio's taxonomy, as one label. */
export const pathIn = (value: unknown): string => [value].flat().map(textIn).join('/');

export const NESTING_LIMIT = {
  most: 256,
  what: 'levels of lists and objects',
  remedy: 'Check that every bracket is closed.',
} as const;

const CONTAINER_LIMIT = {
  most: 4_000_000,
  what: 'lists and objects in one JSON record',
  remedy: 'Save the rows as JSON Lines, one object a line.',
} as const;

const BACKSLASH = 0x5c;

function endOfString(json: string, opening: number): number {
  for (let at = json.indexOf('"', opening + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let before = at - 1;
    while (json.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at + 1;
  }
  return json.length;
}

/** How often a character occurs, counted no further than the limit on nesting. */
function occurrences(json: string, character: string): number {
  let count = 0;
  for (let at = json.indexOf(character); at >= 0 && count <= NESTING_LIMIT.most; count++)
    at = json.indexOf(character, at + 1);
  return count;
}

/** `JSON.parse`, which would spend a hundred bytes on each bracket of a text that is nothing but brackets. */
export function parseWithinLimit(json: string): unknown {
  const mayBeDeep =
    json.length > NESTING_LIMIT.most && occurrences(json, '[') + occurrences(json, '{') > NESTING_LIMIT.most;
  for (let at = 0, depth = 0, containers = 0; mayBeDeep && at < json.length; at++) {
    const character = json[at];
    if (character === '"') at = endOfString(json, at) - 1;
    else if (character === '[' || character === '{') {
      checkLimit(++depth, NESTING_LIMIT);
      checkLimit(++containers, CONTAINER_LIMIT);
    } else if (character === ']' || character === '}') depth--;
  }
  return JSON.parse(json);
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
