import { html } from 'hono/html';
import { servedPage } from '../web/page.js';
import { ASSETS } from './browser.generated.js';

const body = html`<main>
<header><h1>Try the model</h1><p id="model" class="note"></p></header>
<form class="card">
  <fieldset id="kinds" aria-label="Kind of input" hidden>
    <label><input type="radio" name="kind" checked> Text and fields</label>
    <label><input type="radio" name="kind" id="raw"> Raw mail</label>
  </fieldset>
  <div id="first-fields" class="fields"></div>
  <label for="text">Text</label>
  <textarea id="text" class="field" rows="4" dir="auto" autofocus></textarea>
  <details id="more" hidden><summary>More fields</summary><div id="more-fields" class="fields"></div></details>
</form>
<p id="trouble" class="warning" role="alert" hidden></p>
<div id="result">
  <div id="answer" role="status"><p id="verdict"></p><p id="note" class="note"></p></div>
  <p id="stale" class="note">This is the answer to an earlier text.</p>
  <div id="details"></div>
</div>
<details open><summary class="note">From a program</summary><pre id="curl"></pre></details>
</main>`;

export const page = servedPage({ title: 'Try the model · bagwise', body, assets: ASSETS });
