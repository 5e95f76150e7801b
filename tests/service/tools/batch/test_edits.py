import contextlib
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.errors import InputError
from data.spectra.replicates import wine_key
from data.uploads import Upload
from service.tools.batch import arrivals, edits
from service.tools.batch.arrivals import Arrival
from service.tools.batch.document import EMPTY, Batch, File, Row, Undo
from tests.service.tools.batch.steps import EDITS, RULES, added, arrival, dropped, edited, wines

NAMES = ["a_rep1", "A_rep2", "a_rep3", "b_rep1", "b_rep2", "t_1", "t_2", "t_3", "a", "broken"]
NAMES += ["a (1)", "a_1mm", "1_x_a_rep1", "2_x_a_rep1", "3_y_a_rep1"]
TEXTS = ["", "a", "B", "t", "1", "percent", "{id}_{client}_{name}", "{client}_{id}"]


def any_step(data, batch):
    if data.draw(st.integers(0, 2)) == 0 or not batch.ids():
        files = st.builds(arrival, st.sampled_from(NAMES), st.text("xyz", max_size=2))
        return dropped(batch, *data.draw(st.lists(files, max_size=5)))
    ids = data.draw(st.lists(st.sampled_from(sorted(batch.ids())), unique=True, max_size=3))
    text = data.draw(st.sampled_from(TEXTS))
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
def test_scans_have_one_group_and_client_exactly_when_they_are_one_wine(data):
    batch = EMPTY
    for _ in range(12):
        batch = any_step(data, batch)
        rows = [batch.rows[id] for id in batch.ids() if batch.rows.get(id, Row()).wine is not None]
        pairs = {
            (r.wine, wine_key(r.group, r.client) if r.group else at) for at, r in enumerate(rows)
        }
        assert len(pairs) == len(dict(pairs)) == len({group for _, group in pairs})


def test_a_removed_scan_stays_out_and_contents_count_once_under_any_name():
    batch = edited(dropped(EMPTY, "a_rep1", "a_rep2"), "remove", [1])
    again = [arrival("a_rep2"), arrival("day/a_rep1 (1)", digest="a_rep1")]
    after, said = added(batch, *again)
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
    mended = Arrival(file=File(name="broken", digest="whole", count=1), rows={0: Row()})
    assert dropped(dropped(EMPTY, "broken"), "broken", mended).files == {2: mended.file}


def test_a_refusal_that_was_mended_does_not_come_back_but_anothers_like_it_is_listed():
    def scan(name, digest, refused):
        file = File(name=name, digest=digest, count=1, refused=refused)
        return Arrival(file=file, rows={0: Row(name=name)})

    batch = dropped(dropped(EMPTY, scan("a", "empty", 1)), scan("a", "whole", 0))
    batch = dropped(batch, scan("a", "empty", 1), scan("b", "empty", 1))
    assert [(each.name, each.refused) for each in batch.files.values()] == [("a", 0), ("b", 1)]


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
    def labelled(*files):
        return {3 * at: [(name, None) for name in names] for at, names in enumerate(files)}

    def table(digest):
        return Arrival(file=File(name="day.csv", digest=digest, count=3))

    batch = edited(dropped(EMPTY, table("1")), "remove", [0])
    batch = dropped(edits.rename(batch, [1], "Tank 9").batch, table("2"))
    after, said = arrivals.replace(batch, RULES, labelled("abc", "cba"))
    assert (after.ids(), after.rows[4].name, said.code) == ({3, 4}, "Tank 9", "batch.replaced")
    after, said = arrivals.replace(batch, RULES, labelled("abc", "cbx"))
    assert (after.ids(), "removed or renamed" in str(said)) == ({3, 4, 5}, True)


def test_scans_that_are_all_kept_can_be_told_apart():
    batch = dropped(EMPTY, *(arrival("a", digest=each) for each in "xyz"))
    assert [name for name, _ in wines(edited(batch, "keep_both"))] == ["a", "a (2)", "a (3)"]


def table(name, *rows, header="name,client,sample no"):
    lines = [
        f"{header},L*,a*,b*",
        *(row if row.endswith("?") else f"{row},98,0,{len(name)}" for row in rows),
    ]
    return Upload(name, "\n".join(lines).encode())


def waiting(batch):
    return {file.name: file.repeats for file in batch.files.values() if file.waiting}


def names(batch):
    return [name for name, _ in wines(batch)]


