import { drawWeighted } from '../learn/folds/random.js';

const ROUNDS = 4;

function squaredDistance(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] - b[at]) * (a[at] - b[at]);
  return sum;
}

/** The position of the vector that is nearest to `point`. */
function nearest(point: Float32Array, vectors: readonly Float32Array[]): number {
  let [best, least] = [0, Infinity];
  for (const [at, vector] of vectors.entries()) {
    const distance = squaredDistance(point, vector);
    if (distance < least) [best, least] = [at, distance];
  }
  return best;
}

function meanOf(vectors: readonly Float32Array[]): Float32Array {
  const mean = new Float32Array(vectors[0].length);
  for (const vector of vectors) for (let at = 0; at < mean.length; at++) mean[at] += vector[at] / vectors.length;
  return mean;
}

/** Draws each centre in proportion to its squared distance from those before it (Arthur and Vassilvitskii 2007). */
function firstCentres(vectors: readonly Float32Array[], count: number): Float32Array[] {
  const centres = vectors.slice(0, 1);
  let distances = vectors.map(() => Infinity);
  while (centres.length < Math.min(count, vectors.length)) {
    const latest = centres[centres.length - 1];
    distances = distances.map((distance, at) => Math.min(distance, squaredDistance(vectors[at], latest)));
    centres.push(vectors[drawWeighted(distances, centres.length)]);
  }
  return centres;
}

/**
 * Clusters the vectors by k-means, and gives the position of the one nearest to each
 * centre. The largest cluster comes first. A cluster that ends up empty gives none.
 */
export function representatives(vectors: readonly Float32Array[], count: number): number[] {
  const vectorsIn = (members: readonly number[]): Float32Array[] => members.map((at) => vectors[at]);
  let centres = firstCentres(vectors, count);
  let clusters: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    clusters = centres.map(() => []);
    for (const [at, vector] of vectors.entries()) clusters[nearest(vector, centres)].push(at);
    clusters = clusters.filter((members) => members.length > 0).sort((a, b) => b.length - a.length);
    centres = clusters.map((members) => meanOf(vectorsIn(members)));
  }
  return clusters.map((members, cluster) => members[nearest(centres[cluster], vectorsIn(members))]);
}
