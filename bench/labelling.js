// The labelling app on a pile of 100,000 texts, in Chromium: how soon it answers while it retrains, and its memory.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from 'puppeteer-core';
import { cached, QUICK, scratch } from './support/cache.js';
import { rowsOf } from './support/inputs.js';
import { bagwise } from './support/measure.js';
import { program } from './support/peers.js';
import { atMost, heading, megabytes, seconds, targets } from './support/tables.js';

const [TEXTS, ANSWERS] = QUICK ? [2000, 20] : [100_000, 200];
/** Far quicker than a person, so that the app is always retraining or writing the table. */
const PAUSE_MS = 150;

const rows = rowsOf('suite/banking77.train.jsonl');
const labels = [...new Set(rows.map(({ label }) => label))];
// Each text is two questions, and has the label of the first.
const pile = cached('pile.jsonl', (path) => {
  const textAt = (at) =>
    `${rows[at % rows.length].text} ${rows[(at + 1 + Math.floor(at / rows.length)) % rows.length].text}`;
  const lineAt = (_, at) => `${JSON.stringify({ id: at, channel: 'chat', text: textAt(at) })}\n`;
  writeFileSync(path, Array.from({ length: TEXTS }, lineAt).join(''));
});

/** Runs in the page. `painted` gives the seconds from the next key until the frame that shows another text. */
function timeNextKey() {
  globalThis.painted = new Promise((resolve) => {
    let pressed;
    addEventListener('keydown', ({ timeStamp }) => (pressed = timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      observer.disconnect();
      // A timer that is set during a frame runs once that frame is drawn.
      requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - pressed) / 1000)));
    });
    observer.observe(document.querySelector('#text'), { childList: true });
  });
}

async function session(browser, ...flags) {
  const output = scratch('labelled.csv');
  for (const path of [output, `${output}.journal`]) rmSync(path, { force: true });
  const [node, ...args] = bagwise('label', pile, '-o', output, '--labels', labels.join(), '--port', '0', ...flags);
  const page = await browser.newPage();
  const textOf = (selector) => page.$eval(selector, (found) => found.textContent);
  const start = performance.now();
  const child = spawn(node, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => child.kill());
  await page.goto(/http:\S+/.exec(await once(child.stdout, 'data'))[0]);
  await page.waitForSelector('.choice');
  const first = (performance.now() - start) / 1000;
  const waits = [];
  let picked = 0;
  while (waits.length < ANSWERS) {
    if (await page.$('#origin.picked')) picked++;
    await page.focus('#find');
    await page.keyboard.sendCharacter(rows[(await textOf('#row-id')) % rows.length].label);
    await sleep(PAUSE_MS);
    await page.evaluate(timeNextKey);
    await page.keyboard.press('Enter');
    waits.push(await page.evaluate(() => globalThis.painted));
  }
  const peak = 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]);
  await page.close();
  child.kill('SIGINT');
  await once(child, 'exit');
  waits.sort((a, b) => a - b);
  console.log(`\nThe model picked ${picked} of ${ANSWERS} rows. The median key took ${seconds(waits[ANSWERS / 2])}.`);
  targets(
    atMost('From the command to the first text in the page', first, 3, seconds),
    atMost('From a key until the next text is drawn, at worst', waits.at(-1), 0.1, seconds),
    atMost('Peak memory of the app', peak, 1e9, megabytes),
  );
}

const executablePath = execFileSync('which', [program('chromium')], { encoding: 'utf8' }).trim();
const browser = await launch({ executablePath, args: ['--no-sandbox', '--disable-gpu'] });
try {
  heading('The labelling app');
  await session(browser);
  heading('The labelling app, with the English encoder');
  await session(browser, '--encoder', 'english');
} finally {
  await browser.close();
}
