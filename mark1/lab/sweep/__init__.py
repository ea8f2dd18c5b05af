"""A grid of settings and seeds, run on every core or on a cluster, in a folder that can be resumed."""
