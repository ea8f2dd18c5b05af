import numpy as np
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from mark1 import Mark1, Mark1Classifier


def test_it_passes_the_checks_of_scikit_learn():
    outcomes = check_estimator(Mark1Classifier(), on_skip=None)
    assert sum(outcome["status"] == "passed" for outcome in outcomes) > 40


def test_it_works_in_a_pipeline_under_cross_validation():
    pipeline = make_pipeline(StandardScaler(), Mark1Classifier())
    assert cross_val_score(pipeline, *load_breast_cancer(return_X_y=True)).mean() > 0.94


def test_a_grid_search_prefers_the_larger_machine():
    search = GridSearchCV(Mark1Classifier(), {"a_units": np.array([6, 512])}, cv=3).fit(*load_iris(return_X_y=True))
    assert search.best_params_ == {"a_units": 512}


def test_it_predicts_what_its_saved_machine_answers(tmp_path):
    rows, labels = load_iris(return_X_y=True)
    for code in ("highest", "binary"):
        classifier = Mark1Classifier(settings={"machine.code": code}).fit(rows, labels)
        classifier.machine_.save(tmp_path / "iris.mark1")
        machine = Mark1.load(tmp_path / "iris.mark1")
        pairs = [(machine.show(row).answer, str(k)) for row, k in zip(rows, classifier.predict(rows), strict=True)]
        assert all(answer in (None, predicted) for answer, predicted in pairs)
        assert sum(answer is None for answer, _ in pairs) < 10
