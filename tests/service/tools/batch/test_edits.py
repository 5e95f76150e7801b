import contextlib
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.errors import InputError
from data.spectra.replicates import group_key
from data.spectra.statements import marked_group
from service.tools.batch import edits
from service.tools.batch.document import EMPTY, Batch, File, Row, Undo
from service.tools.batch.spectra import SPECTRA

EDITS = SPECTRA.edits() | {"replace": lambda batch, *_: edits.replace(batch, SPECTRA.admit, {})}
NAMES = ["a_rep1", "A_rep2", "a_rep3", "b_rep1", "b_rep2", "t_1", "t_2", "a", "broken"]


def arrival(name, digest=None, **fields):
    file = File(name=name, digest=digest or name, count=1, refused=name == "broken", **fields)
    row = Row(name=name, marked=marked_group(name), unstated=("path_mm",))
    return edits.Arrival(file=file, rows={} if file.refused else {0: row})


def dropped(batch, *names):
    arrivals = [arrival(each) if isinstance(each, str) else each for each in names]
    return edits.add(batch, arrivals, SPECTRA.admit).batch


def edited(batch, edit, ids=(), text=""):
    return EDITS[edit](batch, ids, text).batch


def wines(batch):
    found = {}
    for id in sorted(batch.ids() & batch.rows.keys()):
        row = batch.rows[id]
        found.setdefault((row.wine, row.group or row.name), []).append(id)
    return [(name, ids) for (_, name), ids in found.items()]


def any_step(data, batch):
    if data.draw(st.integers(0, 2)) == 0 or not batch.ids():
        files = st.builds(arrival, st.sampled_from(NAMES), st.text("xyz", max_size=2))
        return dropped(batch, *data.draw(st.lists(files, max_size=5)))
    ids = data.draw(st.lists(st.sampled_from(sorted(batch.ids())), unique=True, max_size=3))
    text = data.draw(st.sampled_from(["", "a", "B", "t", "1", "percent"]))
    with contextlib.suppress(InputError):
        return edited(batch, data.draw(st.sampled_from(sorted(EDITS))), ids, text)
    return batch


@settings(max_examples=200)
@given(st.data())
def test_undo_restores_the_batch_after_any_edits_and_no_id_changes_its_row(data):
    batches, owners = [EMPTY], {}
    for _ in range(12):
        batches.append(any_step(data, batches[-1]))
        for first, file in batches[-1].files.items():
            assert owners.setdefault(first, (file.name, file.digest)) == (file.name, file.digest)
    batch = batches[-1]
    for before, after in reversed(list(pairwise(batches))):
        undo = Undo.model_validate(Undo.between(before, after).stored())
        batch = Batch.model_validate(undo.of(batch).stored())
        assert batch == before.but(next_id=batches[-1].next_id)


@settings(max_examples=200)
@given(st.data())
def test_scans_have_one_group_exactly_when_they_are_one_wine(data):
    batch = EMPTY
    for _ in range(12):
        batch = any_step(data, batch)
        rows = [batch.rows[id] for id in batch.ids() & batch.rows.keys()]
        pairs = {(row.wine, group_key(row.group) or at) for at, row in enumerate(rows)}
        assert len(pairs) == len(dict(pairs)) == len({group for _, group in pairs})


def test_a_removed_scan_stays_out_and_contents_count_once_under_any_name():
    batch = edited(dropped(EMPTY, "a_rep1", "a_rep2"), "remove", [1])
    again = [arrival("a_rep2"), arrival("day/a_rep1 (1)", digest="a_rep1")]
    after, said = edits.add(batch, again, SPECTRA.admit)
    assert after == batch
    assert "Skipped a_rep2, day/a_rep1 (1)" in str(said)


def test_a_late_replicate_joins_its_wine_with_its_name_and_path():
    batch = dropped(EMPTY, "a_rep1", "b_rep1", "a_rep2")
    batch = edited(edited(batch, "rename", [0, 2], "Tank 4"), "path", [0, 2], "1 mm")
    batch = dropped(batch, "A_rep3")
    assert wines(batch) == [("Tank 4", [0, 2, 3]), ("b", [1])]
    assert batch.rows[3].facts == {"path_mm": 1}


def test_a_replicate_never_joins_a_wine_that_was_only_renamed_to_its_name():
    batch = dropped(edited(dropped(EMPTY, "a_rep1"), "rename", [0], "b"), "b_rep1", "b_rep2")
    assert wines(batch) == [("b", [0]), ("b (2)", [1, 2])]


@pytest.mark.parametrize(
    ("name", "cause"), [("B", "Another wine is called"), (" ", "needs a name")]
)
def test_a_rename_neither_averages_nor_splits(name, cause):
    with pytest.raises(InputError, match=cause):
        edited(dropped(EMPTY, "a_rep1", "a_rep2", "b_rep1"), "rename", [0, 1], name)


@pytest.mark.parametrize(("answer", "ids"), [("replace", {1}), ("keep_both", {0, 1})])
def test_a_file_with_an_earlier_ones_name_waits_for_an_answer(answer, ids):
    batch = dropped(dropped(EMPTY, "a"), arrival("a", digest="remeasured"))
    assert batch.ids() == {0}
    assert edited(batch, answer).ids() == ids


def test_a_mended_file_takes_the_place_of_its_refusal():
    mended = edits.Arrival(file=File(name="broken", digest="whole", count=1), rows={0: Row()})
    assert dropped(dropped(EMPTY, "broken"), "broken", mended).files == {2: mended.file}


def test_ones_own_files_replace_the_examples():
    batch = dropped(dropped(EMPTY, arrival("a", example=True)), "t_1")
    assert wines(batch) == [("t_1", [1])]


def test_a_scan_that_replaces_another_keeps_its_name_and_path():
    batch = edited(edited(dropped(EMPTY, "a"), "rename", [0], "Tank 4"), "path", [0], "1")
    batch = edited(dropped(batch, arrival("a", digest="remeasured")), "replace")
    assert wines(batch) == [("Tank 4", [1])]
    assert batch.rows[1].facts == {"path_mm": 1}


def test_a_removed_scan_that_is_measured_again_counts():
    batch = dropped(edited(dropped(EMPTY, "a"), "remove", [0]), arrival("a", digest="remeasured"))
    assert wines(edited(batch, "replace")) == [("a", [1])]


def test_a_corrected_table_keeps_what_was_renamed_and_removed_or_says_that_it_cannot():
    def table(digest):
        return edits.Arrival(file=File(name="day.csv", digest=digest, count=3))

    batch = edited(dropped(EMPTY, table("1")), "remove", [0])
    batch = dropped(edits.rename(batch, [1], "Tank 9").batch, table("2"))
    after, said = edits.replace(batch, SPECTRA.admit, {0: list("abc"), 3: list("cba")})
    assert (after.ids(), after.rows[4].name, said.code) == ({3, 4}, "Tank 9", "batch.replaced")
    after, said = edits.replace(batch, SPECTRA.admit, {0: list("abc"), 3: list("cbx")})
    assert (after.ids(), "removed or renamed" in str(said)) == ({3, 4, 5}, True)


def test_scans_that_are_all_kept_can_be_told_apart():
    batch = dropped(EMPTY, *(arrival("a", digest=each) for each in "xyz"))
    assert [name for name, _ in wines(edited(batch, "keep_both"))] == ["a", "a (2)", "a (3)"]
