import { html } from 'hono/html';
import { servedPage } from '../web/page.js';
import { ASSETS } from './browser.generated.js';

const body = html`<main>
  <header><h1>Try the model</h1><p id="model" class="note"></p></header>
  <label for="text">Text</label>
  <textarea class="field" id="text" rows="4" dir="auto" placeholder="Type or paste a text to see its label" autofocus></textarea>
  <div id="answer" role="status"><p id="verdict"></p><p id="note" class="note"></p></div>
  <div id="details" hidden>
    <section class="card"><h2>Likeliest labels</h2><ol id="labels"></ol></section>
    <section class="card"><h2 id="why"></h2><ol id="terms"></ol></section>
  </div>
  <details open><summary class="note">From a program</summary><pre id="curl"></pre></details>
</main>`;

export const page = servedPage({ title: 'Try the model · bagwise', body, assets: ASSETS });
