import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { train } from '../src/index.js';
import { parseMail } from '../src/node.js';
import { workspace } from './support/command.js';
import { describeWith } from './support/needs.js';
import { startServer } from './support/server.js';

const modelOf = (first, second) =>
  train(
    [
      { text: 'refund my card', label: first },
      { text: 'parcel is late', label: second },
    ],
    { method: 'multinomial' },
  );
const model = await modelOf('billing', 'delivery');

const start = (...flags) => startWith(model, ...flags);

async function startWith(served, ...flags) {
  const space = workspace({ 'a.bagwise': served.toBytes() });
  const server = await startServer(space.path('a.bagwise'), ...flags);
  const open = (route, options) => request(server.url + route, { method: 'POST', ...options });
  const send = (route, body, options) => answerTo(open(route, options).end(body));
  const post = async (route, body) => (await send(route, JSON.stringify(body))).body;
  const get = (route, headers) => send(route, undefined, { method: 'GET', headers });
  return { ...space, ...server, open, send, post, get };
}

async function answerTo(sent) {
  const [response] = await once(sent, 'response');
  const { statusCode: status, headers } = response;
  return { status, headers, body: status === 204 ? response.resume() : await json(response) };
}

it('answers as the library does, on loopback', async () => {
  const { url, post, get, send } = await start();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(await post('/predict', { text: 'a refund', top: 2 })).toEqual(model.predict('a refund', { top: 2 }));
  const texts = ['late 📦', '', { text: 'card', fields: { from: 'a' } }];
  expect(await post('/predict', { texts })).toEqual({ predictions: texts.map((text) => model.predict(text)) });
  expect(await post('/predict', { texts: [] })).toEqual({ predictions: [] });
  expect(await post('/explain', { text: 'late refund card' })).toEqual(model.explain('late refund card'));
  expect((await get('/model')).body).toEqual(model.describe());

  const { id } = model.describe();
  const options = { top: 1, minConfidence: 0.99, label: 'delivery' };
  const prediction = model.predict('refund', options);
  const answers = [
    await send('/predict', JSON.stringify({ text: 'refund', ...options })),
    await send('/explain', JSON.stringify({ text: 'refund', predict: options })),
    await get('/health'),
  ];
  expect(answers.map(({ body }) => body)).toEqual([
    { ...prediction, abstained: 'low-confidence' },
    { ...model.explain('refund'), prediction },
    { status: 'ok', id },
  ]);
  expect(answers.map(({ headers }) => headers['bagwise-model'])).toEqual([id, id, id]);
  expect((await send('/health', '')).headers.allow).toBe('GET, HEAD');
});

it('reads a raw mail as the command does, from a string or from its bytes', async () => {
  const mailOf = (subject, body) => `Subject: ${subject}\nContent-Type: text/plain; charset=iso-8859-1\n\n${body}`;
  const [spam, ham] = [mailOf('WIN!', 'a prize'), Buffer.from(mailOf('lunch', 'au café'), 'latin1')];
  const documents = [await parseMail(spam), await parseMail(ham)];
  const examples = documents.map((document, at) => ({ ...document, label: ['spam', 'ham'][at] }));
  const filter = await train(examples, { preset: 'spam' });
  const { post, send } = await startWith(filter);
  const expected = filter.predict(documents[0], { top: 2 });
  expect(await post('/predict', { mail: spam, top: 2 })).toEqual(expected);
  expect(await post('/predict', { texts: [{ mail: spam }], top: 2 })).toEqual({ predictions: [expected] });
  const { body } = await send('/explain', ham, { headers: { 'Content-Type': 'message/rfc822' } });
  expect(body).toEqual(filter.explain(documents[1]));
  expect(body.terms.map(({ term }) => term)).toContain('café');
});

