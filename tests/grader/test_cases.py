from pathlib import Path

import pytest

from deltak.checking import check_batch
from support import json_lines


@pytest.mark.parametrize("name", ["constructed", "rules", "reports", "published"])
def test_known_verdicts(name):
    text = (Path(__file__).with_name("cases") / f"{name}.jsonl").read_text(encoding="utf-8")
    for case, (result, fault) in zip(json_lines(text), check_batch(text, name), strict=True):
        wanted = case["verdict"] if isinstance(case["verdict"], list) else [case["verdict"]]
        wanted += ["partial"] * ("incorrect" in wanted and not case.get("strict"))
        assert not fault
        assert result["verdict"] in wanted, (case, result)
        assert result["rule"] != "fault", case
        if "mistake" in case:
            assert case["mistake"] in result["mistakes"], (case, result)
        if "first_wrong_line" in case:
            assert result["first_wrong_line"] == case["first_wrong_line"], (case, result)
