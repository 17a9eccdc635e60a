import asyncio
import threading
import time

import pytest

from agents import crowd


@pytest.fixture
def gathered(monkeypatch):
    monkeypatch.setattr(crowd, "_present", {})
    monkeypatch.setattr(crowd, "_turns", crowd.Turns())
    monkeypatch.setattr(crowd, "_LONGEST_TURN", 60)
    for number in range(20):
        crowd.join(str(number))


def in_line(work):
    """Starts `work`, and returns once it waits for a turn."""
    before, thread = len(crowd._turns._line), threading.Thread(target=work, daemon=True)
    thread.start()
    while len(crowd._turns._line) == before:
        assert thread.is_alive()
        time.sleep(0.001)
    return thread


def taking_a_turn(gives_way, done):
    def work():
        with crowd.turn(gives_way):
            done.append(gives_way)

    return work


def test_the_most_pressing_work_goes_first_whenever_it_came(gathered):
    done = []
    with crowd.turn(crowd.AT_ONCE), crowd.turn(crowd.LATER):  # one inside another does not wait for itself
        threads = [in_line(taking_a_turn(way, done)) for way in (crowd.LATER, crowd.SOON, crowd.AT_ONCE)]
        assert done == []
    for thread in threads:
        thread.join()
    assert done == [crowd.AT_ONCE, crowd.SOON, crowd.LATER]


def test_work_that_has_given_way_for_long_enough_is_not_passed_again(gathered):
    done = []
    with crowd.turn(crowd.AT_ONCE):
        threads = [in_line(taking_a_turn(0.01, done))]
        time.sleep(0.02)
        threads.append(in_line(taking_a_turn(crowd.AT_ONCE, done)))
    for thread in threads:
        thread.join()
    assert done == [0.01, crowd.AT_ONCE]


def test_a_holder_that_is_stuck_keeps_nobody_out(gathered, monkeypatch):
    monkeypatch.setattr(crowd, "_LONGEST_TURN", 0.01)
    done = []
    with crowd.turn(crowd.AT_ONCE):
        (thread := threading.Thread(target=taking_a_turn(crowd.AT_ONCE, done))).start()
        thread.join()
    assert done == [crowd.AT_ONCE]


def test_a_few_runs_never_wait_and_keep_the_quickest_pace(gathered):
    assert crowd.pause(0.4, 12, a_second=5, age=100) == 4
    assert crowd.pause(0.4, 12, a_second=5, age=4) == 1
    done = []
    with crowd.turn(crowd.AT_ONCE):
        for number in range(18):
            crowd.leave(str(number))
        (thread := threading.Thread(target=taking_a_turn(crowd.LATER, done))).start()
        thread.join()
    assert (done, crowd.pause(0.4, 12, a_second=5, age=100)) == ([crowd.LATER], 0.4)


def test_an_event_loop_has_the_turn_while_it_works_and_not_while_it_waits(gathered):
    done = []

    async def work():
        await asyncio.to_thread(taking_a_turn(crowd.LATER, done))
        return crowd._turns.is_mine

    with asyncio.Runner(loop_factory=lambda: crowd.event_loop(lambda: crowd.AT_ONCE)) as runner:
        assert runner.run(work())
    assert (done, crowd._turns.is_mine) == ([crowd.LATER], False)
