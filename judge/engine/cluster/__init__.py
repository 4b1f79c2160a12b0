"""Performs units of work on a Dask cluster. Only `--cluster` imports this package.

On the client: `pool`, `connection`, `roster` and `courier`. On a worker: `tenancy`. On both:
`parcels`, `store` and `release`.
"""
