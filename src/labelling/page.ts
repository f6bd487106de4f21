import { basename } from 'node:path';
import { html } from 'hono/html';
import { type Html, servedPage } from '../web/page.js';
import { ASSETS } from './browser.generated.js';

const VIEWS = ['Text', 'Progress', 'History', 'Search', 'Labels'];

const PLAIN_INPUT = html`autocomplete="off" autocapitalize="off" spellcheck="false" dir="auto"`;

const tab = (name: string, at: number): Html =>
  html`<button data-view="${name.toLowerCase()}" ${at === 0 && html`class="narrow-only"`}>${name}</button>`;

const DESK = html`<main id="desk" tabindex="-1">
  <section id="card" class="card" aria-label="The text to label" hidden>
    <div class="card-head">
      <p id="origin" class="note"></p>
      <p class="note">Row <bdi id="row-id"></bdi></p>
    </div>
    <div id="reading" tabindex="0" role="region" aria-label="Text">
      <p id="text" aria-live="polite"></p>
      <p id="cut" class="note" hidden></p>
      <dl id="fields"></dl>
    </div>
  </section>
  <section id="done" class="card" hidden><h2></h2><p class="note"></p></section>
  <section id="answers" aria-label="Labels to give" hidden>
    <input id="find" class="field" aria-label="Find or add a label" enterkeyhint="go" ${PLAIN_INPUT}>
    <div id="choices"></div>
    <p id="highlighted" class="unseen" aria-live="polite"></p>
  </section>
  <div id="controls">
    <button id="undo" class="button"><kbd>←</kbd>Undo</button>
    <p id="last" class="note" role="status"></p>
    <button id="close" class="button" hidden><kbd>Esc</kbd>Back</button>
    <button id="none" class="button"><kbd>-</kbd>None of these</button>
    <button id="skip" class="button"><kbd>→</kbd>Skip</button>
    <button id="confirm" class="button primary" hidden><kbd>↵</kbd>Save</button>
  </div>
</main>`;

const PROGRESS = html`<section id="progress">
  <h2>How good the model is</h2>
  <p id="estimate"></p>
  <p id="range" class="note"></p>
  <div id="curve"></div>
  <p id="advice"></p>
  <h2>Rows for each label</h2>
  <ul id="bars"></ul>
  <button id="all-bars" class="link"></button>
  <h2>Take it with you</h2>
  <div class="buttons">
    <button id="get-table" class="button">Download the table</button>
    <button id="get-model" class="button">Download a model</button>
  </div>
  <p class="note">The table is always on the disk too. This trains the same model from it:</p>
  <pre id="command"></pre>
  <details class="wide-only" open><summary>Keys</summary><dl id="keys">
    <dt><kbd>1</kbd>…<kbd>0</kbd></dt><dd>Give the label with that key</dd>
    <dt><kbd>a</kbd>…<kbd>z</kbd></dt><dd>Find a label, or name a new one</dd>
    <dt><kbd>↑</kbd><kbd>↓</kbd><kbd>↵</kbd></dt><dd>Choose among the labels</dd>
    <dt><kbd>PgUp</kbd><kbd>PgDn</kbd></dt><dd>Scroll a long text</dd>
    <dt><kbd>/</kbd></dt><dd>Search the texts</dd>
    <dt><kbd>Esc</kbd></dt><dd>Go back to the next text</dd>
  </dl></details>
</section>`;

const LISTS = html`<section id="history">
  <select id="only" class="field" aria-label="Which answers to show"></select>
  <ul class="rows"></ul><p class="note" role="status"></p><button class="button more" hidden>Show more</button>
</section>
<section id="search">
  <input id="query" class="field" type="search" aria-label="Search the texts" placeholder="Search the texts" ${PLAIN_INPUT}>
  <ul class="rows"></ul><p class="note" role="status"></p><button class="button more" hidden>Show more</button>
</section>
<section id="labels">
  <form id="add" class="buttons">
    <input class="field" aria-label="A new label" placeholder="A new label" required ${PLAIN_INPUT}>
    <button class="button">Add</button>
  </form>
  <p class="note">Edit a name to rename the label. Give it another label’s name to merge the two.</p>
  <ul id="names"></ul>
  <datalist id="known"></datalist>
</section>`;

/** The page has no data in it but the table's name. Its script asks for the rest. */
export function labellingPage(table: string): () => Response {
  const body = html`<header>
  <h1><bdi>${basename(table)}</bdi></h1>
  <p id="tally" class="note"></p>
</header>
<p id="problem" class="warning" role="alert" hidden></p>
<nav aria-label="Views">${VIEWS.map(tab)}</nav>
${DESK}
<aside aria-label="Progress, history, search and labels">${PROGRESS}${LISTS}</aside>`;
  return servedPage({ title: `${basename(table)} · bagwise label`, body, assets: ASSETS });
}
