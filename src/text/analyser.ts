import { type TextSettings, usesFields } from './options.js';
import { stripAccents } from './rewriting/accents.js';
import { mask } from './rewriting/mask.js';
import type { Rule } from './rules.js';
import { lowerCase, normalise } from './tokens/normalise.js';
import { type Span, tokenise } from './tokens/tokenise.js';

/** Text settings made ready to run: their patterns compiled and their stemmer loaded. */
export interface Analyser {
  readonly settings: TextSettings;
  readonly rules: readonly Rule[];
  /** Whether `tokens` is the plain tokeniser and nothing else, so that the kernel can stand in for it. */
  readonly hasPlainTokens: boolean;
  /** Whether a document's terms follow from its folded bytes alone: see `FoldedDocument`. */
  readonly takesFoldedText: boolean;
  /** The first step for a document's text: it applies `remove`, and then `markdown`. */
  clean(text: string): string;
  /** Applies `mask` and `stripAccents` to normalised text. */
  rewrite(normalised: string): string;
  /** Normalises, rewrites, and lower-cases unless the settings keep case. */
  fold(text: string): string;
  /** The tokens of folded text, without stop words, stemmed. */
  tokens(folded: string): Iterable<Span>;
}

type Step = (text: string) => string;

function inTurn(...given: (Step | false | undefined)[]): Step {
  const steps = given.filter((step) => typeof step === 'function');
  return (text) => steps.reduce((changed, step) => step(changed), text);
}

const hasPlainTokens = ({ tokenPattern, stem, stopWords }: TextSettings): boolean =>
  tokenPattern === undefined && stem === undefined && !stopWords?.length;

/** `Analyser.takesFoldedText`, for a caller that needs no analyser. */
export function takesFoldedText(settings: TextSettings): boolean {
  const changesText = settings.remove || settings.markdown || settings.mask || settings.stripAccents;
  return hasPlainTokens(settings) && !settings.keepCase && !usesFields(settings) && !changesText;
}

/** Patterns and stemmers are large, so they load only for settings that have them. */
export async function createAnalyser(settings: TextSettings): Promise<Analyser> {
  const { tokenPattern, symbols, keepCase, remove, markdown } = settings;
  const split =
    tokenPattern === undefined
      ? (text: string): Iterable<Span> => tokenise(text, symbols)
      : (await import('./tokens/patterns.js')).patternTokeniser(tokenPattern);
  const stem =
    settings.stem === undefined ? undefined : await (await import('./tokens/stemmers.js')).loadStemmer(settings.stem);
  const stopWords = new Set(settings.stopWords);
  const rewrite = inTurn(settings.mask && mask, settings.stripAccents === true && stripAccents);
  return {
    settings,
    rules: settings.rules === undefined ? [] : (await import('./rules.js')).parseRules(settings.rules),
    hasPlainTokens: hasPlainTokens(settings),
    takesFoldedText: takesFoldedText(settings),
    clean: inTurn(
      remove && (await import('./tokens/patterns.js')).patternRemover(remove),
      markdown && (await import('./rewriting/markdown.js')).proseOf,
    ),
    rewrite,
    fold: inTurn(normalise, rewrite, !keepCase && lowerCase),
    *tokens(folded) {
      for (const token of split(folded)) {
        if (stopWords.has(token.text)) continue;
        yield stem === undefined ? token : { text: stem(token.text), start: token.start, end: token.end };
      }
    },
  };
}
