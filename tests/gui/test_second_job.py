"""A page's second job, when the canvas's window moves before it has given anything."""

from dataclasses import replace
from unittest.mock import Mock

from statlearn_app.contract.page import SecondJob
from statlearn_app.contract.showing import Unsaved
from statlearn_app.labkit.second_job import SecondJobRunner


def test_a_first_output_redraws_the_page_even_if_it_comes_at_once_for_a_new_window(user):
    now = replace(user.open("margins").now, unsaved={})
    jobs, redraw = Mock(), Mock()
    runner = SecondJobRunner(jobs, redraw)
    (deliver,) = jobs.delivered.connect.call_args.args
    job = SecondJob(Unsaved(None), lambda _now: None, lambda _now: iter(["answer"]))
    runner.follow(job, now)  # too slow to give anything

    jobs.submit.side_effect = lambda _work, wait, is_slow: wait and deliver("answer")
    runner.follow(job, replace(now, frame=replace(now.frame, window=(0, 7, 0, 7))))
    if now[job.output] is None:
        deliver("answer")
    assert now[job.output] == "answer" and redraw.call_count == 1
