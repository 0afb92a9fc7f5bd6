"""Bytes into text."""

import tracemalloc

import pytest

from deltak_core.errors import InputError
from deltak_files.text import decoded, read_bytes
from support import write

WESTERN = ["", "é", "x = 1", "**é**", "½·x² ± µ", "Ürün,“Größe”", '<meta charset="windows-1252">é']
OTHERS = ["√2", "1a: √2", "Σ⁻¹ ≤ π", "学号,姓名", "1,Stùdent 逛挂黎亨\n2,Student D’05"]


@pytest.mark.parametrize("copies", [1, 3000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_comes_back_whatever_it_looks_like(encoding, copies):
    for text in WESTERN + OTHERS * (encoding != "cp1252"):
        for whole in (text * copies, "plain\n" * copies + text):
            assert decoded(whole.encode(encoding), "file") == whole


def test_a_file_is_read_up_to_its_limit_and_takes_only_its_own_size(tmp_path):
    path = write(tmp_path / "a", "x" * 20_000)
    tracemalloc.start()
    read_bytes(path, 200_000_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2_000_000
    assert len(read_bytes(path, 20_000)) == 20_000
    with pytest.raises(InputError, match="larger than the limit"):
        read_bytes(path, 19_999)
