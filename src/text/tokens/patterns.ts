import { RE2JS } from 're2js';
import { BagwiseError, type Place } from '../../base/errors.js';
import { quoted } from '../../base/phrases.js';
import type { Span } from './tokenise.js';

/** Compiles a user's pattern for RE2, which matches in linear time. */
export function compilePattern(source: string, flags: string = '', place: Place = {}): RE2JS {
  try {
    return RE2JS.compile(flags === '' ? source : `(?${flags})${source}`);
  } catch (error) {
    throw new BagwiseError(
      'bad-option',
      `the pattern ${quoted(source)} is not valid (${(error as Error).message}). ` +
        'Patterns have RE2 syntax: no look-ahead, look-behind or back-references.',
      place,
    );
  }
}

/** Tokens are the pattern's matches that are not empty. */
export function patternTokeniser(source: string): (text: string) => Iterable<Span> {
  const pattern = compilePattern(source);
  return function* (given) {
    // biome-ignore lint/suspicious/noControlCharactersInRegex: these end terms and mark their kinds, so no token holds one
    const text = given.replace(/[\0-\x03]/g, ' ');
    for (const matcher = pattern.matcher(text); matcher.find(); ) {
      const [start, end] = [matcher.start(), matcher.end()];
      if (end > start) yield { text: text.slice(start, end), start, end };
    }
  };
}

/** Takes out the matches of each pattern in turn. A space takes a match's place, so that no two words are joined. */
export function patternRemover(sources: readonly string[]): (text: string) => string {
  const patterns = sources.map((source) => compilePattern(source));
  function without(text: string, pattern: RE2JS): string {
    let kept = '';
    let copied = 0;
    for (const matcher = pattern.matcher(text); matcher.find(); ) {
      if (matcher.end() === matcher.start()) continue;
      kept += `${text.slice(copied, matcher.start())} `;
      copied = matcher.end();
    }
    return kept + text.slice(copied);
  }
  return (text) => patterns.reduce(without, text);
}
