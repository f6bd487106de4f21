import type { IncomingMessage } from 'node:http';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Prediction } from '../model/prediction.js';
import type { WatchedModel } from './watched-model.js';

const LATENCY_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];
/** Other paths share one name, so that a client cannot make new series. */
const ROUTES = new Set(['/predict', '/explain', '/model', '/health', '/metrics', '/']);

type Series = [labelValues: string[], count: number];

function increase<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/**
 * What the server has done since it started, for Prometheus. Counting in plain maps, which prom-client reads at each
 * scrape, spares every request its checking and hashing of label names.
 */
export class Metrics {
  readonly #registry = new Registry();
  readonly #successes = new Map<string, number>();
  /** By route and status, with a space between. */
  readonly #refusals = new Map<string, number>();
  readonly #answers = new Map<string, number>();
  readonly #abstentions = new Map<string, number>();
  #texts = 0;
  readonly #latency = new Histogram({
    name: 'bagwise_predict_duration_seconds',
    help: 'Time from the arrival of a request to /predict until its answer is ready.',
    buckets: LATENCY_BUCKETS,
    registers: [this.#registry],
  });

  constructor(watched: WatchedModel) {
    this.#counter('requests', 'Requests, by route and status.', ['route', 'status'], () => [
      ...Array.from(this.#successes, ([route, count]): Series => [[route, '200'], count]),
      ...Array.from(this.#refusals, ([key, count]): Series => [key.split(' '), count]),
    ]);
    const byKey = (counts: Map<string, number>) => (): Series[] => Array.from(counts, ([key, count]) => [[key], count]);
    this.#counter('texts', 'Texts that /predict was asked about.', [], () => [[[], this.#texts]]);
    this.#counter('answers', 'Labels that /predict gave.', ['label'], byKey(this.#answers));
    this.#counter(
      'abstentions',
      'Texts that /predict did not answer, by reason.',
      ['reason'],
      byKey(this.#abstentions),
    );
    this.#counter('reload_failures', 'Times that the model file changed and could not be loaded.', [], () => [
      [[], watched.failures],
    ]);
    new Gauge({
      name: 'bagwise_model_info',
      help: 'The model that is being served.',
      labelNames: ['id', 'method'],
      registers: [this.#registry],
      collect() {
        const { id, method } = watched.current.model;
        this.reset();
        this.set({ id, method }, 1);
      },
    });
  }

  #counter(name: string, help: string, labelNames: string[], series: () => Series[]): void {
    new Counter({
      name: `bagwise_${name}_total`,
      help,
      labelNames,
      registers: [this.#registry],
      collect() {
        this.reset();
        for (const [values, count] of series()) this.labels(...values).inc(count);
      },
    });
  }

  readonly countRefusal = ({ url = '' }: IncomingMessage, status: number): void => {
    const [path] = url.split('?');
    increase(this.#refusals, `${ROUTES.has(path) ? path : 'other'} ${status}`);
  };

  countSuccess(route: string): void {
    increase(this.#successes, route);
  }

  /** A request to `/predict` that began at `start`, by `performance.now()`, and has its answer. */
  countPredictions(predictions: readonly Prediction[], start: number): void {
    for (const prediction of predictions) this.#count(prediction);
    this.countSuccess('/predict');
    this.#latency.observe((performance.now() - start) / 1000);
  }

  #count({ predicted, predictedLabels, abstained }: Prediction): void {
    this.#texts++;
    if (abstained) increase(this.#abstentions, abstained);
    else if (predictedLabels) for (const label of predictedLabels) increase(this.#answers, label);
    else if (predicted !== null) increase(this.#answers, predicted);
  }

  async toResponse(): Promise<Response> {
    return new Response(await this.#registry.metrics(), { headers: { 'Content-Type': this.#registry.contentType } });
  }
}
