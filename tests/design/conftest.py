import shutil

import pytest

from legends.common.bundled import bundled
from legends.service.design.editor import FolderEditor
from legends.web.app import design_app


class Editor:
    """The editor's routes, as its screens call them."""

    def __init__(self, folder):
        self.folder = folder
        self.client = design_app(FolderEditor(folder)).test_client()
        self.status = self.get("status")

    def get(self, path):
        answer = self.client.get(f"/{path}")
        assert answer.status_code == 200, answer.text
        return answer.json or answer.data

    def ask(self, path, **body):
        return self.client.post(f"/{path}", json=body, headers={"Origin": "http://localhost"})

    def post(self, path, **body):
        answer = self.ask(path, **body)
        assert answer.status_code == 200, answer.text
        self.status = answer.json.get(
            "status", answer.json if "started" in answer.json else self.status
        )
        return answer.json

    def edit(self, *edits):
        return self.post("edit", revision=self.status["revision"], edits=edits)

    def refused(self, *edits):
        answer = self.ask("edit", revision=self.status["revision"], edits=edits)
        assert answer.status_code == 400
        return answer.text

    def node(self, label):
        listed = [each for group in self.get("outline").values() for each in group]
        return next(each["node"] for each in listed if each["label"].startswith(label))

    def saved(self, name="world.xml"):
        self.post("save")
        return (self.folder / name).read_text("utf-8")


@pytest.fixture
def starter(tmp_path):
    return shutil.copytree(bundled("templates/starter"), tmp_path / "ford")


@pytest.fixture
def editor(starter):
    return Editor(starter)


@pytest.fixture
def open_editor():
    return Editor
