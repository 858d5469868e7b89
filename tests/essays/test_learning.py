"""The logistic models' gradients, against the slopes of their losses measured by small steps."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import log_expit, log_softmax

from xlgen.essays.model.logistic import Learner, sigmoid
from xlgen.essays.text.arrays import multipliers
from xlgen.essays.training.weights import order_slopes, particle_slopes


def test_the_gradient_for_particles():
    def loss(log_odds):
        return -log_expit(-log_odds[:5]).sum() - 5 * log_expit(log_odds[5:]).mean()

    log_odds = np.random.default_rng(0).normal(size=8)
    assert particle_slopes(log_odds, 5) == pytest.approx(approx_fprime(log_odds, loss), abs=1e-5)


def test_the_gradient_for_sentence_order():
    def loss(flat):
        table = np.where(np.eye(5), -np.inf, flat.reshape(5, 5))
        return -sum(log_softmax(table, axis)[range(5), [1, 2, 3, 4, 0]].sum() for axis in (0, 1))

    flat = np.random.default_rng(0).normal(size=25)
    assert order_slopes(flat.reshape(5, 5)).ravel() == pytest.approx(approx_fprime(flat, loss), abs=1e-5)


def test_a_step_of_adagrad():
    learner, (first, second) = Learner(bits=12, rate=0.5), multipliers(2)
    learner.learn(np.array([[first, first, second]]), np.array([0.25, 0.5, -1]))
    expected = [-0.5 * 0.75 / (1 + 0.75**2) ** 0.5, 0.5 / 2**0.5]
    assert learner.log_odds(np.array([[first, second]])) == pytest.approx(expected)


def test_the_stored_weights_give_the_chances_that_were_learned():
    learner, clues = Learner(bits=12, rate=0.5), multipliers(2).repeat(10)[None]
    truth = np.array([1] * 8 + [0] * 2 + [1] * 3 + [0] * 7)
    for _ in range(200):
        learner.learn(clues, sigmoid(learner.log_odds(clues)) - truth)
    assert sigmoid(learner.weights.log_odds(clues))[[0, -1]] == pytest.approx([0.8, 0.3], abs=0.005)
