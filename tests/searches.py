"""Running the steps of the Hamiltonian search one by one."""

from linkgraph.algorithms.hamilton.problem import Problem
from linkgraph.processes.clock import Clock


def finished(steps):
    """What a generator of work returns."""
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value


def posed(graph):
    return Problem.of(graph, None, Clock(), closed=True)