it('refuses a slow upload that is too large without breaking its pipe, and one that is too slow', async () => {
  const { url, log } = await start('--timeout', '2');
  async function upload(length, parts) {
    const socket = connect(Number(new URL(url).port), '127.0.0.1');
    socket.write(`POST /predict HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: ${length}\r\n\r\n`);
    // Like most clients, it reads only when it has sent everything.
    for (const part of parts) await sleep(300, socket.write(part));
    const [head, body] = (await text(socket)).split('\r\n\r\n');
    return [head.split(' ')[1], JSON.parse(body).error.code];
  }
  expect(await Promise.all([upload(3e6, Array(3).fill('x'.repeat(1e6))), upload(3e6, []), upload(20, ['{'])])).toEqual([
    ['413', 'limit'],
    ['413', 'limit'],
    ['408', 'timeout'],
  ]);
  expect(log()).toBe('');
});

const AWKWARD = 'say "hi" \\ now\nplease';

async function metricsAfterUse() {
  const served = await modelOf(AWKWARD, 'delivery');
  const { url, post, get } = await startWith(served);
  await post('/predict?from=test', { texts: ['refund', 'card', 'late', 'unheard'] });
  await post('/predict', {});
  await get('/elsewhere');
  await get('/model');
  return { id: served.describe().id, metrics: await (await fetch(`${url}/metrics`)).text() };
}

it('counts requests, answers and abstentions', async () => {
  const { id, metrics } = await metricsAfterUse();
  expect(metrics.split('\n')).toEqual(
    expect.arrayContaining([
      'bagwise_requests_total{route="/predict",status="200"} 1',
      'bagwise_requests_total{route="/predict",status="400"} 1',
      'bagwise_requests_total{route="/model",status="200"} 1',
      'bagwise_requests_total{route="other",status="404"} 1',
      'bagwise_predict_duration_seconds_count 1',
      'bagwise_texts_total 4',
      `bagwise_answers_total{label=${JSON.stringify(AWKWARD)}} 2`,
      'bagwise_answers_total{label="delivery"} 1',
      'bagwise_abstentions_total{reason="no-evidence"} 1',
      'bagwise_reload_failures_total 0',
      `bagwise_model_info{id="${id}",method="multinomial"} 1`,
    ]),
  );
});

describeWith("Prometheus's promtool, on PATH", !spawnSync('promtool', ['--version']).error, 'promtool', () => {
  it('accepts the metrics, also with quotes and line breaks in labels', async () => {
    const input = (await metricsAfterUse()).metrics;
    expect(spawnSync('promtool', ['check', 'metrics'], { input, encoding: 'utf8' })).toMatchObject({ status: 0 });
  });
});

it('refuses each bad request with its status and code, and stays up', async () => {
  const { send, get, open, log } = await start('--max-body', '100', '--max-batch', '2');
  const long = JSON.stringify({ text: 'x'.repeat(200_000) });
  for (const [route, body, status, code, options] of [
    ['/predict', '{"text":', 400, 'bad-json'],
    ['/predict', '', 400, 'bad-json'],
    ['/predict', Buffer.from('{"text":"caf\xe9"}', 'latin1'), 400, 'bad-encoding'],
    ['/predict', 'null', 400, 'bad-request'],
    ['/predict', '{}', 400, 'bad-request'],
    ['/predict', '{"text":5}', 400, 'bad-request'],
    ['/predict', '{"text":"a","fields":{"b":1}}', 400, 'bad-request'],
    ['/predict', '{"text":"a","texts":["b"]}', 400, 'bad-request'],
    ['/predict', '{"texts":"a"}', 400, 'bad-request'],
    ['/predict', '{"texts":["a",null]}', 400, 'bad-request'],
    ['/predict', '{"text":"a","top":"2"}', 400, 'bad-request'],
    ['/predict', '{"text":"a","tpo":2}', 400, 'bad-request'],
    ['/predict', '{"text":"a","minConfidence":2}', 400, 'bad-request'],
    ['/predict', '{"text":"a","label":"none"}', 400, 'bad-request'],
    ['/predict', '{"text":"a","mail":"b"}', 400, 'bad-request'],
    ['/predict', '{"mail":[1]}', 400, 'bad-request'],
    ['/explain', '{"text":"a","predict":{"tpo":2}}', 400, 'bad-request'],
    ['/explain', '{"texts":["a"]}', 400, 'bad-request'],
    ['/predict', '{"texts":["a","b","c"]}', 413, 'limit'],
    ['/predict', long, 413, 'limit'],
    ['/predict', long, 413, 'limit', { headers: { 'Transfer-Encoding': 'chunked' } }],
    ['/learn', '{}', 404, 'not-found'],
    ['/model', '{}', 405, 'bad-method'],
  ]) {
    const answer = await send(route, body, options);
    expect([answer.status, answer.body], String(body).slice(0, 50)).toEqual([
      status,
      { error: { code, message: expect.any(String) } },
    ]);
  }
  const abandoned = open('/predict').on('error', () => {});
  await new Promise((sent) => abandoned.write('{"te', sent));
  abandoned.destroy();
  expect((await get('/health')).status).toBe(200);
  expect(log()).toBe('');
});