def test_a_corrected_table_of_another_name_replaces_the_first_which_stays_known():
    first = table("day.csv", "a,,", "b,,", "c,,,98,0,?")
    batch = edited(edited(dropped(EMPTY, first), "rename", [0], "Tank 9"), "client", [1], "Ott")
    batch = dropped(batch, table("day v2.csv", "c,,", "b,,", "a,,"))
    assert (waiting(batch), names(batch)) == ({"day v2.csv": "day.csv"}, ["Tank 9", "b"])
    batch = edited(batch, "replace")
    assert (names(batch), batch.rows[4].client, len(batch.files)) == (
        ["c", "b", "Tank 9"],
        "Ott",
        1,
    )
    assert dropped(batch, first) == batch


def test_a_few_corrected_rows_replace_only_those_rows():
    batch = dropped(EMPTY, table("day.csv", "a,,1", "b,,2", "c,,3"), table("late.csv", "x,,2"))
    assert names(edited(batch, "replace")) == ["a", "c", "x"]
    assert names(edited(batch, "keep_both")) == ["a", "b", "c", "x"]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (["Riesling,Ott,"], ["Riesling,Keller,"]),
        ([",,", ",,"], [",,", ",,"]),
        (["a_rep1,,7"], ["a_rep2,,7"]),
        (["a,,Sample1", "b,,Sample1"], ["c,,Sample1"]),
    ],
    ids=["another client", "no names", "a replicate", "a default number"],
)
def test_what_repeats_no_sample_counts_at_once(earlier, later):
    assert waiting(dropped(dropped(EMPTY, table("1.csv", *earlier)), table("22.csv", *later))) == {}


def test_each_waiting_file_has_its_own_answer():
    batch = dropped(dropped(EMPTY, "a", "b"), "a (1)", arrival("b", digest="remeasured"))
    assert waiting(batch) == {"a (1)": "a", "b": "b"}
    batch = edited(edited(batch, "replace", text="2"), "keep_both", text="3")
    assert names(batch) == ["b", "a (1)", "b (2)"]


def test_known_contents_are_asked_about_under_a_name_that_states_another_cuvette():
    batch = dropped(dropped(EMPTY, "a"), arrival("a_1mm", digest="a"))
    batch = edited(batch, "replace")
    assert names(batch) == ["a_1mm"]
    assert dropped(batch, "a", arrival("copy_1mm", digest="a")) == batch


def test_a_late_numbered_scan_joins_only_a_wine_that_all_its_like_were_made():
    batch = edited(dropped(EMPTY, "t_1", "t_2"), "average_by_suffix", [0, 1])
    batch = edited(edited(batch, "rename", [0], "Tank 4"), "path", [0, 1], "1")
    batch, said = added(batch, "t_3")
    assert (wines(batch), batch.rows[2].facts) == ([("Tank 4", [0, 1, 2])], {"path_mm": 1})
    assert "t_3 has joined its wine" in str(said)
    assert names(dropped(edited(batch, "separate", [2]), "t_4")) == ["Tank 4", "t_3", "t_4"]


def test_two_clients_scans_are_never_one_wine():
    batch = dropped(EMPTY, table("day.csv", "R_rep1,Ott,", "R_rep1,Keller,", "R_rep2,OTT,"))
    assert wines(batch) == [("R", [0, 2]), ("R", [1])]
    for edit in ("average", "move"):
        with pytest.raises(InputError, match="different clients: Ott, Keller"):
            edited(batch, edit, [0, 1], "new")
    assert wines(edited(batch, "client", [1], "Ott")) == [("R", [0, 2]), ("R (2)", [1])]


def test_a_typed_client_passes_to_a_late_replicate_but_not_to_a_second_of_the_same_name():
    batch = dropped(edited(dropped(EMPTY, "a_rep1"), "client", [0], "Ott"), "a_rep2")
    batch = edited(dropped(batch, arrival("a_rep1", digest="other")), "keep_both")
    assert wines(batch) == [("a", [0, 1]), ("a", [2])]
    assert [row.client for row in batch.rows.values()] == ["Ott", "Ott", ""]


def test_a_pattern_keeps_what_was_typed_and_can_be_taken_back():
    batch = dropped(EMPTY, "1_A_x", "2_A_y", "3_B_z_rep1", "4_B_z_rep1")
    batch = edited(edited(batch, "rename", [1], "Mine"), "client", [0], "Ott")
    after = edited(batch, "pattern", text="{id}_{client}_{name}")
    assert names(after) == ["x", "Mine", "z", "z (2)"]
    assert [row.client for row in after.rows.values()] == ["Ott", "A", "B", "B"]
    assert waiting(dropped(after, "1_A_x again")) == {"1_A_x again": "1_A_x"}
    assert edited(after, "pattern").rows == batch.rows
