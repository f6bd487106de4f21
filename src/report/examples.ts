import { html } from 'hono/html';
import { printable } from '../base/printable.js';
import type { MarkedText, Piece } from '../model/explain/marked-text.js';
import { directionOf } from '../web/direction.js';
import type { Html } from '../web/page.js';
import { excerptOf, writtenPieces } from './excerpt.js';
import { quote } from './markup.js';
import type { Privacy } from './privacy.js';

/** Names a group of examples, such as those of one label, or of one true label and one answer. */
type Group = readonly string[];

/** A document that the page can show. */
export interface ShownExample {
  readonly id: string;
  readonly text: string;
  /** Those above 0 are coloured as speaking for the wrong answer, and the others for the true label. */
  readonly words?: MarkedText['words'];
  /** What happened to it. */
  readonly heading: Html;
  readonly aside?: string;
  readonly groups: readonly Group[];
}

function marked({ text, strength }: Piece): Html | string {
  if (strength === 0) return printable(text);
  const side = strength > 0 ? 'wrong' : 'true';
  return html`<mark class="${side}" style="--strength:${Math.abs(strength).toFixed(1)}">${printable(text)}</mark>`;
}

/** The examples that a page holds out of sight. Its script shows one group at a time, in a dialog. */
export class Examples {
  readonly #items: Html[];
  /** Each group's number, by which the script finds its examples. */
  readonly #numbers = new Map<string, number>();

  constructor(examples: readonly ShownExample[], privacy: Privacy) {
    this.#items = examples.map(({ id, text, words = [], heading, aside, groups }) => {
      const pieces = excerptOf(writtenPieces(text, words, privacy.masks));
      const direction = directionOf(pieces.map((piece) => piece.text).join(''));
      return html`<li data-groups="${groups.map((group) => this.#number(group)).join(' ')}">
<p class="about"><span>${heading}</span> <span>${aside && `${aside} · `}id ${quote(privacy.id(id))}</span></p>
${text !== '' && html`<p dir="${direction}">${pieces.map(marked)}</p>`}</li>`;
    });
  }

  #number(group: Group): number {
    const key = JSON.stringify(group);
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.#numbers.size);
    return this.#numbers.get(key) as number;
  }

  /** `content` as a button that shows a group of `total` documents, if the page holds any of them. */
  opener(group: Group, title: string, total: number, content: string): Html | string {
    const number = this.#numbers.get(JSON.stringify(group));
    if (number === undefined || total === 0) return content;
    return html`<button data-show="${number}" data-total="${total}" title="${title}" aria-label="${content}: ${title}">${content}</button>`;
  }

  /** Some of the examples in plain sight, by their positions. */
  list(positions: readonly number[]): Html {
    return html`<ol class="examples">${positions.map((at) => this.#items[at])}</ol>`;
  }

  dialog(note?: Html): Html {
    return html`<template id="examples">${this.#items}</template>
<dialog aria-labelledby="chosen"><div><form method="dialog"><h2 id="chosen"></h2><button class="button">Close</button></form>
<p class="note"><span id="held"></span> ${note}</p><ol class="examples"></ol></div></dialog>`;
  }
}
