import io
import zipfile
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clusterlab.grading import Refusal, intake
from clusterlab.grading.intake import files
from clusterlab.grading.intake.ids import safe_ids

LESSON = "01-kmeans-by-hand"


def collect(path, lessons=(LESSON,), student=None):
    return intake.collect(path, lessons, student)


def zipped(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def as_zip(folder, contents):
    path = folder / "download.zip"
    path.write_bytes(zipped(contents))
    return path


def as_folder(folder, contents):
    for name, data in contents.items():
        path = folder / "download" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder / "download"


def rezipped(folder, contents):
    litter = {"__MACOSX/week 1/._x.ipynb": "", "week 1/.DS_Store": "", "week 1/Thumbs.db": ""}
    return as_zip(folder, {f"week 1/{name}": data for name, data in contents.items()} | litter)


def latest(collected):
    return {handin.student: handin.read().decode() for handin in collected.handins}


# Each file holds the id of its owner, or "old" if a later attempt replaces it.
DOWNLOADS = {
    "Canvas": {
        "aa_101_9001_lesson.ipynb": "old",
        "aa_101_10002_lesson-1.ipynb": "101",
        "bb_LATE_102_9003_20250101_7_work.ipynb": "102",
        "学生_103_9004_01_kmeans.ipynb": "103",
        "team_2_104_9005_a.ipynb": "104",
        "team_2_105_9006_a.ipynb": "105",
        "cc_106_9007_55512345_a.ipynb": "106",
        "dd_107_9008_work.zip": zipped({"work/a.ipynb": "107", "__MACOSX/._a.ipynb": ""}),
        "LATE_anon_Xy3k9_9009_a.ipynb": "anon_Xy3k9",
        "ee_108_link.html": "108",
    },
    "Moodle": {
        "Same Name_11_assignsubmission_file/a.ipynb": "11",
        "Same Name_12_assignsubmission_file_/a.ipynb": "12",
        "طالب_13_assignsubmission_file_x_1_2_a.ipynb": "13",
        "Participant_14_assignsubmission_file/a.zip": zipped({"a.ipynb": "14"}),
    },
    "Blackboard": {
        "Lab_1_s_one_attempt_2025-09-20-09-05-00_z.ipynb": "old",
        "Lab_1_s_one_attempt_2025-09-21-08-00-00_a.ipynb": "s_one",
        "Lab_1_s_one_attempt_2025-09-21-08-00-00.txt": "receipt",
        "Lab_1_t_one_attempt_2025-09-20-10-00-00_a.ipynb": "t_one",
    },
    "Brightspace": {
        "21-500 - Student A - Sep 20, 2024 105 PM/a.ipynb": "old",
        "21-500 - Student A - Sep 20, 2024 4_17 PM/a.ipynb": "21",
        "22-500 - Student A - Sep 3, 2024 1035 PM - a.ipynb": "22",
        "index.html": "",
    },
    "one folder per student": {
        f"s1/{LESSON}/{LESSON}.ipynb": "s1",
        "s2/lab_1_2_final.ipynb": "s2",
        "s2/.ipynb_checkpoints/lab-checkpoint.ipynb": "old",
        "=s3, x/lab_1_2_final.ipynb": "=s3, x",
        "s4.zip": zipped({"deep/er/a.ipynb": "s4"}),
    },
}


@pytest.mark.parametrize("pack", [as_zip, as_folder, rezipped])
@pytest.mark.parametrize("layout", DOWNLOADS)
def test_every_file_goes_to_its_owner_and_the_latest_comes_last(tmp_path, layout, pack):
    collected = collect(pack(tmp_path, DOWNLOADS[layout]))
    assert {one.layout for one in collected.handins} == {layout}
    found = latest(collected)
    assert list(found) == list(found.values())
    attempts = sum(data in ("old", "receipt", "") for data in DOWNLOADS[layout].values())
    assert len(found) == len(DOWNLOADS[layout]) - attempts


@pytest.mark.parametrize("title", ["Lab", "Lab_1", "Lab (2)"])
@pytest.mark.parametrize("class_", [["s_one"], ["s1"], ["ext_1", "ext_2"], ["_s", "one", "s_one"]])
def test_a_blackboard_receipt_shows_where_the_username_starts(tmp_path, title, class_):
    name = title + "_{}_attempt_2025-09-21-08-00-00{}"
    contents = {name.format(student, "_a.ipynb"): student for student in class_}
    contents[name.format(class_[0], ".txt")] = f"Name: A (B) ({class_[0]})\r\nAssignment: {title}"
    handins = collect(as_zip(tmp_path, contents)).handins
    assert [(one.student, one.read().decode()) for one in handins] == [(s, s) for s in class_]


def test_a_lone_blackboard_file_is_never_given_to_a_guessed_student(tmp_path):
    download = as_zip(tmp_path, {"Lab_s_one_attempt_2025-09-21-08-00-00_a.ipynb": ""})
    with pytest.raises(Refusal, match="where the username starts in Lab_s_one"):
        collect(download)


def test_unused_files_are_listed_with_a_reason(tmp_path):
    contents = DOWNLOADS["Blackboard"] | {"stray.ipynb": "", ".DS_Store": ""}
    contents |= {".git/HEAD": "", ".git/refs/main": ""}
    assert dict(collect(as_zip(tmp_path, contents)).unused) == {
        ".DS_Store": "a system or backup file",
        ".git": "2 system or backup files",
        "Lab_1_s_one_attempt_2025-09-21-08-00-00.txt": "Blackboard's receipt",
        "stray.ipynb": "its name does not say whose it is",
    }


def test_no_time_is_guessed(tmp_path):
    canvas = collect(as_zip(tmp_path, DOWNLOADS["Canvas"])).handins
    assert {one.student for one in canvas if one.origin["late"]} == {"102", "anon_Xy3k9"}
    first = collect(as_folder(tmp_path, DOWNLOADS["Brightspace"])).handins[0]
    assert first.origin["clock"] == "2024-09-20T13:05:00"
    assert {one.time for one in [*canvas, first]} == {None}


def test_nbgraders_submitted_folder_keeps_its_time_and_secret(tmp_path):
    contents = {
        f"s1/{LESSON}/{LESSON}.ipynb": "s1",
        f"s1/{LESSON}/timestamp.txt": "2025-09-20 17:30:00.5 -0500",
        f"s1/{LESSON}/submission_secret.txt": "abc",
        "s1/ps1/problem.ipynb": "s1",
    }
    other, handin = collect(as_folder(tmp_path, contents), [LESSON, "ps1"]).handins
    assert (handin.student, handin.lesson_hint, other.time) == ("s1", LESSON, None)
    assert handin.time == datetime(2025, 9, 20, 22, 30, 0, 500000, UTC)
    assert handin.extras["submission_secret.txt"] == b"abc"


@pytest.mark.parametrize(
    ("name", "student"),
    [("s7.ipynb", "s7"), (f"s8/{LESSON}/{LESSON}.ipynb", "s8"), ("aa_101_9001_a.ipynb", "101")],
)
def test_a_single_notebook(tmp_path, name, student):
    path = as_folder(tmp_path, {name: "x"}) / name
    assert latest(collect(path)) == {student: "x"}
    assert latest(collect(path, student="given")) == {"given": "x"}


@pytest.mark.parametrize("folder", ["", "class/"])
def test_loose_notebooks_are_not_taken_for_one_student(tmp_path, folder):
    with pytest.raises(Refusal, match="s2.ipynb: its name does not say whose it is"):
        collect(as_zip(tmp_path, {f"{folder}s1.ipynb": "", f"{folder}s2.ipynb": ""}))


def test_downloads_side_by_side_are_not_taken_for_students(tmp_path):
    weeks = {
        f"week{n}.zip": zipped({f"a_101_{n}001_x.ipynb": "101", f"b_102_{n}002_x.ipynb": "102"})
        for n in (1, 2)
    }
    assert latest(collect(as_folder(tmp_path, weeks))) == {"101": "101", "102": "102"}


@pytest.mark.parametrize("name", ["../x.ipynb", "/x.ipynb", "a\\..\\..\\x.ipynb", "C:\\x.ipynb"])
def test_a_zip_that_escapes_is_refused(tmp_path, name):
    with pytest.raises(Refusal, match="outside its folder"):
        collect(as_zip(tmp_path, {"aa_101_9001_a.ipynb": "", name: ""}))
    assert [path.name for path in tmp_path.iterdir()] == ["download.zip"]


@pytest.mark.parametrize(("limit", "message"), [("MAX_FILES", "2 files"), ("MAX_TOTAL", "MB")])
def test_a_zip_past_a_limit_is_refused(tmp_path, monkeypatch, limit, message):
    monkeypatch.setattr(files, limit, 2)
    with pytest.raises(Refusal, match=message):
        collect(as_zip(tmp_path, DOWNLOADS["Moodle"]))


@pytest.mark.parametrize(
    ("data", "problem"),
    [(b"PK..", "damaged"), (zipped({"../a.ipynb": ""}), "outside"), (zipped({}), "empty")],
)
def test_a_students_bad_zip_stops_nobody_else(tmp_path, data, problem):
    contents = {"aa_101_9001_a.zip": data, "bb_102_9002_a.ipynb": "102"}
    bad, good = collect(as_zip(tmp_path, contents)).handins
    assert good.read() == b"102"
    with pytest.raises(Refusal, match=problem):
        bad.read()


def test_a_link_is_not_followed(tmp_path):
    folder = as_folder(tmp_path, {"s1/a.ipynb": "s1", "s2/notes.txt": ""})
    (folder / "s2/a.ipynb").symlink_to(folder / "s1/a.ipynb")
    assert "link" in collect(folder).handins[1].file.problem


def test_names_in_a_zip_from_macos(tmp_path):
    path = tmp_path / "mac.zip"
    path.write_bytes(zipped({"XXXXXX/a.ipynb": "x"}).replace(b"XXXXXX", "学生".encode()))
    assert latest(collect(path)) == {"学生": "x"}


@settings(derandomize=True, deadline=None)
@given(st.sets(st.text("aAé\u0301e/<. \\*", max_size=4) | st.text(max_size=150), max_size=12))
def test_ids_are_safe_and_distinct_on_any_file_system(names):
    ids = safe_ids(names).values()
    assert len({one.casefold() for one in ids}) == len(names)
    assert all(one.strip(". ") == one != "" and not set(one) & set('/\\<>"*') for one in ids)


@pytest.mark.parametrize(
    ("stamp", "time", "clock"),
    [
        ("2025-09-20 17:30:00.000000 UTC", datetime(2025, 9, 20, 17, 30, tzinfo=UTC), None),
        ("2025-09-20 17:30:00\n", datetime(2025, 9, 20, 17, 30, tzinfo=UTC), None),
        (
            "2025-09-20 10:30:00 America/Los_Angeles",
            datetime(2025, 9, 20, 17, 30, tzinfo=UTC),
            None,
        ),
        ("2025-09-20 17:30:00 CST", None, "2025-09-20T17:30:00"),  # Chicago, Havana or Shanghai
    ],
)
def test_timestamps(tmp_path, stamp, time, clock):
    [one] = collect(as_folder(tmp_path, {"s1/a.ipynb": "", "s1/timestamp.txt": stamp})).handins
    assert (one.time, one.origin["clock"]) == (time, clock)
