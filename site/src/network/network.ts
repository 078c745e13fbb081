/** The browser's only maths: a forward pass and counting errors. A test holds it to pywasm. */

/** Flat, as in pywasm: hidden weights (row by row), hidden biases, output weights, output bias. */
export type Weights = Float32Array;

export interface Sample {
  points: Float32Array; // (row, input)
  labels: Uint8Array; // 1 is class A
}

export interface Scores {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
  precision: number;
  recall: number;
  f1: number;
  accuracy: number;
}

/** One hidden neuron of a two-input network: it adds output × ReLU(x·X + y·Y + bias). */
export interface Neuron {
  x: number;
  y: number;
  bias: number;
  output: number;
}

export function neuronsOf(weights: Weights): Neuron[] {
  const count = (weights.length - 1) / 4;
  return Array.from({ length: count }, (_, neuron) => ({
    x: weights[2 * neuron],
    y: weights[2 * neuron + 1],
    bias: weights[2 * count + neuron],
    output: weights[3 * count + neuron],
  }));
}

/** The output before the sigmoid, at each point. Above 0 means class A. */
export function logits(weights: Weights, points: Float32Array, inputs = 2): Float64Array {
  const neurons = (weights.length - 1) / (inputs + 2);
  const result = new Float64Array(points.length / inputs).fill(weights[weights.length - 1]);
  for (let neuron = 0; neuron < neurons; neuron++) {
    const bias = weights[inputs * neurons + neuron];
    const halfOutput = weights[(inputs + 1) * neurons + neuron] / 2;
    for (let row = 0; row < result.length; row++) {
      let sum = bias;
      for (let input = 0; input < inputs; input++) {
        sum += weights[neuron * inputs + input] * points[row * inputs + input];
      }
      result[row] += halfOutput * (sum + Math.abs(sum)); // ReLU, with no branch to mispredict
    }
  }
  return result;
}

export function score(weights: Weights, { points, labels }: Sample): Scores {
  return scoreLogits(logits(weights, points, points.length / labels.length), labels);
}

export function scoreLogits(output: Float64Array, labels: Uint8Array): Scores {
  const counts = [0, 0, 0, 0];
  for (let row = 0; row < labels.length; row++) counts[2 * labels[row] + Number(output[row] > 0)]++;
  const [trueNegatives, falsePositives, falseNegatives, truePositives] = counts;
  const errors = falsePositives + falseNegatives;
  return {
    truePositives,
    falsePositives,
    falseNegatives,
    trueNegatives,
    precision: share(truePositives, falsePositives),
    recall: share(truePositives, falseNegatives),
    f1: share(2 * truePositives, errors),
    accuracy: share(truePositives + trueNegatives, errors),
  };
}

/** The rows that a network gets wrong. */
export function misclassified(weights: Weights, { points, labels }: Sample): number[] {
  const output = logits(weights, points, points.length / labels.length);
  return [...labels.keys()].filter((row) => Number(output[row] > 0) !== labels[row]);
}

function share(right: number, wrong: number): number {
  return right ? right / (right + wrong) : 0;
}
