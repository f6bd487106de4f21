import { set, text, toggle } from '../base/kinds.js';
import type { Declarations, Kind, Parsed } from '../base/options.js';

/** The shortest and the longest n-gram. `[0, 0]` is none. */
export type Range = readonly [number, number];

function range(most: number): Kind<number | string | Range, Range> {
  return {
    expects: `a length or a range up to ${most}, such as 2 or 1-3, or 0 for none`,
    parse(given) {
      const match = /^(\d+)(?:-(\d+))?$/.exec([given].flat().join('-'));
      if (match === null) return undefined;
      const [shortest, longest] = [Number(match[1]), Number(match[2] ?? match[1])];
      return shortest <= longest && longest <= most && (shortest > 0 || longest === 0)
        ? [shortest, longest]
        : undefined;
    },
  };
}

const fieldName: Kind<string, string> = {
  expects: "a field's name",
  parse: (given) =>
    typeof given === 'string' && /^\P{Cc}+$/u.test(given) ? given.toWellFormed().toLowerCase() : undefined,
};

const words: Kind<string | readonly string[], string | readonly string[]> = {
  expects: 'a language, or a list of words',
  parse: (given) => ([given].flat().every((word) => typeof word === 'string') ? given : undefined),
};

const patterns: Kind<string | readonly string[], string[]> = {
  expects: 'a regular expression, or a list of them',
  parse: (given) => ([given].flat().every(text.parse) ? [given].flat() : undefined),
};

const accents: Kind<boolean | 'both', boolean | 'both'> = {
  expects: 'true, false or "both"',
  parse: (given) => (given === 'both' ? given : toggle.parse(given)),
};

export const TEXT_OPTIONS = {
  ngrams: { kind: range(8), argument: 'range', help: 'runs of this many words are terms, such as 1-2; 0 for none' },
  chars: { kind: range(8), argument: 'range', help: 'runs of this many characters are terms, such as 2-5; 0 for none' },
  symbols: { kind: toggle, negatable: true, help: 'punctuation and symbols are tokens' },
  keepCase: { kind: toggle, help: 'do not lower-case' },
  tokenPattern: { kind: text, argument: 'regex', help: 'tokens are the matches of this pattern (RE2 syntax)' },
  stem: { kind: text, argument: 'language', help: 'reduce words to their stems' },
  stopWords: { kind: words, argument: 'language|file', help: 'leave these words out' },
  fields: { kind: set(fieldName), argument: 'a,b', help: 'the tokens of these columns or mail headers are terms too' },
  rules: { kind: text, argument: 'file', help: 'named patterns, each a term whose weight is learned' },
  remove: { kind: patterns, argument: 'regex', repeatable: true, help: 'take its matches out of every text' },
  markdown: { kind: toggle, help: 'code, tracebacks, comments and links become placeholders' },
  /** With `'both'`, the default of auto and svm, a word is a term both with its accents and without. */
  stripAccents: { kind: accents, negatable: true, help: 'adiós and adios are one term' },
  /** In auto and svm it is on, and the terms of single rows are also stored as digests. */
  mask: { kind: toggle, negatable: true, help: 'hide mail addresses, long numbers and the terms of single rows' },
  symbolEvidence: { kind: toggle, negatable: true, help: 'punctuation alone is enough for an answer' },
} as const satisfies Declarations;

/** Everything that decides a document's terms, as a model stores it. */
export interface TextSettings extends Omit<Parsed<typeof TEXT_OPTIONS>, 'stopWords'> {
  ngrams: Range;
  chars: Range;
  symbols: boolean;
  keepCase: boolean;
  /** Tokens, sorted. */
  stopWords: readonly string[] | undefined;
}

export function usesFields({ fields, rules }: Pick<TextSettings, 'fields' | 'rules'>): boolean {
  return fields !== undefined || rules !== undefined;
}

export function hasOnlyWords({ ngrams, chars }: TextSettings): boolean {
  return ngrams[1] === 1 && chars[1] === 0;
}
