import { byCodePoint, cleanLabel } from './labels.js';
import type { Kind } from './options.js';

export const toggle: Kind<boolean, boolean> = {
  expects: 'true or false',
  parse: (given) => (typeof given === 'boolean' ? given : undefined),
};

export const text: Kind<string, string> = {
  expects: 'text',
  parse: (given) => (typeof given === 'string' && given !== '' ? given : undefined),
};

/** Text that may be empty. */
export const anyText: Kind<string, string> = { expects: 'text', parse: (given) => given };

export function number(expects: string, accepts: (value: number) => boolean): Kind<number, number> {
  return {
    expects,
    parse(given) {
      const value = typeof given === 'string' && given.trim() !== '' ? Number(given) : given;
      return typeof value === 'number' && Number.isFinite(value) && accepts(value) ? value : undefined;
    },
  };
}

export function integer(least: number, most: number = Number.MAX_SAFE_INTEGER): Kind<number, number> {
  const bounds = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
  return number(`a whole number ${bounds}`, (value) => Number.isInteger(value) && value >= least && value <= most);
}

export const probability: Kind<number, number> = number('a number from 0 to 1', (value) => value >= 0 && value <= 1);

export function choice<const Name extends string>(names: readonly Name[]): Kind<Name, Name> {
  return { expects: `one of ${names.join(', ')}`, parse: (given) => names.find((name) => name === given) };
}

/** One value, an array of them, or `a,b`. Repeats count once. */
export function list<G, V>(item: Kind<G, V>): Kind<G | string | readonly G[], V[]> {
  return {
    expects: `${item.expects}, or several with commas between`,
    isList: true,
    parse(given) {
      const parts = typeof given === 'string' ? given.split(',').map((part) => part.trim()) : [given].flat();
      const values = parts.map((part) => item.parse(part as G));
      return values.length === 0 || values.includes(undefined) ? undefined : [...new Set(values as V[])];
    },
  };
}

/** It reads as a comma, and still shows where one value of a repeated flag ended. */
const BETWEEN_VALUES = ',\n';

export function joinLists(earlier: string | undefined, value: string): string {
  return earlier === undefined ? value : earlier + BETWEEN_VALUES + value;
}

/** The items of a list that was typed with commas between, where a name in `known` keeps the commas that it has. */
export function splitAround(known: Iterable<string>, typed: string): string[] {
  const piecesOf = (value: string): string[] => value.split(',').map((piece) => piece.trim().normalize());
  const names = [...known].filter((name) => name.includes(',')).map((name) => ({ name, pieces: piecesOf(name) }));
  names.sort((a, b) => b.pieces.length - a.pieces.length);
  const items: string[] = [];
  for (const pieces of typed.split(BETWEEN_VALUES).map(piecesOf)) {
    for (let at = 0; at < pieces.length; ) {
      const whole = names.find((name) => name.pieces.every((piece, offset) => piece === pieces[at + offset]));
      items.push(whole?.name ?? pieces[at]);
      at += whole?.pieces.length ?? 1;
    }
  }
  return items;
}

export const label: Kind<string | number, string> = {
  expects: 'a label',
  parse: (given) => (typeof given === 'object' ? undefined : cleanLabel(given) || undefined),
};

/** The labels of a list option, once it is known which labels there are: one that has commas of its own is taken whole. */
export function labelsIn(given: unknown, known: Iterable<string>): string[] | undefined {
  if (given === undefined) return undefined;
  return set(label).parse(typeof given === 'string' ? splitAround(known, given) : (given as string[]));
}

/** A list whose order means nothing, so that equal settings are equal bytes. */
export function set<G>(item: Kind<G, string>): Kind<G | string | readonly G[], string[]> {
  const items = list(item);
  return { ...items, parse: (given) => items.parse(given)?.sort(byCodePoint) };
}
