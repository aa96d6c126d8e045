"""Decides where a run's searches happen. Without a cluster, nothing more is imported."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import Options
from jmlcheck.run.budget import Budget
from jmlcheck.run.job import Job, Watch
from jmlcheck.translator.java import JavaSources

if TYPE_CHECKING:
    from jmlcheck.run.cluster.connection import Cluster


@contextmanager
def cluster_of(options: Options, sources: JavaSources) -> Iterator["Cluster | None"]:
    if options.scheduler is None:
        yield None
        return
    if find_spec("distributed") is None:
        raise InputError.saying("--scheduler needs Dask: pip install 'jmlcheck[cluster]'")
    from jmlcheck.run.cluster.connection import Cluster

    with closing(Cluster(options.scheduler, sources)) as cluster:
        yield cluster


def budget_on(
    cluster: "Cluster | None", jobs: Sequence[Job], options: Options, watch: Watch
) -> Budget:
    if cluster is None:
        return Budget(jobs, options, watch)
    from jmlcheck.run.cluster.rounds import ClusterBudget

    return ClusterBudget(cluster, jobs, options, watch)
