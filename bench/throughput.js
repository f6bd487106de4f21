// Naive Bayes on the IMDB reviews, once and ten times over, against Vowpal Wabbit and `wc -w`; the same rows as CSV;
// other scripts; and what `explain` costs beside `predict`.
import { scratch } from './support/cache.js';
import { bytesOf, corpus, imdb, imdbRows, input, rowsOf } from './support/inputs.js';
import { bagwise, measure, once } from './support/measure.js';
import { vwPredict, vwTrain } from './support/peers.js';
import { atLeast, atMost, heading, megabytes, targets, times, timings } from './support/tables.js';

const MOST_MEMORY = 400e6;
const [model, vwModel] = [scratch('throughput.bagwise'), scratch('throughput.vw-model')];

const trainOn = (data) => measure(bagwise('train', data, '--method', 'multinomial', '-o', model));
const predictOn = (data) => measure(bagwise('predict', model, data, '--to', 'labels'));
const trainAndPredict = (data) => ({ bytes: bytesOf(data), train: trainOn(data), predict: predictOn(data) });

/** Prints the times of both tools on some copies of the reviews, and returns them with the targets. */
function againstVowpalWabbit(copies, least) {
  const [data, vw] = [imdb('jsonl', copies), imdb('vw', copies)];
  const size = megabytes(bytesOf(data));
  heading(`Naive Bayes on ${size} of English`);
  const own = trainAndPredict(data);
  const peer = { train: measure(vwTrain(vw, vwModel)), predict: measure(vwPredict(vw, vwModel)) };
  const wc = measure(['wc', '-w', data]);
  timings({ '`train --method multinomial`': own.train, 'Vowpal Wabbit, one pass': peer.train, '`wc -w`': wc });
  timings({ '`predict --to labels`': own.predict, 'Vowpal Wabbit': peer.predict });
  const verdicts = ['train', 'predict'].flatMap((step) => [
    atLeast(
      `\`${step}\` on ${size}: speed against Vowpal Wabbit's`,
      peer[step].seconds / own[step].seconds,
      least,
      times,
    ),
    atMost(`\`${step}\` on ${size}: peak memory`, own[step].peak, MOST_MEMORY, megabytes),
  ]);
  return { ...own, wc, verdicts };
}

/** A file of about `bytes` bytes, from as many copies of the rows as that takes. */
function repeated(name, rows, bytes) {
  const copies = Math.round(bytes / bytesOf(input(name, 'jsonl', () => rows)));
  return input(name, 'jsonl', () => rows, copies);
}

/** Sentences from the web. There are few, so their vocabulary is small. Two labels take turns. */
const russianRows = () =>
  rowsOf('languages/languages.train.jsonl', 'languages/languages.test.jsonl')
    .filter(({ label }) => label === 'ru')
    .map(({ text }, at) => ({ label: at % 2 === 0 ? 'even' : 'odd', text }));

function otherInputs(english) {
  heading('Other formats and scripts');
  const chineseRows = rowsOf('suite/thucnews.train.jsonl', 'suite/thucnews.test.jsonl');
  const csv = trainAndPredict(imdb('csv', 10));
  const scripts = {
    Chinese: trainAndPredict(repeated('thucnews', chineseRows, english.bytes)),
    Russian: trainAndPredict(repeated('russian', russianRows(), english.bytes)),
  };
  return ['train', 'predict'].flatMap((step) => {
    const runs = Object.entries({ English: english, 'English as CSV': csv, ...scripts });
    timings(
      Object.fromEntries(runs.map(([name, run]) => [`\`${step}\`: ${name}, ${megabytes(run.bytes)}`, run[step]])),
    );
    const rateOf = (run) => run.bytes / run[step].seconds;
    return [
      atMost(`\`${step}\`: time from CSV against JSON Lines`, csv[step].seconds / english[step].seconds, 1.3, times),
      ...Object.entries(scripts).map(([name, run]) =>
        atLeast(`\`${step}\`: bytes a second of ${name} against English`, rateOf(run) / rateOf(english), 0.5, times),
      ),
    ];
  });
}

function explaining() {
  heading('`explain` beside `predict`');
  const longText = () =>
    imdbRows()
      .map(({ text }) => text)
      .join(' ')
      .slice(0, 30e6);
  const inputs = {
    'banking77, 10,000 short texts': corpus('suite/banking77.train.jsonl'),
    'one text of 30 million characters': input('long', 'jsonl', () => [{ label: 'long', text: longText() }]),
  };
  once(bagwise('train', corpus('suite/banking77.test.jsonl'), '-o', model));
  return Object.entries(inputs).flatMap(([name, data]) => {
    const [predict, explain] = ['predict', 'explain'].map((step) => measure(bagwise(step, model, data, '--json')));
    timings({ [`\`predict\`: ${name}`]: predict, '`explain --json`': explain });
    return [
      atMost(`\`explain\` on ${name}: time against \`predict\``, explain.seconds / predict.seconds, 4, times),
      atMost(`\`explain\` on ${name}: memory against \`predict\``, explain.peak / predict.peak, 2, times),
    ];
  });
}

function manyThreads() {
  heading('`auto` on banking77, with more threads than it needs');
  const data = corpus('suite/banking77.train.jsonl');
  const runs = ['2', '64'].map((threads) => [threads, once(bagwise('train', data, '--threads', threads, '-o', model))]);
  timings(Object.fromEntries(runs.map(([threads, run]) => [`\`--threads ${threads}\``, run])));
  return runs.map(([threads, { peak }]) => atMost(`\`--threads ${threads}\`: peak memory`, peak, 500e6, megabytes));
}

const [tenth, whole] = [againstVowpalWabbit(1, 1.2), againstVowpalWabbit(10, 3)];
const others = [...otherInputs(whole), ...explaining(), ...manyThreads()];
heading('Targets');
targets(
  ...whole.verdicts,
  ...tenth.verdicts,
  atLeast('`train`: speed against `wc -w`', whole.wc.seconds / whole.train.seconds, 1, times),
  atMost('`train`: time for ten times the input', whole.train.seconds / tenth.train.seconds, 11, times),
  atMost('`predict`: time for ten times the input', whole.predict.seconds / tenth.predict.seconds, 11, times),
  ...others,
);