it('refuses a foreign Host, unless it is allowed', async () => {
  const { get } = await start('--allow-host', 'Models.example');
  const statusFor = async (host) => (await get('/model', { host })).status;
  for (const host of ['localhost:1', '127.0.0.1', '[::1]:80', 'models.example:443']) {
    expect(await statusFor(host), host).toBe(200);
  }
  for (const host of ['other.example', 'localhost.example', '127.0.0.1.example:80']) {
    expect(await statusFor(host), host).toBe(403);
  }
});

it('sends CORS headers only to the origins that it was given', async () => {
  const ALLOW = 'access-control-allow-origin';
  const origin = 'https://app.example';
  const [closed, { get, send }] = await Promise.all([start(), start('--cors', `${origin}/`)]);
  expect((await closed.get('/model', { origin })).headers).not.toHaveProperty(ALLOW);
  expect((await get('/model', { origin: 'https://other.example' })).headers).not.toHaveProperty(ALLOW);
  expect((await get('/model', { origin })).headers[ALLOW]).toBe(origin);
  expect((await send('/predict', '{', { headers: { origin } })).headers[ALLOW]).toBe(origin);
  const headers = { origin, 'access-control-request-headers': 'content-type' };
  expect(await send('/predict', undefined, { method: 'OPTIONS', headers })).toMatchObject({
    status: 204,
    headers: { [ALLOW]: origin, 'access-control-allow-headers': 'content-type' },
  });
});

it('follows a replaced model file, and keeps the old model while the file is bad or missing', async () => {
  const { url, path, post, log } = await start();
  const answer = async () => (await post('/predict', { text: 'refund' })).predicted;
  const warnings = () => log().split('still serving the previous model').length - 1;
  const patiently = { timeout: 20_000 };
  writeFileSync(path('cut'), model.toBytes().subarray(0, 50));
  renameSync(path('cut'), path('a.bagwise'));
  await expect.poll(warnings, patiently).toBe(1);
  rmSync(path('a.bagwise'));
  await expect.poll(warnings, patiently).toBe(2);
  expect(await answer()).toBe('billing');
  writeFileSync(path('a.bagwise'), (await modelOf('money', 'post')).toBytes());
  await expect.poll(answer, patiently).toBe('money');
  const metrics = await (await fetch(`${url}/metrics`)).text();
  expect(metrics).toContain('bagwise_reload_failures_total 2');
  expect(metrics).not.toContain(model.describe().id);
});

it('finishes a request on SIGTERM, and does not wait for a connection that is unused', async () => {
  const { url, open, child, exited } = await start();
  const unused = connect(Number(new URL(url).port), '127.0.0.1').resume();
  await once(unused, 'connect');
  const slow = open('/predict', { headers: { Expect: '100-continue' } });
  await once(slow, 'continue');
  child.kill('SIGTERM');
  await once(unused, 'close');
  expect((await answerTo(slow.end('{"text":"refund"}'))).body.predicted).toBe('billing');
  expect(await exited).toEqual([0, null]);
});

it('says in one line why it cannot start', async () => {
  const { url, run } = await start();
  const { port } = new URL(url);
  expect(run(['serve', 'a.bagwise', '--port', port])).toMatchObject({
    status: 1,
    stderr: `error: port ${port} is in use. Pass another with --port.\n`,
  });
  expect(run(['serve', 'missing.bagwise', '--port', '0'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^.*missing.bagwise.*\n$/),
  });
  expect(run(['serve', 'a.bagwise', '--port', '0', '--cors', 'app.example']).status).toBe(2);
});
