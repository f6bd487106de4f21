// The words that are new or growing in a period's texts.

import { byCodePoint } from '../../base/labels.js';
import { type Count, effectSize, fisherTest, shareOf } from '../../metrics/share-change.js';
import type { Classifier } from '../../model/classifier.js';
import type { Analyser } from '../../text/analyser.js';
import { WORD_CHARACTER } from '../../text/evidence.js';
import { mask } from '../../text/rewriting/mask.js';
import { digestOf } from '../../text/vocabulary/digests.js';
import { findTerm } from '../../text/vocabulary/term-list.js';
import { haveGrownTogether, textCountsOf } from './joint-growth.js';

export interface NewTerm {
  readonly term: string;
  /** The share of the texts that hold it, now and in the baseline. Without a baseline, the model lacks the term. */
  readonly share: number;
  readonly expected: number;
  /** Whether its growth is large, and is more than luck by itself or together with other words'. */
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
/** From 0% to 1.6% of the texts, or from 10% to 18.7%. Words come and go more than labels do, so the bar is higher. */
const LEAST_EFFECT = 0.25;

/** Each text as the ids of its distinct words. New words are added to `ids`. */
function wordIdsOf(texts: readonly string[], analyser: Analyser, ids: Map<string, number>): Uint32Array[] {
  return texts.map((text) => {
    const own = new Set<number>();
    for (const { text: word } of analyser.tokens(analyser.fold(analyser.clean(text)))) {
      if (!ids.has(word)) ids.set(word, ids.size);
      own.add(ids.get(word) as number);
    }
    return Uint32Array.from(own);
  });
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

/** A word, and how many texts of each period hold it. */
interface Word {
  readonly id: number;
  readonly term: string;
  readonly now: Count;
  readonly before: Count;
  readonly drifted?: boolean;
}

function isUnknown({ analyser, terms: { weights } }: Classifier, word: string): boolean {
  const hasWords = analyser.settings.ngrams[0] === 1;
  return hasWords && [word, digestOf(word)].every((term) => findTerm(weights.terms, term) === undefined);
}

const growthOf = ({ now, before }: Word): number => effectSize(now, before);

/** What has drifted is listed first, and words come before punctuation, which explains less. */
const tierOf = ({ term, drifted }: Word): number => (drifted ? 0 : 2) + (WORD_CHARACTER.test(term) ? 0 : 1);

/** `level` is the chance that any word alone gives a false alarm. The words together are tested only if none alarms. */
function grownAmong(words: readonly Word[], level: number, isJointGrowth: () => boolean): Word[] {
  // The level is divided among the words that are common enough to pass at all. Only growth counts, which doubles it.
  const testable = words.filter(({ now: [count, texts], before: [earlier, earlierTexts] }) => {
    const most = Math.min(texts, count + earlier);
    return fisherTest([most, texts], [count + earlier - most, earlierTexts]) < level;
  });
  const levelOfEach = (2 * level) / Math.max(2, testable.length);
  const grown = words.filter((word) => growthOf(word) > 0 && fisherTest(word.now, word.before) < LISTING_LEVEL);
  const large = grown.filter((word) => growthOf(word) >= LEAST_EFFECT);
  const alone = large.filter(({ now, before }) => fisherTest(now, before) < levelOfEach);
  const drifted = new Set(alone.length === 0 && large.length > 0 && isJointGrowth() ? large : alone);
  return grown.map((word) => ({ ...word, drifted: drifted.has(word) }));
}

/**
 * The words that grew most since `baseline` or, without one, the commonest words that the model does not know.
 * `level` is the chance of a false alarm, of which half goes to single words and half to the words together.
 */
export function newTermsOf(
  classifier: Classifier,
  texts: readonly string[],
  baseline: readonly string[] | undefined,
  level: number,
): NewTerm[] {
  const ids = new Map<string, number>();
  const periods = [texts, baseline ?? []].map((period) => wordIdsOf(period, classifier.analyser, ids));
  const [counts, earlierCounts] = periods.map((period) => textCountsOf(period, ids.size));
  const words = [...ids].flatMap(([term, id]): Word | [] =>
    counts[id] < FEWEST_TEXTS
      ? []
      : { id, term, now: [counts[id], texts.length], before: [earlierCounts[id], (baseline ?? texts).length] },
  );
  const listed = baseline
    ? grownAmong(words, level / 2, () => haveGrownTogether(periods[0], periods[1], ids.size, level / 2))
    : words.filter(({ term }) => isUnknown(classifier, term));
  return listed
    .sort((a, b) => tierOf(a) - tierOf(b) || growthOf(b) - growthOf(a) || byCodePoint(a.term, b.term))
    .slice(0, MOST_TERMS)
    .map(({ id, term, now, before, drifted = false }) => {
      const examples = texts.filter((_, at) => periods[0][at].includes(id)).slice(0, EXAMPLES);
      const shares = { share: shareOf(now), expected: shareOf(before) };
      return { term, ...shares, drifted, examples: examples.map((text) => excerptOf(text, term)) };
    });
}
