# The code page's exercises. pywasm/editor/checks.py has a check of the same name for each.
# `edits` turn pywasm/plain.py, or the example named by `base`, into the student's starting point.
# `answer` turns that into the model answer. A task may use {neurons}, {good} and {target}.
seed:
  title: Find the seed
  task: >-
    The seed enters this file in two places. Change one of them, so that every seed starts from the
    same weights and decides only the order of the training rows. How much of the spread is left?
  hint: Two random generators are made on one line. Follow each to see what it draws.
  answer:
    - old: "np.random.RandomState(seed)"
      new: "np.random.RandomState(0)"

relu:
  title: ReLU’s gradient
  task: >-
    In backward, the gradient passes through ReLU as if ReLU were not there. Write the missing step,
    which turns d_hidden into d_sum.
  hint: >-
    If a neuron is off, a small change in its sum does nothing. A comparison such as a > 0 gives an
    array that multiplies as 1s and 0s.
  edits:
    - old: "d_hidden * (hidden > 0)  # ReLU's slope is 1 where it is on, and 0 elsewhere"
      new: "d_hidden  # your turn: multiply by ReLU's slope"
  answer:
    - old: "d_hidden  # your turn: multiply by ReLU's slope"
      new: "d_hidden * (hidden > 0)"

momentum:
  title: Write momentum
  task: >-
    This file takes plain steps downhill. Give them momentum: the new velocity is beta times the old
    one, plus the gradient, and the weight moves against the new velocity, times the rate.
  hint: Work out the new velocity first. The weight’s step then uses it in place of the gradient.
  base: sgd
  edits:
    - old: "def forward("
      new: |-
        def momentum_step(weight, velocity, gradient, rate, beta):
            """The new weight and the new velocity."""
            return weight - rate * gradient, velocity  # your turn


        def forward(
    - old: "rate = 0.05"
      new: |-
        velocity = [0 * w for w in weights]
            rate, beta = 0.05, 0.9
    - old: "weights[i] -= rate * gradient"
      new: |-
        step = momentum_step(weights[i], velocity[i], gradient, rate, beta)
                        weights[i], velocity[i] = step
  answer:
    - old: "return weight - rate * gradient, velocity  # your turn"
      new: |-
        velocity = beta * velocity + gradient
            return weight - rate * velocity, velocity

choose:
  title: Choose a seed
  task: >-
    Trying several seeds and keeping one fit is fair, but this code chooses in a way that flatters
    the score that you would report. Keep the best fit without touching the test points.
  hint: >-
    A fit that has memorised its training points scores perfectly on them. One set of points is left.
  trains: false
  code: |
    """Keep one fit out of several that differ only in their seeds."""

    import numpy as np


    def accuracy(predictor, x, y):
        return np.mean((predictor(x) > 0.5) == y)


    def choose(predictors, training, validation, test):
        """The position of the fit to keep. Each set of points is a pair, (x, y)."""
        x, y = test
        scores = [accuracy(predictor, x, y) for predictor in predictors]
        return int(np.argmax(scores))
  answer:
    - old: "x, y = test"
      new: "x, y = validation"

reliable:
  title: Make {neurons} reliable
  task: >-
    Change the code so that at least {target} of the seeds reach an F1 of {good}. The predictor must
    still be one network with one hidden layer of {neurons}.
  hint: >-
    In a poor fit, some neurons have stopped learning. Would another activation keep them going? Or
    could train make several tries, and keep the one that fits the training points best?
  has_target: true
  answer:
    - old: "np.maximum(x @ W1.T + b1, 0)  # ReLU"
      new: "np.tanh(x @ W1.T + b1)"
    - old: "(hidden > 0)  # ReLU's slope is 1 where it is on, and 0 elsewhere"
      new: "(1 - hidden**2)"
