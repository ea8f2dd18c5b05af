"""What holds for the page of an experiment and of a sweep alike. These figures are really painted."""

import io
import re
from base64 import b64decode

import numpy as np
import pytest
from PIL import Image

from mark1.cli import main

# Markup, a formula, matplotlib's mathematics, its mark for "leave out of the legend", and letters that the fonts lack.
CLASSES = ('<script>alert("x")</script>', "=SUM(A1:A9)", r"$\frac{$ & co", "_hidden", "猫")
FEATURES = ("<img src=x>", "@width")
TITLE = "</title><i>mine</i>"


@pytest.fixture(scope="module")
def reports(tmp_path_factory, read_report):
    folder = tmp_path_factory.mktemp("reports")
    points = np.random.default_rng(0).normal(size=(60, 2)).round(3).tolist()
    lines = [",".join((*FEATURES, "class"))]
    lines += ['{},{},"{}"'.format(*point, CLASSES[n % 5].replace('"', '""')) for n, point in enumerate(points)]
    (folder / "table.csv").write_text("\n".join(lines), encoding="utf-8-sig")
    common = (str(folder / "table.csv"), "--set", f"title={TITLE}", "--set", "training.epochs=2", "--label", "class")
    varied = ("--vary", f"stimuli.positive={CLASSES[1]},{CLASSES[3]}", "--jobs", "1", "--no-baselines")
    for command, more in (("run", ()), ("sweep", varied)):
        with pytest.raises(SystemExit) as stop:
            main([command, *common, *more, "--out", str(folder / command)])
        assert stop.value.code == 0
    return {command: read_report(folder / command) for command in ("run", "sweep")}


@pytest.fixture(params=["run", "sweep"])
def report(request, reports):
    return reports[request.param]


def test_the_page_needs_no_other_file(report):
    assert not {tag for tag, _ in report.tags} & {"script", "link", "iframe", "object", "embed"}
    assert not re.search(r"url\(|@import", report.text)
    sources = [attributes["src"] for _, attributes in report.tags if "src" in attributes]
    embedded = [b64decode(source.removeprefix("data:image/png;base64,"), validate=True) for source in sources]
    assert len(embedded) >= 2 and sorted(embedded) == sorted(file.read_bytes() for file in report.folder.glob("*.png"))
    assert all(Image.open(io.BytesIO(png)).convert("L").getextrema()[0] < 100 for png in embedded)


def test_every_link_leads_somewhere(report):
    places = {f"#{attributes['id']}" for _, attributes in report.tags if "id" in attributes}
    links = {attributes["href"] for _, attributes in report.tags if "href" in attributes}
    assert places < links <= places | {file.name for file in report.folder.iterdir()}


def test_users_names_stay_text_on_the_page(report):
    assert report.texts.count(TITLE) == 2 and CLASSES[1] in report.texts
    assert not {tag for tag, _ in report.tags} & {"script", "i"}


def test_every_class_and_feature_is_named_in_full(reports):
    assert {*CLASSES, *FEATURES} <= set(reports["run"].texts)
    assert "is “猫”" in reports["run"].text  # the caption explains what a figure cannot draw


def test_users_names_stay_text_in_a_spreadsheet(report):
    cells = {cell for file in report.folder.glob("*.csv") for row in report.cells(file.name) for cell in row}
    assert f"'{CLASSES[1]}" in cells and not [cell for cell in cells if cell.startswith(("=", "@"))]
