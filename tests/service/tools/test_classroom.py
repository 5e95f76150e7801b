"""Where a descent runs, and that a class shares one."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from data.errors import InputError
from models.cultivar.classroom import PictureChoice, RunSettings, record
from models.cultivar.descent import Recipe
from models.cultivar.lessons import LESSONS
from service.heavy import child
from service.tools import classroom, own_table
from tests.own_tables import as_file, simulated

PAIR = (0, 6)


def test_a_class_that_starts_the_same_run_at_once_shares_one():
    settings, start = RunSettings(Recipe(0.123, 5000)), threading.Barrier(30)

    def person(_):
        start.wait()
        return classroom.run(settings, PAIR).all_features

    with ThreadPoolExecutor(30) as room:
        assert len(set(map(id, list(room.map(person, range(30)))))) == 1


def test_only_a_long_run_of_ones_own_goes_to_the_child(monkeypatch):
    sent, run_in_child = [], child.run
    monkeypatch.setattr(child, "run", lambda *call: sent.append(call) or run_in_child(*call))
    usual = RunSettings(Recipe(0.321, classroom.LIGHT_STEPS))
    for settings in (usual, *(lesson.settings for lesson in LESSONS)):
        classroom.run(settings, PAIR)
    assert sent == []
    long = RunSettings(Recipe(0.321, classroom.LIGHT_STEPS + 1))
    first, again = (classroom.run(long, PAIR).two_features for _ in range(2))
    assert (len(sent), again) == (2, first)
    here = record(classroom.descended(None).split, long, PAIR)
    np.testing.assert_allclose(first.descent.weights, here.descent.weights)


def test_old_runs_make_way_for_new_ones():
    def brief(seed):
        return classroom.run(RunSettings(Recipe(steps=1, spread=1, seed=seed)), PAIR).all_features

    first = brief(0)
    later = [brief(seed + 1) for seed in range(classroom.MOST_KEPT // 2)]
    assert brief(len(later)) is later[-1]
    assert brief(0) is not first


def test_runs_on_an_own_table_are_bounded_and_not_kept():
    subject = own_table.read(as_file(simulated({"a": 9, "b": 9}))).subject
    shown, brief = PictureChoice((0, 1), 0), RunSettings(Recipe(steps=5))
    first, again = (classroom.runs(subject, [brief], shown)[0][0] for _ in range(2))
    assert first.all_features is not again.all_features
    with pytest.raises(InputError, match="steps together"):
        classroom.runs(subject, [RunSettings(Recipe(steps=100_000))] * 40, shown)
