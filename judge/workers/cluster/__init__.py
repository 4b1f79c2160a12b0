"""Performs tasks on a Dask cluster. Only `--cluster` imports this package.

On the client: `pool`, `connection`, `remote_workers` and `dispatch`. On a worker:
`worker_session`. On both: `serialize`, `store` and `version_check`.
"""
