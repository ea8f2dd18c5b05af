"""Experiments on the machine: scenarios, training runs, scores, reports and sweeps."""
