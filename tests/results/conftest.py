import pytest

from tests.results.toy import BOTH_FORMS


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=BOTH_FORMS)
def out(request):
    return request.param
