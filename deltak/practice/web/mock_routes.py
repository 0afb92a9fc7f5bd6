"""A mock exam on the page."""

from flask import Flask, abort, redirect
from flask.typing import ResponseReturnValue

from deltak.practice.mock import Mock, Sitting
from deltak.practice.web.pages import Pages, self_check, typed_answer, typed_at


def add_mock_routes(app: Flask, page: Pages, mock: Mock) -> None:
    def found(sitting_id: int, label: str | None = None) -> Sitting:
        sitting = mock.latest()
        if sitting is None or sitting.saved.id != sitting_id:
            abort(409, "This page is from an earlier mock exam. Load it again.")
        if label is not None and label not in sitting.parts:
            abort(400, "This paper has no such part.")
        return sitting

    @app.get("/mock")
    def paper() -> str:
        sitting = mock.latest()
        if sitting is None:
            return page("mock-start")
        if not sitting.seconds_left and not sitting.saved.is_handed_in:
            sitting.hand_in()
        return page("mock-marks" if sitting.saved.is_handed_in else "mock-paper", sitting=sitting)

    @app.post("/mock")
    def start() -> ResponseReturnValue:
        mock.sit()
        return redirect("/mock", 303)

    @app.post("/mock/<int:sitting_id>")
    def hand_in(sitting_id: int) -> ResponseReturnValue:
        found(sitting_id).hand_in()
        return redirect("/mock", 303)

    @app.post("/mock/<int:sitting_id>/<label>/draft")
    def write(sitting_id: int, label: str) -> str:
        sitting = found(sitting_id, label)
        sitting.write(label, typed_answer(), typed_at())
        return page.receipt(*sitting.parts[label])

    @app.post("/mock/<int:sitting_id>/<label>")
    def check(sitting_id: int, label: str) -> ResponseReturnValue:
        one, index = found(sitting_id, label).parts[label]
        one.self_check(index, self_check())
        return redirect("/mock", 303)
