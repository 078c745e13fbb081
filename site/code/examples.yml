# The code page's examples. Each is pywasm/plain.py with some text replaced.
# After changing one, or plain.py, run `python -m sitegen.code.measure`.
tanh:
  title: tanh
  about: The neurons bend smoothly, between −1 and 1, and none is ever fully off.
  edits:
    - old: "np.maximum(x @ W1.T + b1, 0)  # ReLU"
      new: "np.tanh(x @ W1.T + b1)"
    - old: "(hidden > 0)  # ReLU's slope is 1 where it is on, and 0 elsewhere"
      new: "(1 - hidden**2)  # the slope of tanh"

leaky-relu:
  title: Leaky ReLU
  about: A neuron that is off keeps a small slope, so it can still learn.
  edits:
    - old: "hidden = np.maximum(x @ W1.T + b1, 0)  # ReLU"
      new: |-
        total = x @ W1.T + b1
            hidden = np.where(total > 0, total, 0.01 * total)  # leaky ReLU
    - old: "(hidden > 0)  # ReLU's slope is 1 where it is on, and 0 elsewhere"
      new: "np.where(hidden > 0, 1, 0.01)  # the slope is never 0"

sgd:
  title: SGD
  about: Plain stochastic gradient descent takes Adam’s place. Each step is the gradient times a rate.
  edits:
    - old: "    m, v = [0 * w for w in weights], [0 * w for w in weights]  # Adam's two running means\n"
      new: ""
    - old: "rate, beta1, beta2, step = 0.01, 0.9, 0.999, 0"
      new: "rate = 0.05"
    - old: "            step += 1\n"
      new: ""
    - old: |-
        m[i] = beta1 * m[i] + (1 - beta1) * gradient
                        v[i] = beta2 * v[i] + (1 - beta2) * gradient**2
                        m_hat, v_hat = m[i] / (1 - beta1**step), v[i] / (1 - beta2**step)
                        weights[i] -= rate * m_hat / (np.sqrt(v_hat) + 1e-8)
      new: "weights[i] -= rate * gradient"
    - old: "a step of Adam"
      new: "a step downhill"

weight-decay:
  title: Weight decay
  about: Large weights add to the loss, so every step also pulls each weight towards 0.
  edits:
    - old: "m[i] = beta1 * m[i]"
      new: |-
        gradient = gradient + 0.001 * weights[i]  # weight decay
                        m[i] = beta1 * m[i]

scaled-inputs:
  title: Scaled inputs
  about: Each input is shifted and scaled to mean 0 and variance 1, as textbooks advise.
  edits:
    - old: "    start, shuffle ="
      new: |2-
            mean, deviation = x.mean(0), x.std(0)  # from the training points alone
            x = (x - mean) / deviation
            start, shuffle =
    - old: "forward(weights, points)[1]  # the predictor: above 0.5 is orange"
      new: "forward(weights, (points - mean) / deviation)[1]"

two-layers:
  title: Two hidden layers
  about: A second hidden layer, as wide as the first, combines the first one’s outputs.
  edits:
    - old: "-> tuple[Array, Array]:"
      new: "-> tuple[Array, Array, Array]:"
    - old: "W1, b1, W2, b2 = weights"
      new: "W1, b1, W2, b2, W3, b3 = weights"
    - old: |-
        logit = hidden @ W2 + b2
            return hidden, 1
      new: |-
        second = np.maximum(hidden @ W2.T + b2, 0)
            logit = second @ W3 + b3
            return hidden, second, 1
    - old: "hidden, chance = forward"
      new: "hidden, second, chance = forward"
    - old: "d_hidden = d_logit[:, None] * weights[2]"
      new: |-
        d_second_sum = d_logit[:, None] * weights[4] * (second > 0)
            d_hidden = d_second_sum @ weights[2]
    - old: "return [d_sum.T @ x, d_sum.sum(0), hidden.T @ d_logit, d_logit.sum()]"
      new: |-
        middle = [d_second_sum.T @ hidden, d_second_sum.sum(0)]
            return [d_sum.T @ x, d_sum.sum(0), *middle, second.T @ d_logit, d_logit.sum()]
    - old: "draw(2, neurons), draw(neurons, neurons), draw(neurons)]"
      new: |-
        draw(2, neurons)]
            weights += [draw(neurons, neurons, neurons), draw(neurons, neurons)]  # the new layer
            weights += [draw(neurons, neurons), draw(neurons)]
    - old: "points)[1]"
      new: "points)[2]"

average:
  title: Average of five
  about: Five networks, from five seeds, average their chances. It takes five times as long.
  edits:
    - old: "def train(x: Array, y: Array, seed: int, neurons: int, epochs: int) -> Callable[[Array], Array]:"
      new: "def one(x: Array, y: Array, seed: int, neurons: int, epochs: int) -> Callable[[Array], Array]:"
    - old: "above 0.5 is orange\n"
      new: |
        above 0.5 is orange


        def train(x: Array, y: Array, seed: int, neurons: int, epochs: int) -> Callable[[Array], Array]:
            five = [one(x, y, 5 * seed + k, neurons, epochs) for k in range(5)]
            return lambda points: np.mean([predictor(points) for predictor in five], axis=0)
