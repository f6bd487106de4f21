import type { Analyser } from '../text/analyser.js';
import { type Span, tokenise } from '../text/tokens/tokenise.js';

/** The first of some spans, in order, that ends after `position`. */
function firstEndingAfter(spans: readonly Span[], position: number): number {
  let low = 0;
  for (let high = spans.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (spans[middle].end <= position) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Credits what word pairs and character n-grams contribute to the words that they come from. */
export class WordCredits {
  readonly #tokens: readonly Span[];
  /** Symbols and stop words, which character n-grams cover although they are no tokens. */
  readonly #others: readonly Span[];
  readonly #credits = new Map<Span, number>();
  /** Credits for what has no place in the text, such as a field's token or a rule. */
  readonly #named = new Map<string, number>();

  constructor(analyser: Analyser, text: string) {
    const folded = analyser.fold(analyser.clean(text));
    const tokens = [...analyser.tokens(folded)];
    const others: Span[] = [];
    for (let next = 0, from = 0; analyser.settings.chars[1] > 0 && next <= tokens.length; from = tokens[next++]?.end) {
      for (const { text, start, end } of tokenise(folded.slice(from, tokens[next]?.start), true)) {
        others.push({ text, start: from + start, end: from + end });
      }
    }
    this.#tokens = tokens;
    this.#others = others;
  }

  /** Shares an amount equally among the tokens that a stretch of the text touches or, if none, its other pieces. Says whether there were any. */
  spread(amount: number, start: number, end: number): boolean {
    for (const spans of [this.#tokens, this.#others]) {
      const first = firstEndingAfter(spans, start);
      let after = first;
      while (after < spans.length && spans[after].start < end) after++;
      for (const span of spans.slice(first, after)) {
        this.#credits.set(span, (this.#credits.get(span) ?? 0) + amount / (after - first));
      }
      if (after > first) return true;
    }
    return false;
  }

  add(name: string, amount: number): void {
    this.#named.set(name, (this.#named.get(name) ?? 0) + amount);
  }

  /** Each distinct word or name with all that it was credited, the weightiest first. */
  totals(): { term: string; contribution: number }[] {
    const totals = new Map(this.#named);
    for (const [{ text }, amount] of this.#credits) totals.set(text, (totals.get(text) ?? 0) + amount);
    const terms = Array.from(totals, ([term, contribution]) => ({ term, contribution }));
    return terms.sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
  }

  words(): (Span & { contribution: number })[] {
    return Array.from(this.#credits, ([span, contribution]) => ({ ...span, contribution })).sort(
      (a, b) => a.start - b.start,
    );
  }
}
