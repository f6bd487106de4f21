import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { workspace } from '../../../test/support/command.js';
import { COMMIT, listening, startHub } from '../../../test/support/hub.js';
import { loadTiny, tinyEncoder } from '../../../test/support/tiny-encoder.js';
import { train } from '../../index.js';
import { loadModel, saveModel } from '../store/model-files.js';
import { getEncoder } from './get-encoder.js';

const files = tinyEncoder();
const weights = files['model.safetensors'];
const NAME = { repository: 'acme/tiny', commit: COMMIT, digest: (await loadTiny()).name.digest };

afterEach(() => vi.unstubAllEnvs());

async function setUp() {
  const hub = await startHub(files);
  const { path } = workspace();
  for (const name of Object.keys(process.env).filter((key) => /^(HF_|https?_proxy|no_proxy)/i.test(key)))
    vi.stubEnv(name, undefined);
  vi.stubEnv('HF_ENDPOINT', hub.url);
  vi.stubEnv('HF_HOME', path('home'));
  return { hub, path, cache: (name) => path(`home/hub/models--acme--tiny/${name}`) };
}

describe('downloading', () => {
  it("fills the hub's usual cache, once", async () => {
    const { hub, cache } = await setUp();
    expect((await getEncoder('acme/tiny')).name).toEqual(NAME);
    expect(readFileSync(cache('refs/main'), 'utf8')).toBe(COMMIT);
    expect(readFileSync(cache(`snapshots/${COMMIT}/model.safetensors`)).equals(weights)).toBe(true);
    hub.requests.length = 0;
    expect((await getEncoder(`acme/tiny@${COMMIT}`)).name).toEqual(NAME);
    expect(hub.requests).toEqual([]);
  });

  it('sends the token to the hub, and not to the host that it redirects to', async () => {
    const { hub } = await setUp();
    vi.stubEnv('HF_TOKEN', 'made-up');
    await getEncoder('acme/tiny');
    const seen = new Set(hub.requests.map(({ host, token }) => `${host}: ${token}`));
    expect([...seen]).toEqual(['hub: Bearer made-up', 'storage: undefined']);
  });

  it('goes through a proxy', async () => {
    const { hub } = await setUp();
    const proxy = await listening();
    const tunnels = [];
    proxy.server.on('connect', ({ url }, client) => {
      tunnels.push(url);
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client
        .on('error', () => {})
        .pipe(connect(Number(url.split(':')[1]), '127.0.0.1').on('error', () => {}))
        .pipe(client);
    });
    vi.stubEnv('HTTP_PROXY', proxy.url);
    await getEncoder('acme/tiny');
    expect(tunnels).toContain(new URL(hub.url).host);
  });

  it('gives two downloads at once the right encoder', async () => {
    const { hub, cache } = await setUp();
    const waiting = [];
    hub.sendWeights = (response) => waiting.push(response) === 2 && waiting.map((each) => each.end(weights));
    const both = await Promise.all([getEncoder('acme/tiny'), getEncoder('acme/tiny')]);
    expect(both.map(({ name }) => name)).toEqual([NAME, NAME]);
    expect(readdirSync(cache('blobs'))).toHaveLength(Object.keys(files).length);
  });

  it.each([
    [
      'was cut short',
      (response) =>
        response.writeHead(200, { 'content-length': weights.length }).write('half', () => response.destroy()),
    ],
    ['another digest', (response) => response.end(weights.with(500, 0))],
    ['Git LFS pointer', (response) => response.end('version https://git-lfs.github.com/spec/v1\n')],
    ['status 503', (response) => response.writeHead(503).end()],
  ])('says "%s", keeps nothing of it, and succeeds the next time', async (message, misbehave) => {
    const { hub, cache } = await setUp();
    const { sendWeights } = hub;
    hub.sendWeights = misbehave;
    await expect(getEncoder('acme/tiny')).rejects.toThrow(message);
    expect(existsSync(cache(`snapshots/${COMMIT}/model.safetensors`))).toBe(false);
    expect(readdirSync(cache('blobs'))).toHaveLength(Object.keys(files).length - 1);
    hub.sendWeights = sendWeights;
    expect((await getEncoder('acme/tiny')).name).toEqual(NAME);
  });

  it('says so when the hub lacks the model, or the name is none', async () => {
    await setUp();
    await expect(getEncoder('acme/other')).rejects.toThrow('the hub has no model acme/other@main');
    await expect(getEncoder(`acme/other@${COMMIT}`)).rejects.toThrow('the hub has no model');
    for (const name of ['englsh', './missing', 'acme/tiny@../..'])
      await expect(getEncoder(name)).rejects.toThrow('there is no encoder');
  });

  it('works from the cache without a network, and otherwise says what to do', async () => {
    const { hub } = await setUp();
    await getEncoder('acme/tiny');
    hub.close();
    expect((await getEncoder('acme/tiny')).name).toEqual(NAME);
    await expect(getEncoder('english')).rejects.toThrow(/cannot reach 127.0.0.1.*bagwise encoder NAME -o FILE/);
  });

  it('asks nothing when HF_HUB_OFFLINE is set', async () => {
    const { hub } = await setUp();
    vi.stubEnv('HF_HUB_OFFLINE', '1');
    await expect(getEncoder('acme/tiny')).rejects.toThrow('not in the cache, and HF_HUB_OFFLINE is set');
    expect(hub.requests).toEqual([]);
  });

  it('prepares a damaged file of its own again', async () => {
    const { cache } = await setUp();
    await getEncoder('acme/tiny');
    writeFileSync(cache(`bagwise/${COMMIT}.encoder`), 'damaged');
    expect((await getEncoder('acme/tiny')).name).toEqual(NAME);
  });
});

it("loadModel fetches a model's encoder by itself, and refuses other weights under that name", async () => {
  const { path } = await setUp();
  const examples = ['my card', 'lost card', 'my parcel', 'lost parcel'].map((text) => ({
    text,
    label: text.split(' ')[1],
  }));
  const model = await train(examples, { encoder: await getEncoder('acme/tiny') });
  await saveModel(model, path('m'));
  vi.stubEnv('HF_HUB_CACHE', path('second'));
  expect((await loadModel(path('m'))).predict('a card')).toEqual(model.predict('a card'));
  vi.stubEnv('HF_HUB_CACHE', path('third'));
  vi.stubEnv('HF_ENDPOINT', (await startHub(tinyEncoder({ seed: 2 }))).url);
  await expect(loadModel(path('m'))).rejects.toMatchObject({ code: 'mismatch' });
});
