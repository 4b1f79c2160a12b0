"""The order in which a search starts its work."""

from itertools import count

from judge.commands.stress.batch import BatchResult
from judge.commands.stress.batch_tracker import BatchTracker, Position, Work
from judge.commands.stress.coverage import CoverageTally
from judge.commands.stress.events import NoMoreInputs
from judge.commands.stress.plan import InputRange
from judge.engine.input_source import InputSource


def plan(full_size):
    """Yields ranges of one input, of which the first are at full size."""
    for number in count():
        source = InputSource(None, None, 0, size=100 if number < full_size else 3)
        yield Work(Position(0, number), InputRange(source, number, 1), number)


def start(tracker):
    work = tracker.next_work()
    tracker.take(work)
    tracker.start(work)
    return work


def finish(tracker, work, seconds, event=None):
    tracker.record(work, BatchResult(not event, event, seconds, CoverageTally(), {}, [], "", []))


def test_full_size_inputs_leave_half_of_the_slots_to_the_rest():
    tracker = BatchTracker(plan(full_size=8), slots=4)
    assert [start(tracker).inputs.start for _ in range(4)] == [0, 1, 8, 9]


def test_slow_full_size_inputs_wait_until_the_rest_have_had_their_time():
    tracker, order = BatchTracker(plan(full_size=8), slots=1), []
    for _ in range(7):
        work = start(tracker)
        order.append(work.inputs.start)
        finish(tracker, work, 3 if work.inputs.is_full_size else 1)
    assert order == [0, 8, 9, 10, 1, 11, 12]


def test_inputs_that_waited_are_still_tried_before_a_later_event_counts():
    tracker = BatchTracker(plan(full_size=2), slots=1)
    finish(tracker, start(tracker), 9)
    finish(tracker, start(tracker), 0, NoMoreInputs())
    assert tracker.has_gaps
    waited = start(tracker)
    finish(tracker, waited, 9)
    assert (waited.inputs.start, tracker.has_gaps, tracker.next_work()) == (1, False, None)
