"""The paper's recipe (docs/method.md) in TensorFlow. Usage: python tensorflow_peer.py POINTS.csv

Prints the seconds that 10 runs of 400 epochs take, and the share of rows that their lines leave out.
It is arranged to favour TensorFlow: the runs share each operation, the epochs are one compiled loop,
and compiling is not timed.
"""
import sys
import time

import numpy as np
import tensorflow as tf

RUNS, EPOCHS = 10, 400

table = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1, dtype=np.float32)
inputs = tf.constant((-5 + 30 * (table - table.min(0)) / np.ptp(table, axis=0)).T)
width, rows = inputs.shape
border = -(-rows // 20)


def errors(hidden, output, bias):
    """Units 0 and 1 are identities, and units 2 and 3 the sums of their weights."""
    paths = hidden * output[:, None, :]
    slope = tf.reduce_sum(paths[:, :, :2], 2)
    return -(slope @ inputs + (tf.reduce_sum(paths[:, :, 2:], [1, 2]) + bias)[:, None])


def loss(hidden, output, bias):
    error = errors(hidden, output, bias)
    outermost = tf.math.top_k(error, border, sorted=False).values
    terms = (tf.reduce_mean(error, 1) + 0.5 * tf.reduce_mean(outermost**2, 1)
             + 0.5 * tf.abs(tf.reduce_max(outermost, 1)))
    return tf.reduce_sum(terms) + 0.05 * sum(tf.reduce_sum(tf.abs(each) + each**2) for each in (hidden, output))


@tf.function
def train(weights):
    means = [tf.zeros_like(each) for each in weights]
    squares = [tf.zeros_like(each) for each in weights]
    for epoch in tf.range(1.0, EPOCHS + 1.0):
        slopes = tf.gradients(loss(*weights), weights)
        means = [0.9 * mean + 0.1 * slope for mean, slope in zip(means, slopes)]
        squares = [0.999 * square + 0.001 * slope**2 for square, slope in zip(squares, slopes)]
        rate = 0.03 * tf.sqrt(1 - 0.999**epoch) / (1 - 0.9**epoch)
        moved = [each - rate * mean / (tf.sqrt(square) + 1e-7) for each, mean, square in zip(weights, means, squares)]
        weights = [tf.where((old == 0) | (tf.abs(new) < 0.001), 0.0, new)
                   for old, new in zip(weights[:2], moved)] + moved[2:]
    return weights


tf.random.set_seed(0)
start = [tf.random.uniform((RUNS, width, 4), -1, 1) * (6 / (width + 4))**0.5,
         tf.random.uniform((RUNS, 4), -1, 1) * (6 / 5)**0.5,
         tf.random.uniform((RUNS,), -2.5, 12.5)]
seconds = []
for _ in range(3):
    began = time.perf_counter()
    trained = [each.numpy() for each in train(start)]
    seconds.append(time.perf_counter() - began)
print(min(seconds), np.mean(errors(*trained) > 0))
