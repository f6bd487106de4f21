// The words that are new or growing in a period's texts.

import { byCodePoint } from '../../base/labels.js';
import { type Count, effectSize, isSignificant, likelihoodRatio } from '../../metrics/share-change.js';
import type { Classifier } from '../../model/classifier.js';
import type { Analyser } from '../../text/analyser.js';
import { mask } from '../../text/rewriting/mask.js';
import { digestOf } from '../../text/vocabulary/digests.js';
import { findTerm } from '../../text/vocabulary/term-list.js';

export interface NewTerm {
  readonly term: string;
  /** The share of the texts that hold it, now and in the baseline. Without a baseline, the model lacks the term. */
  readonly share: number;
  readonly expected: number;
  /** Whether its growth alone counts as drift. */
  readonly drifted: boolean;
  /** A few of those texts, shortened, with placeholders for mail addresses and long numbers. */
  readonly examples: readonly string[];
}

const MOST_TERMS = 20;
const EXAMPLES = 3;
const EXAMPLE_LENGTH = 160;
const FEWEST_TEXTS = 3;
/** A term is listed where luck would give its growth less often than this. Among thousands, some are listed by luck. */
const LISTING_LEVEL = 0.002;
/** From 0% to 2.2% of the texts, or from 10% to 20.5%. Words come and go more than labels do, so the bar is higher. */
const LEAST_EFFECT = 0.3;

/** For each word, how many texts hold it, and the positions of the first few. */
function textsByWord(texts: readonly string[], analyser: Analyser): Map<string, { count: number; first: number[] }> {
  const found = new Map<string, { count: number; first: number[] }>();
  texts.forEach((text, at) => {
    const words = new Set(Array.from(analyser.tokens(analyser.fold(analyser.clean(text))), (token) => token.text));
    for (const word of words) {
      const entry = found.get(word) ?? { count: 0, first: [] };
      if (entry.count++ === 0) found.set(word, entry);
      if (entry.first.length < EXAMPLES) entry.first.push(at);
    }
  });
  return found;
}

/** The part of a text around a term. */
function excerptOf(whole: string, term: string): string {
  const text = mask(whole).replace(/\s+/g, ' ').trim();
  const start = Math.max(
    0,
    Math.min(text.toLowerCase().indexOf(term.toLowerCase()) - EXAMPLE_LENGTH / 2, text.length - EXAMPLE_LENGTH),
  );
  const end = start + EXAMPLE_LENGTH;
  return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`;
}

/**
 * The words that grew most since `baseline` or, without one, the commonest words that the model does not know.
 * `level` is the chance of a false alarm that all words together may have.
 */
export function newTermsOf(
  { analyser, terms: { weights } }: Classifier,
  texts: readonly string[],
  baseline: readonly string[] | undefined,
  level: number,
): NewTerm[] {
  const words = [...textsByWord(texts, analyser)].filter(([, { count }]) => count >= FEWEST_TEXTS);
  const before = baseline && textsByWord(baseline, analyser);
  const isUnknown = (word: string): boolean =>
    analyser.settings.ngrams[0] === 1 &&
    [word, digestOf(word)].every((term) => findTerm(weights.terms, term) === undefined);
  // Only growth is tested, which doubles the level. It is shared among the words that are common enough to pass at all.
  const testable = words.filter(([term, { count }]) => {
    const inBoth = Math.min(texts.length, count + (before?.get(term)?.count ?? 0));
    return isSignificant([inBoth, texts.length], [0, (baseline ?? texts).length], level);
  });
  const levelOfEach = (2 * level) / Math.max(2, testable.length);
  const candidates = words.flatMap(([term, { count, first }]) => {
    const now: Count = [count, texts.length];
    const then: Count = [before?.get(term)?.count ?? 0, (baseline ?? texts).length];
    const effect = effectSize(now, then);
    if (before ? effect <= 0 || !isSignificant(now, then, LISTING_LEVEL) : !isUnknown(term)) return [];
    const drifted = before !== undefined && effect >= LEAST_EFFECT && isSignificant(now, then, levelOfEach);
    const shares = { share: count / texts.length, expected: then[0] / then[1] };
    return [{ term, ...shares, drifted, first, strength: likelihoodRatio(now, then) }];
  });
  return candidates
    .sort((a, b) => Number(b.drifted) - Number(a.drifted) || b.strength - a.strength || byCodePoint(a.term, b.term))
    .slice(0, MOST_TERMS)
    .map(({ first, strength: _, ...found }) => ({
      ...found,
      examples: first.map((at) => excerptOf(texts[at], found.term)),
    }));
}
