import pytest

from mark1.errors import InputError
from mark1.stimuli.folders import list_images


def tree(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return folder


def test_each_subfolder_is_a_class_in_natural_order(tmp_path):
    files, labels, classes, _ = list_images(tree(tmp_path, "10/a.png", "2/10.JPG", "2/9.png", "2/more/1.gif"))
    assert [file.name for file in files] == ["9.png", "10.JPG", "1.gif", "a.png"]
    assert (labels.tolist(), classes) == ([0, 0, 0, 1], ("2", "10"))


def test_litter_is_ignored_and_other_files_are_named(tmp_path):
    litter = ["A/._1.png", "A/Thumbs.db", ".DS_Store", "__MACOSX/A/1.png", ".ipynb_checkpoints/1.png"]
    files, _, classes, notes = list_images(tree(tmp_path, "A/1.png", "B/1.png", "B/notes.txt", *litter))
    assert (len(files), classes) == (2, ("A", "B"))
    assert notes[1].endswith(": B/notes.txt.")


def test_an_archives_outer_folder_is_entered(tmp_path):
    assert list_images(tree(tmp_path, "letters/A/1.png", "letters/e\u0301/1.png"))[2] == ("A", "é")


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["1.png", "2.png"], "subfolder named after it"),
        (["A/1.png", "B/notes.txt"], "two are needed"),
        (["train/A/1.png", "test/A/1.png"], "parts of a data set, not classes"),
    ],
)
def test_a_folder_of_another_shape_is_refused(tmp_path, names, message):
    with pytest.raises(InputError, match=message):
        list_images(tree(tmp_path, *names))
